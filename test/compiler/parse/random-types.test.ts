// Random types, with tsc as the judge. docs/internals/evidence.md says how to run more of them.
import { beforeAll, describe, expect, test } from "vitest";
import { FORM_NAMES, randomType } from "../../support/random-type/builder.js";
import { showShortest, summarize } from "../../support/random-type/report.js";
import { generateAll, tryTypes } from "../../support/random-type/trial.js";

const BATCH = 100;
const COUNT = Number(process.env.TYPES_COUNT ?? 0);
const FIRST_SEED = Number(process.env.TYPES_FIRST_SEED ?? 1);

/** The first types that have a form which none before them has, until all forms are there. */
function typesOfAllForms() {
  const missing = new Set(FORM_NAMES);
  const types = [];
  for (let seed = FIRST_SEED; missing.size > 0; seed++) {
    const type = randomType(seed);
    if (type.forms.filter((form) => missing.delete(form)).length > 0) types.push(type);
  }
  return types;
}

describe("of a random type", () => {
  const results = [];
  const wrongIn = (property) =>
    showShortest(
      results.filter(({ faults }) => property in faults),
      ({ faults }) => faults[property],
    );

  beforeAll(
    async () => {
      const types = COUNT ? Array.from({ length: COUNT }, (_, at) => randomType(FIRST_SEED + at)) : typesOfAllForms();
      for (let start = 0; start < types.length; start += BATCH)
        results.push(...(await tryTypes(types.slice(start, start + BATCH))));
      if (COUNT) console.log(summarize(results));
    },
    300_000 + COUNT * 1000,
  );

  test("there is a CRD", () => {
    const without = results.filter(({ outcome }) => outcome !== "generated");
    expect(showShortest(without, ({ outcome, reason }) => `${outcome}: ${reason}`)).toEqual([]);
  });

  test("the CRD accepts what tsc accepts, and refuses the rest", () => {
    expect(wrongIn("values")).toEqual([]);
    const { values, valuesThatTscAccepts } = summarize(results);
    expect(valuesThatTscAccepts / values).toSatisfy((share) => share > 0.1 && share < 0.9);
  });

  test("no order of files, and no other kind, moves a byte", () => {
    expect(wrongIn("order")).toEqual([]);
  });

  test("each tag is enforced or reported, and most are enforced", () => {
    expect(wrongIn("tags")).toEqual([]);
    const { tags, reportedTags } = summarize(results);
    expect(reportedTags).toBeLessThan(tags / 4);
  });

  test("the second opinion raises no alarm", () => {
    expect(wrongIn("second opinion")).toEqual([]);
  });
});

describe("the trial notices", () => {
  const type = {
    ...randomType(1),
    text: '{\n/** @pattern t1_ */\nf0: string⟦t1_⟧;\nf1: "red" | "blue" }',
    statements: [],
    tags: ["t1_"],
    rules: [],
  };

  test.each([
    ["a lost tag", "tags", ({ f0 }) => delete f0.pattern],
    ["a lost enum", "values", ({ f1 }) => delete f1.enum],
    ["a schema that is too strict", "values", ({ f0 }) => (f0.maxLength = 1)],
    ["an enum in the order of the files", "order", ({ f1 }, order) => (f1.enum = order?.(f1.enum) ?? f1.enum)],
  ])("%s", async (_name, property, damage) => {
    const faulty = async (files, order) => {
      const output = (await generateAll(files, order))(type);
      damage(output.crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.value.properties, order);
      return () => output;
    };
    const [{ faults }] = await tryTypes([type], faulty);
    expect(faults).toHaveProperty([property]);
  });
});
