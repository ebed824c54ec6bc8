// Values that mostly fit a schema, and small changes that may spoil them.
import { schemaFindings } from "../../src/apiserver/admission/schema/schema-findings.js";
import { FORMAT_CHECKS } from "../../src/apiserver/formats/checks.js";
import { stringFormat } from "../../src/apiserver/formats/known.js";
import { isJsonObject } from "../../src/core/json.js";

export const NUMBERS = [0, 1, 2, 3, 4, 6, -1, -2, 65, 0.3, 1.5, 2.5, -0.7, 3.0000000001, 2 ** 31, 1e30];
NUMBERS.push(2n ** 53n + 1n, 2n ** 53n + 2n, 2n ** 63n - 1n, -(2n ** 63n));
export const WORDS = ["", "a", "b", "A", "ab", "abba", "é", "😀", "a\n", "1", "a b"];

const KEYS = ["a", "b", "z", "constructor", "__proto__"];
const STRAYS = [null, null, true, [], {}, [1], { a: { b: 1 } }, [null], { a: null }];
const OWNER = { apiVersion: "v1", kind: "Pod", name: "p", uid: "1" };

const METADATA = [
  { labels: { a: "b", "example.com/c": "" } },
  { labels: { a: null }, annotations: {}, finalizers: [] },
  { labels: { a: 1 } },
  { labels: { "a b": "c" } },
  { labels: { a: "-b" } },
  { labels: { "Example.com/a": "b" } },
  { labels: [] },
  { annotations: { "Example.com/A": "any text" } },
  { annotations: { "a/b/c": "" } },
  { finalizers: ["example.com/a", "tidy"] },
  { finalizers: ["orphan", "foregroundDeletion"] },
  { finalizers: [null] },
  { ownerReferences: [OWNER, OWNER] },
  { ownerReferences: [{ ...OWNER, uid: "" }] },
  { ownerReferences: [{ ...OWNER, kind: "Event" }] },
  { ownerReferences: [{ ...OWNER, extra: 1 }] },
  { ownerReferences: ["1", "2"].map((uid) => ({ ...OWNER, uid, controller: true })) },
  { creationTimestamp: null },
  { creationTimestamp: "2024-02-29T12:00:00.5+02:00" },
  { creationTimestamp: "yesterday" },
  { deletionTimestamp: "2024-02-29T12:00:00Z" },
  { deletionGracePeriodSeconds: 0 },
  { generation: -1 },
  { generateName: "a-" },
  { generateName: "A/" },
  { Labels: {} },
];

export const oddMetadata = (d) => d.pick(METADATA);

const listOf = (count, make) => Array.from({ length: count }, make);

function someValue(d, schema) {
  const { type, properties = {}, additionalProperties, required = [] } = schema;
  if (schema.enum) return d.pick(schema.enum);
  if (schema["x-kubernetes-embedded-resource"])
    return { apiVersion: "v1", kind: "Pod", ...d.maybe(0.6, { metadata: d.maybe(0.3, oddMetadata(d)) }) };
  if (type === "string") return FORMAT_CHECKS[stringFormat(schema.format ?? "")]?.example ?? d.pick(WORDS);
  if (type === "integer" || type === "number") return d.pick(NUMBERS);
  if (type === "boolean") return d.chance(0.7);
  if (type === "array") return listOf(d.below(3), () => fittingValue(d, schema.items));
  if (type !== "object") return d.pick([...WORDS, ...NUMBERS, ...STRAYS]);
  if (additionalProperties) {
    const values = additionalProperties === true ? {} : additionalProperties;
    return Object.fromEntries(listOf(d.below(3), () => [d.pick(KEYS), fittingValue(d, values)]));
  }
  const given = Object.entries(properties).filter(([name]) => required.includes(name) || d.chance(0.6));
  return Object.fromEntries(given.map(([name, property]) => [name, fittingValue(d, property)]));
}

/** crdgen's own opinion only steers the search. The server gives the verdict. */
export function fittingValue(d, schema) {
  for (let tries = 0; ; tries++) {
    const value = someValue(d, schema);
    if (tries === 5 || schemaFindings(schema, value).length === 0) return value;
  }
}

/** A copy with one part replaced, removed, repeated, moved or added. */
export function mutated(d, value) {
  if (Array.isArray(value) && value.length > 0 && d.chance(0.9)) {
    const index = d.below(value.length);
    if (d.chance(0.6)) return value.with(index, mutated(d, value[index]));
    return d.pick([[...value, value[index]], value.toSpliced(index, 1), value.toReversed()]);
  }
  if (isJsonObject(value) && d.chance(0.93)) {
    const entries = Object.entries(value);
    const [key, member] = d.pick(entries) ?? [];
    if (key === undefined || d.chance(0.1)) return { ...value, [d.pick(KEYS)]: d.pick([...STRAYS, 1, "a"]) };
    if (d.chance(0.15)) return Object.fromEntries(entries.filter(([name]) => name !== key));
    return { ...value, [key]: mutated(d, member) };
  }
  return d.pick(d.chance(0.4) ? d.pick([WORDS, NUMBERS, STRAYS]) : typeof value === "string" ? WORDS : NUMBERS);
}

/** JSON with every digit of a bigint. */
export function jsonText(value) {
  const marked = JSON.stringify(value, (_key, member) => (typeof member === "bigint" ? `#${member}#` : member));
  return marked.replace(/"#(-?\d+)#"/g, "$1");
}
