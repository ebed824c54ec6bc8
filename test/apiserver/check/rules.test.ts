import { describe, expect, test } from "vitest";
import { checkCrd } from "../../../src/apiserver/check/check-crd.js";
import { FILE_VOCABULARY } from "../../../src/apiserver/check/vocabulary.js";
import { isError } from "../../../src/core/finding.js";
import { showPath } from "../../../src/core/path.js";
import { heavyCrd, kiteCrd } from "../../support/kite-crd.js";

const TEXT = { type: "string" };
const PRESERVE = { "x-kubernetes-preserve-unknown-fields": true };
const EMBEDDED = { type: "object", "x-kubernetes-embedded-resource": true };
const INT_OR_STRING = { "x-kubernetes-int-or-string": true };
const PAIR = [{ type: "integer" }, TEXT];
const V1 = kiteCrd().spec.versions[0];

const object = (properties, rest) => ({ type: "object", properties, ...rest });
const list = (listType, items, keys) => ({
  type: "array",
  items,
  "x-kubernetes-list-type": listType,
  "x-kubernetes-list-map-keys": keys,
});
const column = (jsonPath, type = "string") => ({ additionalPrinterColumns: [{ name: "C", type, jsonPath }] });
const selectable = (...paths) => ({ selectableFields: paths.map((jsonPath) => ({ jsonPath })) });
const scale = (specReplicasPath) => ({
  subresources: { scale: { specReplicasPath, statusReplicasPath: ".status.n" } },
});
const webhook = (clientConfig, conversionReviewVersions = ["v1"]) => ({
  conversion: { strategy: "Webhook", webhook: { clientConfig, conversionReviewVersions } },
});

const findingsOf = (crd) => checkCrd(JSON.parse(JSON.stringify(crd)), FILE_VOCABULARY);

async function expectOnly(crd, { refuses, code, place, mention }) {
  const findings = await findingsOf(crd);
  expect(findings.map((finding) => [finding.code, isError(finding)])).toEqual([[code, refuses]]);
  const [{ at, message, fix }] = findings;
  expect(showPath(at).slice(-place.length)).toBe(place);
  expect(`${message} ${fix}`).toContain(mention);
}

