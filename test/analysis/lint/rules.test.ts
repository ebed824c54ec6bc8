import { describe, expect, test } from "vitest";
import { isWithinEmbeddedType } from "../../../src/analysis/lint/embedded-types.js";
import { lintVersion } from "../../../src/analysis/lint/lint-version.js";
import { enabledRules, LINT_RULES } from "../../../src/analysis/lint/table.js";
import { FILE_VOCABULARY } from "../../../src/apiserver/check/vocabulary.js";
import { showPath } from "../../../src/core/path.js";
import { fieldPathOf } from "../../../src/schema/walk.js";

const ORIGIN = {
  isOwn: (cursor) => !isWithinEmbeddedType(cursor),
  isDuration: () => false,
  dropsDescription: () => false,
  vocabularyAt: () => FILE_VOCABULARY,
};
const TEXT = { type: "string" };
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const list = (items, more = {}) => ({ type: "array", items, ...more });
const map = (additionalProperties, more = {}) => ({ type: "object", additionalProperties, ...more });
const typed = (type) => ({ "x-kubernetes-list-type": type });
const rule = (text) => ({ "x-kubernetes-validations": [{ rule: text }] });
const KEYED = { ...typed("map"), "x-kubernetes-list-map-keys": ["type"] };
const PAIR = { a: TEXT, b: TEXT };

const CONDITION = object({
  type: { ...TEXT, pattern: "^a", maxLength: 316 },
  status: { ...TEXT, enum: ["True", "False", "Unknown"] },
  reason: { ...TEXT, pattern: "^a", maxLength: 1024 },
  message: { ...TEXT, maxLength: 32768 },
  lastTransitionTime: { ...TEXT, format: "date-time" },
  observedGeneration: { type: "integer", minimum: 0 },
});

const root = (properties, more = {}) => ({ name: "v1", schema: { openAPIV3Schema: object(properties) }, ...more });
const spec = (fields, more) => root({ spec: object(fields, { description: "spec is it.", ...more }) });
const status = (fields, more) => root({ status: object(fields, more) });
const SERVED = { subresources: { status: {} } };

const findings = (code, version) => lintVersion(version, [code], ORIGIN);

/** For each rule, versions with the paths that it must report in them. The other fields are near misses. */
const CASES = {
  "field-name-case": [[spec({ Bad: TEXT, a_b: TEXT, caURL: TEXT, s3: TEXT }), "spec.Bad", "spec.a_b"]],
  "phase-field": [[spec({ phase: TEXT, lastPhase: TEXT, emphases: TEXT }), "spec.lastPhase", "spec.phase"]],
  "timestamp-name": [[spec({ endTimeStamp: TEXT, honorTimestamps: { type: "boolean" } }), "spec.endTimeStamp"]],
  "reference-name": [
    [
      spec({ keyReferences: TEXT, reference: TEXT, preference: TEXT, referenced: TEXT }),
      "spec.keyReferences",
      "spec.reference",
    ],
  ],
  "missing-description": [[spec({ a: TEXT, b: list(TEXT, { description: "B." }) }), "spec.a"]],
  "description-start": [[spec({ a: { description: "an a" }, b: { description: "b is." }, c: TEXT }), "spec.a"]],
  "missing-list-type": [[spec({ a: list(TEXT), b: list(list(TEXT), typed("atomic")) }), "spec.a", "spec.b[*]"]],
  "set-of-objects": [[spec({ a: list(object(PAIR), typed("set")), b: list(TEXT, typed("set")) }), "spec.a"]],
  "items-all-optional": [
    [spec({ a: list(object(PAIR)), b: list(object(PAIR, { required: ["a"] })), c: list(map(TEXT)) }), "spec.a[*]"],
    [spec({ a: list(object(PAIR, { oneOf: [{ required: ["a"] }, { required: ["b"] }] })) })],
    [spec({ a: list(object(PAIR, { anyOf: [{ required: ["a"] }, {}] })) }), "spec.a[*]"],
    [spec({ a: list(object(PAIR, rule("has(self.a) || has(self.b)"))), b: list(object(PAIR, { minProperties: 1 })) })],
    [spec({ a: list(object(PAIR, rule("!has(self.a) || has(self.b)"))) }), "spec.a[*]"],
    [spec({ a: list(object(PAIR, rule("!has(self.a) || self.a.size() > 0"))) }), "spec.a[*]"],
  ],
  "unsized-integer": [
    [spec({ a: { type: "integer" }, b: { type: "integer", format: "int16" } }), "spec.a", "spec.b"],
    [spec({ a: { type: "integer", format: "int32" }, b: { type: "integer", enum: [1] } })],
    [spec({ a: { "x-kubernetes-int-or-string": true, anyOf: [{ type: "integer" }, TEXT] } })],
  ],
  "unsigned-integer": [[spec({ a: { type: "integer", format: "uint32" }, b: { type: "integer" } }), "spec.a"]],
  "float-field": [[spec({ a: map({ type: "number" }), b: { type: "integer" } }), "spec.a[*]"]],
  "boolean-field": [[spec({ a: { type: "boolean" }, b: TEXT }), "spec.a"]],
  "duration-field": [
    [spec({ a: { ...TEXT, format: "duration" }, b: { ...TEXT, pattern: "^\\d+(ms|s)$" } }), "spec.a", "spec.b"],
    [spec({ a: { ...TEXT, ...rule("duration(self) > duration('1s')") }, idleTTL: TEXT }), "spec.a", "spec.idleTTL"],
    [spec({ interval: { ...TEXT, enum: ["Daily"] }, timeout: { type: "integer" }, throttle: TEXT })],
  ],
  "map-field": [
    [spec({ a: map(object(PAIR)), b: map(TEXT), c: map({ "x-kubernetes-int-or-string": true }) }), "spec.a"],
  ],
  "nullable-field": [[spec({ a: { ...TEXT, nullable: true }, b: { ...TEXT, nullable: false } }), "spec.a"]],
  "required-with-default": [
    [spec({ a: { ...TEXT, default: "" }, b: { ...TEXT, default: "" }, c: TEXT }, { required: ["a", "c"] }), "spec.a"],
  ],
  "unbounded-string": [
    [
      spec({ a: TEXT, b: { ...TEXT, maxLength: 0 }, c: { ...TEXT, enum: ["A"] }, d: { ...TEXT, format: "date" } }),
      "spec.a",
    ],
    [root({ apiVersion: TEXT, metadata: object({ name: TEXT }) })],
  ],
  "unbounded-list": [[spec({ a: list(TEXT), b: list(TEXT, { maxItems: 3 }) }), "spec.a"]],
  "empty-allowed": [
    [spec({ a: TEXT, b: list({}), c: map({}) }), "spec", "spec.a", "spec.b", "spec.c"],
    [spec({ a: { ...TEXT, minLength: 0 }, b: list({}, { minItems: 1 }) }, { required: ["a"] })],
  ],
  "conditions-list": [
    [status({ conditions: list(CONDITION, typed("atomic")) }), "status.conditions"],
    [status({ conditions: map(TEXT) }), "status.conditions"],
    [status({ conditions: list(CONDITION, KEYED) }, { required: ["conditions"] }), "status.conditions"],
    [status({ conditions: list(CONDITION, KEYED) })],
    [status({ parent: object({ conditions: list(CONDITION, KEYED) }, { required: ["conditions"] }) })],
    [spec({ conditions: list(object(PAIR)) })],
  ],
  "condition-fields": [
    [status({ conditions: list(object({ type: TEXT, status: TEXT })) }), "status.conditions"],
    [status({ conditions: list(object({ ...CONDITION.properties, status: TEXT })) }), "status.conditions"],
    [status({ conditions: list(CONDITION) })],
  ],
  "required-in-status": [[status({ a: object(PAIR, { required: ["a"] }), b: TEXT }, { required: ["a"] }), "status.a"]],
  "status-without-subresource": [[status({}), "status"], [root({ status: TEXT }, SERVED)], [spec({ status: TEXT })]],
  "subresource-without-status": [[root({ spec: TEXT }, SERVED), ""], [root({ status: TEXT }, SERVED)], [spec({})]],
};

