import { describe, expect, test } from "vitest";
import { checkRules } from "../../../src/apiserver/cel/check-rules.js";
import { createValidator } from "../../../src/runtime/validator/create-validator.js";
import {
  acceptorOf,
  DECLARED,
  expectVerdicts,
  GROUPS,
  ROOT_NAMES,
  typesOf,
  withMetadata,
} from "../../support/enforced-cases.js";
import { diagnosticsOf, generateFrom, schemaOf, widget } from "../../support/project.js";

const RULES = "x-kubernetes-validations";

const fieldWith = (tags, type, declared = "") =>
  `interface Spec {\n/** ${tags} */ field: ${type} }\n${declared}${DECLARED}`;

test.each(GROUPS)("each type in %s takes its values, and no others", async (_group, cases) => {
  await expectVerdicts(cases, await acceptorOf(typesOf(cases)));
});

describe("a bound", () => {
  test.each([
    ["@minimum 0.5", "number", { type: "number", minimum: 0.5, allOf: [{ not: { maximum: 0 } }] }],
    ["@multipleOf 0.5", "number", { type: "number", anyOf: [{ multipleOf: 0.5 }, { multipleOf: 1 }] }],
    ["@maximum 9223372036854775807", "Integer", { type: "integer" }],
    ["@minimum -2.5 @maximum 2.5", "number", { type: "number", minimum: -2.5, maximum: 2.5 }],
  ])("%s on %s has its form", async (tags, type, schema) => {
    expect(await schemaOf(type, { before: `/** ${tags} */` })).toEqual(schema);
  });

  test.each([
    ["@schema { minimum: 0.5 }", "number", "takes 0"],
    ["@maximum 9007199254740993", "Int64", "becomes 9007199254740992"],
    ["@exclusiveMaximum 9223372036854775807", "Int64", "overflows"],
    ["", "Cents | Low", "refuses 0.29"],
  ])("%s on %s has none, and is reported", async (tags, type, words) => {
    expect(await diagnosticsOf(fieldWith(tags, type, "/** @multipleOf 0.01 */ type Cents = number;"))).toMatchObject([
      { code: "unusable-bound", message: expect.stringContaining(words) },
    ]);
  });
});

describe("a map's keys", () => {
  test("get one rule, with a message in words", async () => {
    expect((await schemaOf("Record<Short, string>", { types: DECLARED }))[RULES]).toEqual([
      {
        rule: "self.all(k, k.size() >= 2 && k.size() <= 3)",
        message: "each key must have at least 2 characters and have at most 3 characters",
      },
    ]);
  });

  test.each(["Name", "Name | Short", "string & { brand?: 1 }", "PropertyKey"])("of type %s need none", async (key) => {
    const types = `/** A name. */ type Name = string;${DECLARED}`;
    expect(await schemaOf(`Record<${key}, string>`, { types })).toEqual({
      type: "object",
      additionalProperties: { type: "string" },
    });
  });

  test.each(["number", "Port", "Ratio", "Short | Listed", "Quoted", "Label", "Time", "Address", "Range", "Duration"])(
    "of type %s keep their rule exactly while the server takes it",
    async (key) => {
      const types = (bound) => fieldWith(`@maxProperties ${bound}`, `Record<${key}, string>`);
      const spec = (bound) => ({ type: "object", properties: { field: { ...field, maxProperties: bound } } });
      const field = await schemaOf(`Record<${key}, string>`, { before: "/** @maxProperties 1 */", types: DECLARED });
      const [{ message }] = checkRules(spec(1e9));
      const costPerKey = Math.floor(Number(/is ([\d,]+),/.exec(message)[1].replaceAll(",", "")) / 1e9);
      const most = Math.floor((10_000_000 - 2) / costPerKey);
      expect([checkRules(spec(most)).length, checkRules(spec(most + 1)).length]).toEqual([0, 1]);
      expect(await diagnosticsOf(types(most))).toEqual([]);
      expect(await diagnosticsOf(types(most + 1))).toMatchObject([
        { code: "keys-unchecked", fix: expect.stringContaining("Lower @maxProperties on spec.field.") },
      ]);
    },
  );

  test("in a list stop the output with the bounds to add, and go unchecked if that is allowed", async () => {
    const files = widget(fieldWith("", "Record<number, string>[]"));
    expect((await generateFrom(files)).diagnostics).toMatchObject([
      {
        code: "keys-unchecked",
        severity: "error",
        line: 3,
        fix: expect.stringContaining("Add @maxItems on spec.field and @maxProperties on spec.field[*]."),
      },
    ]);
    const { crds } = await generateFrom(files, { allow: ["keys-unchecked"] });
    expect(crds[0].text).not.toContain(RULES);
  });

  test("of many maps must fit the limit for a whole version too", async () => {
    const fields = Array.from({ length: 20 }, (_, index) => `map${index}: Record<number, string>`);
    const codes = (await diagnosticsOf(`interface Spec { ${fields.join("; ")} }`)).map(({ code }) => code);
    expect([...new Set(codes)]).toEqual(["keys-unchecked"]);
  });

  test.each([
    ["Record<Short, unknown>", "", "values have no type"],
    ["Record<number, Json>", "", "values have no type"],
    ["{ name: string; [key: `x-${string}`]: unknown }", "", "values have no type"],
    ["Record<Lowercase<string>, string>", "", "Lowercase<string> has no pattern"],
    ["Record<Key, string>", "/** @format email */ type Key = string;", "the format email"],
    ["Record<Key, string>", "/** @rule self >= oldSelf */ type Key = string;", "oldSelf"],
    ["{ [key: `a${string}`]: string; [key: `b${string}`]: Int32 }", "", "different types of value"],
    ["{ [key: string]: boolean; [key: `x-${string}`]: true }", "", "only a string or a number"],
  ])("of %s cannot be checked", async (type, declared, words) => {
    expect(await diagnosticsOf(fieldWith("", type, declared))).toMatchObject([
      { code: "keys-unchecked", severity: "error", line: 3, message: expect.stringContaining(words) },
    ]);
  });
});