// prettier-ignore
test.each([
  ["undecodable-crd", "maxLenght", "Did you mean maxLength?", { field: { ...TEXT, maxLenght: 1 } }],
  ["undecodable-crd", "maxLength", "whole number", { field: { ...TEXT, maxLength: 1.5 } }],
  ["undecodable-crd", "required[0]", "quotes", { field: object({ y: TEXT }, { required: [true] }) }],
  ["undecodable-crd", "versions", "a list", { spec: { versions: {} } }],
  ["undecodable-crd", "labels.a", "a string", { metadata: { labels: { a: 1 } } }],
  ["undecodable-crd", "caBundle", "base64", { spec: webhook({ url: "https://a.invalid", caBundle: "a" }) }],
  ["bad-crd-metadata", "metadata.name", "kites.example.com", { metadata: { name: "kites" } }],
  ["bad-crd-metadata", "labels.a", "63", { metadata: { labels: { a: "b c" } } }],
  ["missing-approval", "spec.group", "unapproved", { spec: { group: "a.k8s.io" } }],
  ["bad-name", "spec.group", "dot", { spec: { group: "example" } }],
  ["bad-name", "listKind", "63", { spec: { names: { kind: "K".repeat(60), plural: "kites" } } }],
  ["bad-name", "shortNames[1]", '"K"', { spec: { names: { kind: "Kite", plural: "kites", shortNames: ["k", "K"] } } }],
  ["bad-crd-setting", "scope", "Did you mean Cluster?", { spec: { scope: "cluster" } }],
  ["bad-crd-setting", "preserveUnknownFields", "schema", { spec: { preserveUnknownFields: true } }],
  ["storage-version", "versions", "v1, v2", { spec: { versions: [V1, { ...V1, name: "v2" }] } }],
  ["bad-version", "versions[1].name", "twice", { spec: { versions: [V1, { ...V1, storage: false }] } }],
  ["bad-version", "schema", "no schema", { version: { schema: null } }],
  ["bad-version", "deprecationWarning", "258", { version: { deprecated: true, deprecationWarning: "é".repeat(129) } }],
  ["bad-conversion", "url", "https", { spec: webhook({ url: "http://a.invalid" }) }],
  ["bad-conversion", "clientConfig", "neither", { spec: webhook({}) }],
  ["bad-conversion", "path", "slash", { spec: webhook({ service: { name: "a", namespace: "b", path: "c" } }) }],
  ["bad-conversion", "conversionReviewVersions", "v1", { spec: webhook({ url: "https://a.invalid" }, ["v2"]) }],
  ["bad-column", "type", "Did you mean integer?", { version: column(".spec", "integr") }],
  ["bad-selectable-field", "jsonPath", "Did you mean spec?", { version: selectable(".spce") }],
  ["bad-selectable-field", "[1].jsonPath", "twice", { version: selectable(".spec", ".spec") }],
  ["bad-selectable-field", "selectableFields", "same schema", { spec: { versions: [V1, { ...V1, name: "v2", storage: false, ...selectable(".spec") }] } }],
  ["bad-scale-path", "specReplicasPath", ".spec.", { root: PRESERVE, version: scale(".replicas") }],
  ["unsupported-keyword", "$ref", "in its place", { field: { ...TEXT, $ref: "#/a" } }],
  ["unsupported-keyword", "type", "nullable: true", { field: { type: "null" } }],
  ["unsupported-keyword", "items", "one schema", { field: { type: "array", items: [TEXT] } }],
  ["unsupported-keyword", "uniqueItems", "list-type: set", { field: { type: "array", items: TEXT, uniqueItems: true } }],
  ["unsupported-keyword", "additionalProperties", "both", { field: object({ a: TEXT }, { additionalProperties: false }) }],
  ["not-structural", "properties.spec", "no type", { field: {} }],
  ["not-structural", "items", "items", { field: { type: "array" } }],
  ["not-structural", "oneOf[0].type", "inside oneOf", { field: { ...TEXT, oneOf: [TEXT] } }],
  ["not-structural", "not.properties.a", "does not declare", { root: { not: { properties: { a: {} } } } }],
  ["bad-resource-schema", "type", "The root must be an object", { root: TEXT }],
  ["bad-resource-schema", "minProperties", "status", { root: { minProperties: 1 }, version: { subresources: { status: {} } } }],
  ["bad-resource-schema", "properties.uid", "generateName", { root: object({ metadata: object({ uid: TEXT }) }) }],
  ["bad-resource-schema", "embedded-resource", "no fields", { field: EMBEDDED }],
  ["bad-list-type", "keys[0]", "required, or have a default", { field: list("map", object({ a: TEXT }), ["a"]) }],
  ["bad-list-type", "keys[0]", "not a field", { field: list("map", object({ a: TEXT }), ["constructor"]) }],
  ["bad-list-type", "list-type", "map-type: atomic", { field: list("set", object({ a: TEXT })) }],
  ["bad-map-type", "map-type", "only for an object", { field: { ...TEXT, "x-kubernetes-map-type": "atomic" } }],
  ["bad-pattern", "pattern", "(?!", { field: { ...TEXT, pattern: "(?!a)" } }],
  ["bad-pattern", "pattern", "Nope", { field: { ...TEXT, pattern: "\\p{Nope}" } }],
  ["bad-default", "default.a", "2 characters", { field: object({ a: { ...TEXT, minLength: 2 } }, { default: { a: "b" } }) }],
  ["bad-default", "default", "not b", { field: { ...TEXT, default: "b", "x-kubernetes-validations": [{ rule: "self != 'b'", message: "not b" }] } }],
  ["bad-default", "default", "root's", { root: object({ kind: { ...TEXT, default: "Kite" } }) }],
  ["bad-default", "default", '"/"', { field: { ...EMBEDDED, ...object({ metadata: object({ name: { ...TEXT, default: "a/b" } }) }) } }],
])("%s at %s, saying %s", (code, place, mention, parts) => expectOnly(kiteCrd(parts), { refuses: true, code, place, mention }));

// prettier-ignore
test.each([
  ["unusable-bound", "maximum", "refuses every whole number", { field: { type: "integer", maximum: 1e19 } }],
  ["unusable-bound", "minimum", "takes 0", { field: { type: "number", minimum: 0.5 } }],
  ["unusable-bound", "multipleOf", "refuses all", { field: { type: "number", multipleOf: 0.5 } }],
  ["unportable-pattern", "pattern", "Go", { field: { ...TEXT, pattern: "^\\p{Letter}+$" } }],
  ["dead-path", "jsonPath", "Did you mean size?", { field: object({ size: TEXT }), version: column(".spec.sise") }],
  ["dead-path", "jsonPath", "is string", { version: column(".spec", "boolean") }],
  ["dead-path", "jsonPath", "not closed", { version: column(".spec[0") }],
  ["dead-path", "jsonPath", "creationTimestamp?", { version: column(".metadata.creationTimeStamp") }],
  ["dead-scale-path", "specReplicasPath", "integer", { root: PRESERVE, field: object({ n: TEXT }), version: scale(".spec.n") }],
  ["status-without-subresource", "properties.status", "subresources", { root: object({ status: TEXT }) }],
  ["ignored-format", "format", "Did you mean uri?", { field: { ...TEXT, format: "url" } }],
  ["ignored-format", "format", "bounds", { field: { type: "integer", format: "percent" } }],
  ["ignored-key", "items.const", "drops it", { field: { type: "array", items: { ...TEXT, const: "a" } } }],
  ["pruned-empty", "properties.spec", "maxProperties: 0", { field: { type: "object" } }],
  ["required-but-pruned", "required[0]", "Did you mean size?", { field: object({ size: TEXT }, { required: ["sise"] }) }],
  ["bad-map-default", "default", "string", { field: { type: "object", additionalProperties: { ...TEXT, default: 1 } } }],
  ["bad-ca-bundle", "caBundle", "not serve", { spec: webhook({ url: "https://a.invalid", caBundle: "Cg==" }) }],
])("the warning %s at %s, saying %s", (code, place, mention, parts) => expectOnly(kiteCrd(parts), { refuses: false, code, place, mention }));

