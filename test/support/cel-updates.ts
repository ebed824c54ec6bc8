// A field's schema, its old and new value, and what an update gives: an "error", a ratcheted "warning" or "nothing".
// A "doubt" is an error on the server, of which crdgen is not sure.

const ruled = (schema, rule) => ({
  ...schema,
  "x-kubernetes-validations": [typeof rule === "string" ? { rule } : rule],
});
const integer = { type: "integer" };
const text = { type: "string", maxLength: 10 };
const object = (properties) => ({ type: "object", properties });
const list = (items, more) => ({ type: "array", maxItems: 10, items, ...more });
const set = (items) => list(items, { "x-kubernetes-list-type": "set" });
const keyed = (n) =>
  list(
    { ...object({ k: text, n }), required: ["k"] },
    { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["k"] },
  );

const FIXED = "self == oldSelf";
const fixed = ruled(integer, FIXED);
const positive = ruled(integer, "self > 0");
const growing = ruled(integer, { rule: "self > oldSelf.orValue(5)", optionalOldSelf: true });
const a = (n) => ({ k: "a", n });
const b = (n) => ({ k: "b", n });
const ANY = { "x-kubernetes-preserve-unknown-fields": true };
const never = ruled(text, "false");
const references = list(
  { ...object({ name: text, namespace: text }), required: ["name", "namespace"] },
  { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name", "namespace"] },
);
const NAMESAKES = ["a", "b"].map((namespace) => ({ name: "n", namespace }));
const timed = object({ t: { type: "string", format: "duration" }, "a-b": text });
const ifOld = (schema, rule) => ruled(schema, { rule: `!oldSelf.hasValue() || ${rule}`, optionalOldSelf: true });
const TIMED = { t: "1s", "a-b": "c" };

const ROWS = [
  ["a fixed field changes", fixed, 1, 2, "error"],
  ["a fixed field is first set", fixed, undefined, 2, "nothing"],
  ["a fixed field is removed", fixed, 1, undefined, "nothing"],
  ["a fixed field was null", { ...fixed, nullable: true }, null, 2, "nothing"],
  ["optionalOldSelf without an old value", growing, undefined, 3, "error"],
  ["optionalOldSelf with an old value", growing, 2, 3, "nothing"],
  ["a transition rule is not ratcheted", growing, 2, 2, "error"],
  ["a bad value stays", positive, -1, -1, "warning"],
  ["a bad value changes", positive, -1, -2, "error"],
  [
    "a bad value stays beside one that changes",
    object({ x: positive, y: integer }),
    { x: 0, y: 1 },
    { x: 0, y: 2 },
    "warning",
  ],
  ["an error in a rule is not ratcheted", ruled(object({ x: integer }), "self.x > 0"), {}, {}, "error"],
  ["a list without keys stays", list(positive), [0, 1], [0, 1], "warning"],
  ["a list without keys grows", list(positive), [0], [0, 1], "error"],
  ["keyed items swap places", keyed(fixed), [a(1), b(2)], [b(2), a(1)], "nothing"],
  ["keyed items swap values", keyed(fixed), [a(1), b(2)], [b(1), a(2)], "error"],
  ["a bad keyed item moves", keyed(positive), [a(0)], [b(1), a(0)], "warning"],
  ["a bad keyed list is reordered", ruled(keyed(integer), "size(self) < 2"), [a(1), b(2)], [b(2), a(1)], "warning"],
  ["a fixed keyed list is reordered", ruled(keyed(integer), FIXED), [a(1), b(2)], [b(2), a(1)], "nothing"],
  ["a fixed set is reordered", ruled(set(text), FIXED), ["a", "b"], ["b", "a"], "nothing"],
  ["a fixed list is reordered", ruled(list(text), FIXED), ["a", "b"], ["b", "a"], "error"],
  [
    "a map's value changes",
    { type: "object", maxProperties: 5, additionalProperties: fixed },
    { a: 1 },
    { a: 2 },
    "error",
  ],
  [
    "an unknown field changes",
    ruled({ type: "object", "x-kubernetes-preserve-unknown-fields": true }, FIXED),
    { a: 1 },
    { a: 2 },
    "error",
  ],
  [
    "an untyped field stays",
    ruled(object({ a: { "x-kubernetes-preserve-unknown-fields": true } }), FIXED),
    { a: [1] },
    { a: [1] },
    "nothing",
  ],
  [
    "an untyped field changes",
    ruled(object({ a: { "x-kubernetes-preserve-unknown-fields": true } }), FIXED),
    { a: [1] },
    { a: [2] },
    "error",
  ],
  [
    "a time is respelled",
    ruled({ type: "string", format: "date-time" }, FIXED),
    "2024-01-01T01:00:00+01:00",
    "2024-01-01T00:00:00Z",
    "nothing",
  ],
  [
    "a fixed set of objects stays",
    ruled(set({ ...object({ n: integer }), "x-kubernetes-map-type": "atomic" }), FIXED),
    [{ n: 1 }],
    [{ n: 1 }],
    "error",
  ],
  ["a fixed set of numbers stays", ruled(set({ type: "number" }), FIXED), [1], [1], "doubt"],
  [
    "a fixed set of dates stays",
    ruled(set({ type: "string", format: "date" }), FIXED),
    ["2024-01-01"],
    ["2024-01-01"],
    "doubt",
  ],
  ["fixed bytes stay", ruled({ type: "string", format: "byte" }, FIXED), "a+b/", "a+b/", "error"],
  [
    "an untyped list stays",
    ruled(object({ a: list({ "x-kubernetes-preserve-unknown-fields": true }) }), FIXED),
    { a: [1] },
    { a: [1] },
    "nothing",
  ],
  [
    "an untyped list changes",
    ruled(object({ a: list({ "x-kubernetes-preserve-unknown-fields": true }) }), FIXED),
    { a: [1] },
    { a: [2] },
    "error",
  ],
  ["an untyped field gives way to another", ruled(object({ a: ANY, b: text }), FIXED), { a: 1 }, { b: "b" }, "error"],
  [
    "a typed field gives way to an untyped one",
    ruled(object({ a: ANY, b: text }), FIXED),
    { b: "b" },
    { a: 1 },
    "error",
  ],
  [
    "items that differ only in a key with an escaped name stay",
    ruled(references, FIXED),
    NAMESAKES,
    NAMESAKES,
    "error",
  ],
  ["an optional old duration is compared", ifOld(timed, "oldSelf.value().t == self.t"), TIMED, TIMED, "error"],
  ["an optional old object has an escaped name", ifOld(timed, "has(oldSelf.a__dash__b)"), TIMED, TIMED, "error"],
  [
    "an optional old object is compared whole",
    ifOld(timed, "self == oldSelf.value()"),
    { "a-b": "c" },
    { "a-b": "c" },
    "nothing",
  ],
  [
    "an optional in a list is selected from",
    ruled(object({ o: timed }), "[self.?o][0].t.hasValue()"),
    undefined,
    { o: TIMED },
    "error",
  ],
  ["a set is added to an empty list", ruled(set(text), "[] + self == ['b', 'a']"), undefined, ["a", "b"], "nothing"],
  [
    "a rule stands below a value without a type",
    { ...ANY, properties: { a: never } },
    undefined,
    { a: "a" },
    "nothing",
  ],
  ["a rule stands on a field that no rule can name", object({ "a b": never }), undefined, { "a b": "a" }, "error"],
  ["a sum stands on the left", ruled(text, "quantity(self).add(1) in [quantity('2')]"), undefined, "1", "nothing"],
  ["a sum stands on the right", ruled(text, "quantity('2') in [quantity(self).add(1)]"), undefined, "1", "error"],
];

export const UPDATES = ROWS.map(([name, schema, old, value, gives]) => ({ name, schema, old, value, gives }));