describe("a root's metadata", () => {
  test.each(ROOT_NAMES.slice(0, -1))("of type %s restricts the name", async (type, declared, taken, refused) => {
    const { crds, diagnostics } = await generateFrom(withMetadata(type, declared));
    expect(diagnostics).toEqual([]);
    const { admit } = await createValidator(crds[0].crd);
    const isAccepted = (metadata) => admit({ apiVersion: "example.com/v1", kind: "Widget", metadata }).ok;
    expect([...taken, ...refused.filter(({ name }) => name)].filter(isAccepted)).toEqual(taken);
  });

  test.each([
    "ObjectMeta",
    "Required<ObjectMeta>",
    "Readonly<ObjectMeta> | undefined",
    "{ name: string; namespace: string; uid: string; creationTimestamp: Date; labels: Record<string, string> }",
    "{\n/** Its name. */\nname?: string; namespace?: never; labels?: { app?: string } }",
    '{ name: "usual" | (string & {}) }',
    '{ name: "a" } | { name: string }',
    "{ /** @ignore */ cache?: string }",
    "Record<string, unknown>",
    "any",
  ])("of type %s asks for nothing", async (type) => {
    const { crds, diagnostics } = await generateFrom(withMetadata(type));
    expect(diagnostics).toEqual([]);
    expect(crds[0].crd.spec.versions[0].schema.openAPIV3Schema.properties.metadata).toEqual({ type: "object" });
  });

  test.each([
    ['{ namespace: "kube-system" }', "namespace"],
    ["ObjectMeta & { labels: { app: string } }", "labels"],
    ['{ labels?: { tier?: "a" | "b" } }', "labels"],
    ["{ annotations?: Record<`example.com/${string}`, string> }", "annotations"],
    ["{ annotations?: Record<string, Short> }", "annotations"],
    ['{ finalizers?: "example.com/clean"[] }', "finalizers"],
    ['{ ownerReferences?: { kind: "Pod" }[] }', "ownerReferences"],
    ["{ generateName?: never }", "generateName"],
    ["{ owner?: string }", "owner"],
  ])("of type %s cannot be enforced", async (type, field) => {
    const { diagnostics } = await generateFrom(withMetadata(type, "/** @maxLength 3 */ type Short = string;"));
    expect(diagnostics).toMatchObject([
      { code: "metadata-unenforced", severity: "error", line: 3, path: `metadata.${field}` },
    ]);
  });
});
