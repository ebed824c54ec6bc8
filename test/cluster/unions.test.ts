import { join } from "node:path";
import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { install, refusalOf } from "../support/cluster.js";
import { generateFrom, project, widget } from "../support/project.js";

async function installSpec(types) {
  const { crds, diagnostics } = await generateFrom(widget(types));
  expect(diagnostics).toEqual([]);
  await install(crds[0].text);
}

const FIELDS = {
  tag: { types: ['"a"', '"b"', '"c" | "a"', "never"], values: ["a", "b", "c", "z"] },
  on: { types: ["true", "false", "boolean"], values: [true, false] },
  name: { types: ["string", "string", "string | null", "never"], values: ["n", "n", null] },
  size: { types: ["Int32", "Int32", "string", "never"], values: [1, "s"] },
  note: { types: ["string"], values: ["t"] },
};

const member = (name, { types }) =>
  fc
    .tuple(fc.constantFrom(...types), fc.boolean())
    .map(([type, optional]) => `${name}${optional || type === "never" ? "?" : ""}: ${type}`);
const members = Object.entries(FIELDS).map(([name, field]) => fc.option(member(name, field), { freq: 2 }));
const branch = fc
  .tuple(...members)
  .map((each) => each.filter(Boolean))
  .filter((each) => each.some((text) => !text.endsWith("never")));
const union = fc
  .array(branch, { minLength: 2, maxLength: 3 })
  .map((all) => all.map((each) => `{ ${each.join("; ")} }`).join(" | "));
const entries = Object.entries(FIELDS).map(([name, { values }]) =>
  fc.tuple(fc.constant(name), fc.constantFrom(...values)),
);
const value = fc.array(fc.oneof(...entries), { maxLength: 4 }).map(Object.fromEntries);

/** The cases, by index, that tsc refuses. */
function refusedByTsc(unions, cases) {
  // Without `as const`, tsc may widen "b" to string before it looks at the branches.
  const literal = (object) => JSON.stringify(object).replace(/:"\w+"/g, "$& as const");
  const lines = cases.map(({ index, object }, line) => `const v${line}: U${index} = ${literal(object)};`);
  const types = unions.map((text, index) => `type U${index} = ${text};`);
  const file = join(project({ "cases.ts": [...lines, ...types, "type Int32 = number;"].join("\n") }), "cases.ts");
  const program = ts.createProgram([file], { strict: true, types: [], lib: ["lib.es5.d.ts"] });
  const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
  return new Set(errors.map(({ file, start }) => file.getLineAndCharacterOfPosition(start).line));
}

test("the server accepts and refuses what tsc does, for random unions and object literals", async () => {
  const unions = fc.sample(union, { seed: 11, numRuns: 40 });
  await installSpec(`interface Spec { ${unions.map((text, index) => `u${index}?: ${text};`).join("\n")} }`);
  const cases = unions.flatMap((text, index) =>
    fc
      .sample(value, { seed: index, numRuns: 60 })
      // The server drops a null where no branch takes one, and then has nothing to refuse.
      .filter((object) => object.name !== null || text.includes("null"))
      .map((object) => ({ index, object })),
  );
  const refused = refusedByTsc(unions, cases);
  expect(cases.length - refused.size).toBeGreaterThan(100);
  const disagreements = [];
  for (const [line, { index, object }] of cases.entries()) {
    const refusal = await refusalOf({ [`u${index}`]: object });
    if ((refusal !== undefined) !== refused.has(line))
      disagreements.push(`${unions[index]} = ${JSON.stringify(object)}: ${refusal}`);
  }
  expect(disagreements).toEqual([]);
});

test("a refusal names the field, in the branch that the discriminator picks", async () => {
  await installSpec(
    `interface Spec { to: { type: "Mail"; address: string } | { type: "Chat"; /** @minLength 2 */ room: string } }`,
  );
  expect(await refusalOf({ to: { type: "Chat" } })).toContain("spec.to.room: Required value");
  expect(await refusalOf({ to: { type: "Chat", room: "r" } })).toContain("spec.to.room");
  expect(await refusalOf({ to: { type: "Mail" } })).toContain("spec.to.address: Required value");
  expect(await refusalOf({ to: { type: "Chat", room: "ops", address: "a" } })).toContain("spec.to.address");
  expect(await refusalOf({ to: { type: "Fax" } })).toContain("spec.to.type: Unsupported value");
});

test("a branch's rules hold for that branch alone", async () => {
  await installSpec(`
    /** @rule { rule: "self.low < self.high", message: range is empty } */
    interface Range { mode: "Range"; low: Int32; high: Int32 }
    interface Above {
      mode: "Above";
      /** @rule { rule: "self % 2 == 0", message: must be even } */
      low: Int32;
    }
    interface Spec { limit: Range | Above }`);
  expect(await refusalOf({ limit: { mode: "Range", low: 1, high: 2 } })).toBeUndefined();
  expect(await refusalOf({ limit: { mode: "Range", low: 2, high: 2 } })).toContain("range is empty");
  expect(await refusalOf({ limit: { mode: "Above", low: 2 } })).toBeUndefined();
  expect(await refusalOf({ limit: { mode: "Above", low: 1 } })).toMatch(/spec\.limit\.low: .*must be even/);
});

test("null is accepted beside an enum, and generated rules reach awkward names", async () => {
  await installSpec(`
    /** @exactlyOneOf namespace, in, content-type */
    interface Spec { level?: "High" | null; namespace?: string; in?: string; "content-type"?: string }`);
  expect(await refusalOf({ level: null, namespace: "n" })).toBeUndefined();
  expect(await refusalOf({ level: "Low", in: "n" })).toContain("spec.level");
  expect(await refusalOf({ namespace: "n", "content-type": "t" })).toContain("exactly one of");
});

test("a union of 256 members is small enough to install, and means what tsc says", async () => {
  const members = Array.from({ length: 254 }, (_, n) => `{ tag: "t${n}"; own${n}: string; pair${n >> 1}?: Int32 }`);
  const large = [...members, `{ tag: "a" | "b"; name: string | null }`, `{ tag: "c"; own0?: never }`].join(" | ");
  const { crds } = await generateFrom(widget(`interface Spec { u?: ${large} }`));
  expect(JSON.stringify(crds[0].crd).length).toBeLessThan(128 * 1024);
  await installSpec(`interface Spec { u?: ${large} }`);

  const fields = [{}, { own0: "s" }, { own1: "s" }, { own2: "s" }];
  const extras = [{}, { pair0: 1 }, { pair1: 1 }, { name: null }, { own1: "s" }];
  const objects = ["t0", "t1", "t2", "b", "c"].flatMap((tag) =>
    fields.flatMap((field) => extras.map((extra) => ({ tag, ...field, ...extra }))),
  );
  const refused = refusedByTsc(
    [large],
    objects.map((object) => ({ index: 0, object })),
  );
  expect(objects.length - refused.size).toBeGreaterThan(5);
  for (const [line, u] of objects.entries())
    expect((await refusalOf({ u })) !== undefined, JSON.stringify(u)).toBe(refused.has(line));
  expect(await refusalOf({ u: { tag: "t0", own0: "s", own1: "s" } })).toContain("spec.u.own1");
});
