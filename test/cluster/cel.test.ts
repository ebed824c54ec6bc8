// crdgen's verdicts on rules against a real server's. CEL_SEED and CEL_RUNS choose other and more expressions.
import { describe, expect, test } from "vitest";
import { checkRules } from "../../src/apiserver/cel/check-rules.js";
import { Compiler } from "../../src/apiserver/cel/compile.js";
import { estimateCost } from "../../src/apiserver/cel/cost/estimate.js";
import { runRules } from "../../src/apiserver/cel/run-rules.js";
import { Declared } from "../../src/apiserver/cel/typing/schema-types.js";
import { SERVER_LIMITS } from "../../src/apiserver/limits.js";
import { rootCursor } from "../../src/schema/walk.js";
import { FAILING, NESTED, REFUSED, SCHEMA, TRUE, VALUE, withRules } from "../support/cel-cases.js";
import { randomExpressions, TYPES } from "../support/cel-expressions.js";
import { UPDATES } from "../support/cel-updates.js";
import { CRDS, eventually, install, release, request } from "../support/cluster.js";

const SEED = Number(process.env.CEL_SEED ?? 1);
const RUNS = Number(process.env.CEL_RUNS ?? 600);

function crdOf(openAPIV3Schema, group = "cel.example.com") {
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope: "Cluster",
      names: { kind: "Widget", plural: "widgets" },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
}

function causesOf({ status, body }) {
  expect([200, 201, 422], body.message).toContain(status);
  return body.details?.causes ?? [];
}

/** The errors that the server finds in single rules. */
async function ruleErrors(schema) {
  const causes = causesOf(await request("POST", `${CRDS}?dryRun=All`, crdOf(schema)));
  return causes.filter(({ message }) => !message.includes("entire OpenAPIv3 schema"));
}

let groups = 0;

/** Installs a schema, and gives a function that says what the server refuses in a spec. */
async function serve(schema) {
  const group = `g${groups++}.cel.example.com`;
  await install(JSON.stringify(crdOf(schema, group)));
  return async (spec) => {
    const widget = { apiVersion: `${group}/v1`, kind: "Widget", metadata: { name: "w" }, spec };
    return causesOf(await request("POST", `/apis/${group}/v1/widgets?dryRun=All`, widget));
  };
}

const batches = (all, size = 100) =>
  Array.from({ length: Math.ceil(all.length / size) }, (_, n) => all.slice(n * size, (n + 1) * size));
const run = (schema, spec, budget) =>
  runRules(schema, { spec }, undefined, { isResourceRoot: true, ratchet: false, budget, release });

function estimate(text, key = "rule") {
  const self = Declared.of(rootCursor(SCHEMA));
  const { program } = new Compiler(release).compile(text, key, self);
  return program ? estimateCost(program.tree, self, release) : Infinity;
}

const HAND_WRITTEN = [...TRUE, ...FAILING];
const isCheap = (rule) => estimate(rule) < 100_000;

test("the same rules compile, and the same are too costly", async ({ annotate }) => {
  const all = [
    ...HAND_WRITTEN,
    ...Object.values(REFUSED).flat(),
    ...NESTED.flatMap((nest) => [240, 260].map(nest)),
    ...randomExpressions(["bool"], RUNS, SEED),
  ];
  await annotate(`${all.length} verdicts`);
  const verdict = (message) => message && (message.includes("cost") ? "too costly" : "refused");
  const differences = [];
  for (const rules of batches(all)) {
    const schema = withRules(SCHEMA, ...rules);
    const [theirs, ours] = [await ruleErrors(schema), checkRules(schema, { release })];
    rules.forEach((rule, index) => {
      const server = theirs.find(({ field }) => field.includes(`validations[${index}]`))?.message;
      const crdgen = ours.find(({ at }) => at[3] === index)?.message;
      if (verdict(server) !== verdict(crdgen)) differences.push({ rule, server, crdgen });
    });
  }
  expect(differences).toEqual([]);
});

describe("a rule under a keyword that does not go with the parent's type", () => {
  const PRESERVE = { "x-kubernetes-preserve-unknown-fields": true };
  const TEXT = { type: "string", maxLength: 100 };
  const PARENTS = {
    "items without a type": (child) => ({ ...PRESERVE, items: child }),
    "items of an object": (child) => ({ type: "object", items: child }),
    "properties without a type": (child) => ({ ...PRESERVE, properties: { a: child } }),
    "properties of a list": (child) => ({ type: "array", items: TEXT, properties: { a: child } }),
    "properties of an open object": (child) => ({
      type: "object",
      additionalProperties: true,
      properties: { a: child },
    }),
    "values without a type": (child) => ({ ...PRESERVE, additionalProperties: child }),
    "values of a list": (child) => ({ type: "array", items: TEXT, additionalProperties: child }),
  };
  const RULES = ["self == 'a'", "self.nope", "self == oldSelf", "self.contains(self)"];

  test.for(Object.keys(PARENTS))("is refused where the server refuses it: %s", async (name) => {
    const schemas = RULES.map((rule) => ({
      type: "object",
      properties: { spec: PARENTS[name]({ ...TEXT, "x-kubernetes-validations": [{ rule }] }) },
    }));
    const theirs = await Promise.all(schemas.map(ruleErrors));
    expect(schemas.map((schema) => checkRules(schema, { release }).length > 0)).toEqual(
      theirs.map((errors) => errors.length > 0),
    );
  });
});