// prettier-ignore
test.each([
  { field: { ...INT_OR_STRING, anyOf: PAIR } },
  { field: { ...INT_OR_STRING, allOf: [{ anyOf: PAIR }, { pattern: "^a" }] } },
  { field: { ...TEXT, nullable: false, default: null, description: "", definitions: {} } },
  { field: { type: "object", maxProperties: 0 } },
  { field: object({ a: TEXT }, { allOf: [{ additionalProperties: false }], default: { a: "b" } }) },
  { field: { type: "number", minimum: -1e19, maximum: 1.5 } },
  { field: { type: "array", items: { type: "object" }, ...PRESERVE } },
  { field: { type: "integer", format: "int64", maximum: 2 ** 53 } },
  { field: object({ a: TEXT }, { oneOf: [{ properties: { undeclared: {} } }] }) },
  { field: list("map", object({ a: { ...TEXT, default: "" } }), ["a"]) },
  { field: list("set", object({ a: TEXT }, { "x-kubernetes-map-type": "atomic" })) },
  { root: object({ metadata: object({ name: { ...TEXT, maxLength: 9 } }) }, { required: ["kind"] }) },
  { field: list("atomic", object({ "a.b": TEXT })), version: column('.spec[?(@.type=="Ready")].a\\.b') },
  { version: column(".metadata.labels['example.com/a']") },
  { version: column(".metadata.creationTimestamp", "date") },
  { field: { type: "object", additionalProperties: TEXT }, version: selectable(".spec.any") },
  { spec: { group: "a.k8s.io" }, metadata: { annotations: { "api-approved.kubernetes.io": "https://a.invalid/1" } } },
  { metadata: { namespace: "default", creationTimestamp: null } },
])("nothing is found in %j", async (parts) => {
  expect(await findingsOf(kiteCrd(parts))).toEqual([]);
});

test("a bound that loses digits is shown as the server keeps it", async () => {
  const [{ message }] = await checkCrd(
    kiteCrd({ field: { type: "integer", maximum: 2n ** 53n + 1n } }),
    FILE_VOCABULARY,
  );
  expect(message).toBe("maximum: 9007199254740993 becomes 9007199254740992 in the server's float64.");
});

test("a default is not refused by a pattern that cannot be run here", async () => {
  const findings = await findingsOf(kiteCrd({ field: { ...TEXT, pattern: "\\p{Letter}", default: "a" } }));
  expect(findings.filter(isError)).toEqual([]);
});

test("an empty keyword that the server refuses passes in a schema that is otherwise the first version's", async () => {
  const [odd] = kiteCrd({ field: { ...TEXT, dependencies: {} }, version: { name: "v2", storage: false } }).spec
    .versions;
  const refusals = async (...versions) => (await findingsOf(kiteCrd({ spec: { versions } }))).map(isError);
  expect(await refusals(V1, odd)).toEqual([false]);
  expect(await refusals(odd, V1)).toEqual([true]);
});

test("so does an empty keyword at the root of such a schema", async () => {
  const [odd] = kiteCrd({
    root: { ...V1.schema.openAPIV3Schema, definitions: {} },
    version: { name: "v2", storage: false },
  }).spec.versions;
  const isRefused = async (...versions) => (await findingsOf(kiteCrd({ spec: { versions } }))).some(isError);
  const withStatus = (version) => ({ ...version, subresources: { status: {} } });
  expect(await isRefused(withStatus(V1), withStatus(odd))).toBe(false);
  expect(await isRefused(withStatus(odd), withStatus(V1))).toBe(true);
});

describe("size", () => {
  const text = (kibibytes, letter = "a") => letter.repeat(kibibytes * 1024);

  test.each([
    [[], [text(255)]],
    [["too-big-to-apply"], [text(256)]],
    [["too-big-to-apply"], [text(43, "<")]],
    [["too-big-to-apply"], [text(800), text(800)]],
    [["too-big-to-store"], [text(800), text(800, "b")]],
    [["too-big-to-send"], [text(3072)]],
  ])("gives %j", async (codes, descriptions) => {
    expect((await findingsOf(heavyCrd(...descriptions))).map(({ code }) => code)).toEqual(codes);
  });

  test("names the heaviest fields, not the objects around them", async () => {
    const weighing = (kibibytes) => ({ ...TEXT, description: text(kibibytes) });
    const field = object({ light: TEXT, pod: object({ a: weighing(100), b: weighing(200) }) });
    const [{ message }] = await findingsOf(kiteCrd({ field }));
    expect(message).toContain("The heaviest fields are spec.pod.b in v1 (201 KiB), spec.pod.a in v1 (101 KiB).");
  });
});
