// Two states of an API with a change of nearly every breaking or risky sort, and a third in which each goes further.
import { json, kite } from "./diff.js";

const TEXT = { type: "string" };
const object = (properties, rest) => ({ type: "object", properties, ...rest });
const open = (properties) => object(properties, { "x-kubernetes-preserve-unknown-fields": true });
const ruled = (rule) => ({ type: "integer", "x-kubernetes-validations": [{ rule }] });
const KEYED = { type: "array", items: object({ a: TEXT, b: TEXT }, { required: ["a", "b"] }) };
const keyed = (key) => ({ ...KEYED, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": [key] });
const pair = (rest) => object({ a: TEXT, b: TEXT }, rest);

/** Each field's schema in the three states. */
export const FIELDS = {
  bound: [100, 64, 1].map((maxLength) => ({ ...TEXT, maxLength })),
  exclusive: [{}, { minimum: 1 }, { minimum: 1, exclusiveMinimum: true }].map((rest) => ({ type: "number", ...rest })),
  declared: [open({}), ...[100, 1].map((maxLength) => open({ a: { ...TEXT, maxLength } }))],
  nested: [open({}), ...[100, 1].map((maxLength) => open({ a: object({ b: { ...TEXT, maxLength } }) }))],
  retyped: [TEXT, { type: "integer" }, { type: "integer", maximum: 1 }],
  lost: [["a", "no", "b: #"], ["a", "b: #"], ["a"]].map((values) => ({ ...TEXT, enum: values })),
  gained: [["a"], ["a", "b"], ["a", "b", "c"]].map((values) => ({ ...TEXT, enum: values })),
  limited: [TEXT, { ...TEXT, enum: ["a", "b"] }, { ...TEXT, enum: ["a"] }],
  pattern: [TEXT, { ...TEXT, pattern: "^\\d+$" }, { ...TEXT, pattern: "^\\d$" }],
  format: [TEXT, { ...TEXT, format: "date" }, { ...TEXT, format: "uuid" }],
  default: [undefined, false, true].map((value) => ({ type: "boolean", default: value })),
  emptied: [{ a: "x" }, {}, { a: "" }].map((value) => pair({ default: value })),
  rule: [ruled("self > 0"), ruled("self > 1"), ruled("self > 10")],
  condition: [pair(), pair({ not: { required: ["a", "b"] } }), pair({ not: { required: ["a"] } })],
  list: [KEYED, keyed("a"), keyed("b")],
  closed: [open({}), object({}), object({}, { additionalProperties: false })],
};

/** Changes that cannot go further. */
const ONE_WAY = {
  removed: [TEXT, undefined],
  nullable: [{ ...TEXT, nullable: true }, TEXT],
  required: [pair({ required: ["a"] }), pair({ required: ["b"] })],
  map: [pair(), pair({ "x-kubernetes-map-type": "atomic" })],
};

export function apiState(state) {
  const fields = Object.entries({ ...FIELDS, ...ONE_WAY }).map(([name, all]) => [
    name,
    all.at(Math.min(state, all.length - 1)),
  ]);
  const scale = { specReplicasPath: `.spec.n${state}`, statusReplicasPath: ".status.n" };
  const version = {
    spec: object(Object.fromEntries(fields)),
    subresources: { scale, status: state === 0 ? {} : undefined },
    selectableFields: state === 0 ? [{ jsonPath: ".spec.bound" }] : [],
  };
  const skewed = (properties) => [{ spec: object({ a: TEXT }) }, { name: "v2", spec: object(properties) }];
  return json(
    kite({ versions: [version], scope: state === 0 ? "Namespaced" : "Cluster", names: { shortNames: [`k${state}`] } }),
    kite({
      names: { kind: "Reel", plural: "reels" },
      versions: state === 0 ? [...skewed({ a: TEXT }), { name: "v3", served: false }] : skewed({ b: TEXT }),
    }),
    ...(state === 0 ? [kite({ names: { kind: "Tail", plural: "tails" } })] : []),
  );
}