test("each estimate is the server's: the most items that fit the budget are accepted, and one more is not", async ({
  annotate,
}) => {
  const all = [...HAND_WRITTEN, ...randomExpressions(["bool"], RUNS, SEED + 1)];
  const priced = all.filter((rule) => estimate(rule) > 0 && isCheap(rule));
  await annotate(`${priced.length} estimates`);
  const differences = [];
  for (const rules of batches(priced)) {
    const lists = rules.flatMap((rule, index) => {
      const fits = Math.floor(SERVER_LIMITS.estimatedRuleCost / estimate(rule));
      const items = withRules(SCHEMA, rule).properties.spec;
      return [
        [`fits${index}`, { type: "array", items, maxItems: fits }],
        [`over${index}`, { type: "array", items, maxItems: fits + 1 }],
      ];
    });
    const theirs = await ruleErrors({ type: "object", properties: Object.fromEntries(lists) });
    rules.forEach((rule, index) => {
      const [fits, over] = ["fits", "over"].map((name) =>
        theirs.find(({ field }) => field.includes(`[${name}${index}]`)),
      );
      if (fits || !over) differences.push({ rule, crdgen: estimate(rule), server: fits?.message ?? "less" });
    });
  }
  expect(differences).toEqual([]);
});

test("expressions have the same values", async ({ annotate }) => {
  const all = [
    ...HAND_WRITTEN,
    ...randomExpressions(
      TYPES.filter((type) => !/ports|optional/.test(type)),
      RUNS * 2,
      SEED + 2,
    ),
  ];
  const showing = (expression, index) => `'${index}: <%s>'.format([${expression}\n])`;
  const cheap = all.filter((text) => estimate(showing(text, 0), "messageExpression") < 100_000);
  await annotate(`${cheap.length} values`);
  const differences = [];
  for (const expressions of batches(cheap, 400)) {
    const rules = expressions.map((text, index) => ({
      rule: "false",
      message: `${index}: error`,
      messageExpression: showing(text, index),
    }));
    const schema = withRules(SCHEMA, ...rules);
    const theirs = (await (await serve(schema))(VALUE)).map(({ message }) =>
      message.replace(/^Invalid value: ("object": )?/, ""),
    );
    const ours = run(schema, VALUE).map(({ message }) => message);
    expressions.forEach((expression, index) => {
      if (theirs[index] !== ours[index]) differences.push({ expression, server: theirs[index], crdgen: ours[index] });
    });
  }
  expect(differences).toEqual([]);
});

test("a run that is just over the cost limit here is over it on the server", async ({ annotate }) => {
  const NEEDLE = "-".repeat(1000);
  const text = (maxLength) => ({ type: "string", maxLength });
  const more = { pick: { type: "integer" }, bulk: text(99_000), rest: text(250_000) };
  const padded = { ...SCHEMA, properties: { ...SCHEMA.properties, ...more } };
  // The tests before the expression use up what it leaves of the limit: `rest` costs 1 for 10 characters.
  const burning = (rule, index) => ({
    rule: `self.pick != ${index} || !self.bulk.contains('${NEEDLE}') && !self.rest.startsWith('-') && ((${rule}\n) || true)`,
    message: "costly",
  });
  const all = [...TRUE, ...randomExpressions(["bool"], RUNS / 6, SEED + 3)].filter(isCheap);
  await annotate(`${all.length} charges`);
  const differences = [];
  for (const rules of batches(all, 20)) {
    const ask = await serve(withRules(padded, ...rules.map(burning)));
    for (const [pick, rule] of rules.entries()) {
      const spec = { ...VALUE, pick, bulk: "x".repeat(99_000), rest: "" };
      const budget = { remaining: SERVER_LIMITS.runCost };
      run(withRules(padded, burning(rule, pick)), spec, budget);
      const [cause] = await ask({ ...spec, rest: "x".repeat((budget.remaining + 1) * 10) });
      if (!cause?.message.includes("cost limit exceeded")) differences.push({ rule, server: cause?.message });
    }
  }
  expect(differences).toEqual([]);
});

test("updates fail, or only warn, where the cases say", async () => {
  const group = "updates.cel.example.com";
  const widgets = `/apis/${group}/v1/widgets`;
  const schemaOf = (fields) => ({ type: "object", properties: { spec: { type: "object", properties: fields } } });
  const schema = schemaOf(Object.fromEntries(UPDATES.map((update, index) => [`f${index}`, update.schema])));
  const specOf = (side) => Object.fromEntries(UPDATES.map((update, index) => [`f${index}`, update[side]]));

  // The old values break the rules, so they are stored before the rules arrive.
  const withoutRules = (key, value) => (key === "x-kubernetes-validations" ? undefined : value);
  const { metadata } = await install(JSON.stringify(crdOf(schema, group), withoutRules));
  const widget = { apiVersion: `${group}/v1`, kind: "Widget", metadata: { name: "w" }, spec: specOf("old") };
  const stored = (await request("POST", widgets, widget)).body;
  const patch = { spec: crdOf(schema, group).spec };
  const patched = await request("PATCH", `${CRDS}/${metadata.name}`, patch, "application/merge-patch+json");
  expect(patched.body.message).toBeUndefined();

  const update = async () =>
    causesOf(await request("PUT", `${widgets}/w?dryRun=All`, { ...stored, spec: specOf("value") }));
  await eventually("the rules are in force", async () => (await update()).length > 0);
  const fields = (await update()).map(({ field }) => field);
  const refused = UPDATES.filter((_, index) => fields.some((field) => new RegExp(`^spec.f${index}\\b`).test(field)));
  expect(refused.map(({ name }) => name)).toEqual(
    UPDATES.filter(({ gives }) => ["error", "doubt"].includes(gives)).map(({ name }) => name),
  );
});
