// Real zod is the judge: the CRD takes the values that a schema parses, and stores what it returns. ZOD_SEED and
// ZOD_SEEDS choose other schemas.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { z as zod4 } from "zod";
import { z as zod325 } from "zod/v3";
import { z as zod323 } from "zod3";
import { secondOpinion } from "../../../../src/commands/verify/second-opinion/second-opinion.js";
import { toDocument } from "../../../../src/compiler/merge/to-document.js";
import { BUILDERS } from "../../../../src/compiler/parse/libraries/zod/builders.js";
import { ZOD_METHODS } from "../../../../src/compiler/parse/libraries/zod/library.js";
import { openHost } from "../../../../src/host/open-host.js";
import { Compiler } from "../../../../src/project/compiler.js";
import { createValidator } from "../../../../src/runtime/index.js";
import { dice } from "../../../support/dice.js";
import { project, ROOT } from "../../../support/project.js";
import { randomSchema } from "../../../support/random-zod/schemas.js";

const FIRST_SEED = Number(process.env.ZOD_SEED ?? 1);
const SEEDS = Number(process.env.ZOD_SEEDS ?? 400);
const BATCH = 200;
const VALUES = 25;
const SECOND_OPINIONS = 30;

const RELEASES = [
  ["zod", zod4, 4],
  ["zod3", zod323, 3],
  ["zod", zod4, 4],
  ["zod/v3", zod325, 3],
];

function trialOf(seed) {
  const [from, z, major] = RELEASES[seed % RELEASES.length];
  const choices = dice(seed);
  const side = choices.chance(0.25) ? "input" : "infer";
  const schema = randomSchema(z, major, choices, side);
  const text = `import type { Resource } from "crdgen"; import { z } from "${from}";
    const schema = ${schema.source};
    export interface Kite extends Resource<"s${seed}.example.com/v1", "Kite"> { spec: z.${side}<typeof schema> }`;
  return { seed, side, schema, file: `api/s${seed}.ts`, text };
}

/** Gives the first value on which the two differ. */
async function judge({ schema, side }, crd, totals) {
  const { admit } = await createValidator(crd);
  for (let count = 0; count < VALUES; count++) {
    const spec = schema.sample();
    const { success, data } = schema.real.safeParse(spec);
    const { ok, value, problems } = admit({
      apiVersion: `${crd.spec.group}/v1`,
      kind: "Kite",
      metadata: { name: "a" },
      spec,
    });
    totals[success ? "taken" : "refused"]++;
    if (ok !== success) return `${JSON.stringify(spec)}: zod says ${success}. ${problems[0]?.message ?? ""}`;
    if (ok && side === "infer" && !isDeepStrictEqual(value.spec, JSON.parse(JSON.stringify(data))))
      return `${JSON.stringify(spec)} is stored as ${JSON.stringify(value.spec)}, not as ${JSON.stringify(data)}`;
  }
}

async function runBatch(trials, totals) {
  const cwd = project(Object.fromEntries(trials.map(({ file, text }) => [file, text])));
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  const host = openHost({ cwd });
  const { models, diagnostics } = await new Compiler().check(host, { paths: ["api"] });
  const [faults, kinds] = [[], []];
  for (const trial of trials) {
    const { seed, schema, file } = trial;
    const stop = diagnostics.find((each) => each.file === file && each.severity !== "info");
    const fault = (text) => faults.push(`seed ${seed}, z.${trial.side} of ${schema.source}\n  ${text}`);
    if (stop) {
      const reason = schema.stops
        ? "as they must"
        : stop.code === "schema-value-unread"
          ? stop.message.slice(0, 28)
          : stop.code;
      totals.stops[reason] = (totals.stops[reason] ?? 0) + 1;
    } else if (schema.stops) fault("gives a CRD");
    else {
      const model = models.find(({ group }) => group.value === `s${seed}.example.com`);
      const crd = toDocument(model);
      const difference = await judge(trial, crd, totals);
      if (difference) fault(difference);
      kinds.push({ kind: `s${seed}`, version: model.versions[0], schema: crd.spec.versions[0].schema.openAPIV3Schema });
    }
    if (!stop || schema.stops) for (const [, name] of schema.source.matchAll(/\.(\w+)\(/g)) totals.calls.add(name);
  }
  totals.judged += kinds.length;
  // The checker is slow on zod's types, so it gets only some.
  const asked = kinds.slice(0, SECOND_OPINIONS);
  const paths = asked.map(({ kind }) => `api/${kind}.ts`);
  return [...faults, ...secondOpinion(host, paths, asked).diagnostics.map(({ message }) => message)];
}

test("a random schema's CRD takes and stores what zod does", { timeout: 0 }, async () => {
  const totals = { judged: 0, taken: 0, refused: 0, stops: {}, calls: new Set() };
  const faults = [];
  for (let done = 0; done < SEEDS; done += BATCH) {
    const seeds = Array.from({ length: Math.min(BATCH, SEEDS - done) }, (_, index) => FIRST_SEED + done + index);
    faults.push(...(await runBatch(seeds.map(trialOf), totals)));
  }
  if (process.env.ZOD_SEEDS) console.log({ ...totals, calls: totals.calls.size }, `\n${faults.join("\n")}`);
  expect(faults.length, faults.slice(0, 3).join("\n")).toBe(0);
  // A reader that stopped at everything, or values that were all refused, would pass that.
  expect(totals.judged / SEEDS).toBeGreaterThan(0.6);
  expect(Math.min(totals.taken, totals.refused) / (totals.judged * VALUES)).toBeGreaterThan(0.25);
  expect(Object.keys({ ...BUILDERS, ...ZOD_METHODS }).filter((name) => !totals.calls.has(name))).toEqual([]);
});
