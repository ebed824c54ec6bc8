import { kite } from "./diff.js";

export const TEXT = { type: "string" };
export const object = (properties, more) => ({ type: "object", properties, ...more });
export const A = object({ a: TEXT });
export const AB = object({ a: TEXT, b: TEXT });
export const WEBHOOK = {
  strategy: "Webhook",
  webhook: { conversionReviewVersions: ["v1"], clientConfig: { service: { namespace: "kites", name: "converter" } } },
};

/** A CRD that stores v1 and also serves v2, with these schemas for their specs. */
export const skewed = (stored, served, more) =>
  kite({ versions: [{ spec: stored }, { name: "v2", spec: served }], ...more });

const PRESERVE = { "x-kubernetes-preserve-unknown-fields": true };
const NULLABLE = { ...TEXT, nullable: true };
const OPEN = object({}, PRESERVE);
const EMBEDDED = { "x-kubernetes-embedded-resource": true };
const map = (values) => ({ type: "object", additionalProperties: values });
const list = (items, more) => ({ type: "array", items, ...more });
const ab = { a: "x", b: "y" };
const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "p" }, a: "x" };

/** `samples` are specs that show every harm there is. Each is valid in at least one of the two versions. */
export const SKEW_CASES = [
  ["a field that is not stored", A, AB, ["dropped spec.b"], [ab]],
  ["an object that is lost as a whole", object({ x: AB }), object({}), ["erased spec.x"], [{ x: ab }]],
  ["a field of an item", list(A), list(AB), ["dropped spec[*].b"], [[ab]]],
  ["a field of a map's value", map(AB), map(A), ["erased spec[*].b"], [{ k: ab }]],
  ["a map against an object", A, map(TEXT), ["dropped spec[*]"], [ab]],
  ["a map of anything against a map of objects", map(true), map(A), ["dropped spec[*].a"], [{ k: { a: "x" } }]],
  ["unknown fields that only one keeps", OPEN, A, ["erased spec[*]"], [ab]],
  ["unknown fields that both keep", OPEN, object({ a: TEXT }, PRESERVE), [], [ab]],
  ["an object declared among unknown fields", OPEN, object({ x: A }, PRESERVE), ["erased spec.x[*]"], [{ x: ab }]],
  [
    "unknown fields that a list keeps in its items",
    list(A, PRESERVE),
    list({ ...AB, ...PRESERVE }),
    [],
    [[{ ...ab, c: 1 }]],
  ],
  ["any value against a list of objects", PRESERVE, list(A), ["erased spec[*][*]"], [[ab]]],
  [
    "an embedded resource, spelt out or not",
    { ...A, ...EMBEDDED },
    object({ a: TEXT, kind: TEXT, metadata: { type: "object" } }, EMBEDDED),
    [],
    [pod],
  ],
  [
    "an embedded resource against an object",
    A,
    { ...A, ...EMBEDDED },
    ["dropped spec.apiVersion", "dropped spec.kind", "dropped spec.metadata"],
    [pod],
  ],
  ["a string against an integer", TEXT, { type: "integer" }, ["mistyped spec"], ["x", 1]],
  ["an integer against a number", { type: "integer" }, { type: "number" }, ["mistyped spec"], [1.5]],
  ["int-or-string against a string", { "x-kubernetes-int-or-string": true }, TEXT, ["mistyped spec"], [1]],
  ["any value against a string", PRESERVE, TEXT, ["mistyped spec"], [1]],
  ["a list against an object", list(A), A, ["mistyped spec"], [[{ a: "x" }]]],
  ["a null that is not stored", A, object({ a: NULLABLE }), ["dropped spec.a"], [{ a: null }]],
  [
    "a null that becomes a default",
    object({ a: { ...TEXT, default: "x" } }),
    object({ a: NULLABLE }),
    ["dropped spec.a"],
    [{ a: null }],
  ],
  ["a null in a map", map(NULLABLE), map(TEXT), ["erased spec[*]"], [{ k: null }]],
  ["a null in a list", list(NULLABLE), list(TEXT), ["mistyped spec[*]"], [[null]]],
  ["bounds and descriptions", TEXT, { ...TEXT, maxLength: 9, description: "A name." }, [], ["x"]],
].map(([name, stored, served, skews, samples]) => ({ name, stored, served, skews, samples }));