test.each(Object.keys(LINT_RULES))("%s", (code) => {
  for (const [version, ...paths] of CASES[code])
    expect(findings(code, version).map((each) => [each.code, showPath(fieldPathOf(each.cursor))])).toEqual(
      paths.map((path) => [code, path]),
    );
});

test.each([
  ["field-name-case", "Bad_name", "Rename it to badName."],
  ["field-name-case", "TLSConfig", "Rename it to tlsConfig."],
  ["field-name-case", "MAX_SIZE", "Rename it to maxSize."],
  ["field-name-case", "größe", "Use ASCII letters and digits only, and start with a small letter."],
  ["timestamp-name", "startTimestamp", "Rename it to startTime."],
  ["reference-name", "secretReferences", "Rename it to secretRefs."],
])("%s mends %s", (code, name, fix) => {
  expect(findings(code, spec({ [name]: TEXT }))).toMatchObject([{ fix }]);
});

test("conditions without a list type get one finding, from the narrowest rule that is on", () => {
  const version = { ...status({ conditions: list(CONDITION) }), ...SERVED };
  const codesWithout = (...disable) => lintVersion(version, enabledRules({ disable }), ORIGIN).map(({ code }) => code);
  expect(codesWithout()).toEqual(["conditions-list"]);
  expect(codesWithout("conditions-list")).toEqual(["missing-list-type"]);
});

describe("a type of Kubernetes in a CRD file", () => {
  const toleration = { effect: TEXT, operator: TEXT, tolerationSeconds: { type: "integer" } };
  const codesIn = (version) => lintVersion(version, enabledRules(), ORIGIN).map(({ code }) => code);

  test("is passed over, but not the list that holds it", () => {
    expect(codesIn(spec({ tolerations: list(object(toleration)) }))).toEqual(["missing-list-type"]);
  });

  test("with common names for its fields is known only by all of them", () => {
    const alias = { hostnames: list(TEXT), ip: TEXT };
    expect(codesIn(spec({ a: object(alias) }))).toEqual([]);
    expect(codesIn(spec({ a: object({ ...alias, zone: TEXT }) }))).toEqual(["missing-list-type"]);
  });

  test("that has only a name is known by its default or its use", () => {
    const listOf = (name) => list(object({ name }), typed("atomic"));
    expect(codesIn(spec({ imagePullSecrets: listOf(TEXT), secrets: listOf({ ...TEXT, default: "" }) }))).toEqual([]);
    expect(codesIn(spec({ users: listOf(TEXT) }))).toEqual(["items-all-optional"]);
  });

  test("does not hide a spec that has its fields", () => {
    expect(codesIn(spec(toleration))).toEqual(["unsized-integer"]);
  });
});
