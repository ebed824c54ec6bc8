// Random CRDs that the API server accepts, with hostile descriptions, names and numbers.
import fc from "fast-check";
import { AWKWARD_STRINGS } from "./awkward-strings.js";

/** Text that would end a comment or a string, start a tag, or be dropped from a description. */
const HOSTILE = [
  ...String.raw`*/ *\/ *\\/ /* /** // \ \u0041 " ' ${"`"} ${"${x}"} @ @ignore @minimum @deprecated @ts-nocheck @see +optional
    +kubebuilder:skip TODO --- ${"```"} ~~~ {@link X} { } [ ] , : ../ * prettier-ignore`.split(/\s+/),
  ...["*/ export const injected = 1; /*", '"; export const injected = "', " ", "  ", "\n", "\n", "\n\n", "\t", "\r"],
  ...["\u2028", "\u202e", "\0", "é", "😀", "word", "Record is a thing.", "Resource defines it.", "MyType holds it."],
];

const hostileText = fc.array(fc.constantFrom(...HOSTILE), { minLength: 1, maxLength: 7 }).map((all) => all.join(""));
const text = fc.oneof(hostileText, hostileText, fc.constantFrom(...AWKWARD_STRINGS), fc.constantFrom("a", "b"));
const printable = text.map((each) => `x${each.replace(/[^ -~]/g, "")}`.slice(0, 200));

const NAMES =
  `name name items spec status metadata kind __proto__ constructor toString class new get readonly default 0 1e3
  -1 a-b a.b $ _ record resource condition labelSelector int32 time date array map string ../x`.split(/\s+/);
const fieldName = fc.oneof(fc.constantFrom(...NAMES), fc.constantFrom(...NAMES), text);

const integer = fc.oneof(
  fc.integer({ min: -3, max: 9 }),
  fc.constantFrom(2 ** 31, 2 ** 53 - 1, 2n ** 53n + 1n, 2n ** 63n - 1n, -(2n ** 63n)),
);
const number = fc.oneof(integer, fc.constantFrom(0.5, -0.1, 1e-7, 1e21, 1.5e300, 2 ** 64, 5e-324));
const size = fc.oneof(fc.integer({ min: 0, max: 4 }), fc.constant(2n ** 63n - 1n));
const pattern = fc.constantFrom("^a*/b$", String.raw`a*\/`, '"a"', "'", " a ", "{a", "a @ignore b", "a\nb", "`");

const json = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 2 }, fc.boolean(), number, text, tie("list"), tie("map")),
  list: fc.array(fc.oneof(fc.constant(null), tie("value")), { maxLength: 3 }),
  map: entriesOf(fc.oneof(fc.constant(null), tie("value"))),
})).value;

function entriesOf(value, minLength = 0) {
  return fc.array(fc.tuple(fieldName, value), { minLength, maxLength: 4 }).map(Object.fromEntries);
}

/** A map with all of `always`, and with each of `sometimes` one time in `odds`. */
function withSome(always, sometimes, odds = 4) {
  const rarely = (value) => fc.oneof({ arbitrary: fc.constant(undefined), weight: odds - 1 }, value);
  const members = Object.entries(sometimes).map(([key, value]) => [key, rarely(value)]);
  return fc
    .record({ ...Object.fromEntries(members), ...always })
    .map((map) => Object.fromEntries(Object.entries(map).filter(([, value]) => value !== undefined)));
}

const is = fc.constant;
const listOf = (item) => fc.array(item, { minLength: 1, maxLength: 3 });

/** A constant, since any other rule costs too much inside lists that have no bound. */
const rule = withSome(
  {
    rule: fc.oneof(
      fc.constantFrom("true", "true\n  // a\n"),
      printable.map((remark) => `true // ${remark}`),
    ),
  },
  { message: printable, reason: is("FieldValueForbidden") },
  2,
).map((each) => (each.rule.includes("\n") ? { message: "m", ...each } : each));

const PROSE = { description: text, title: text, example: json };
const RULES = { "x-kubernetes-validations": listOf(rule) };
const FORMAT = fc.constantFrom("int32", "int64", "date-time", "byte", "double", "a b");

/** The server takes any of these on any type. */
const ODD = {
  format: FORMAT,
  minimum: number,
  maxLength: size,
  minItems: size,
  exclusiveMaximum: is(true),
  pattern,
  enum: listOf(fc.oneof(json, is(null))),
  externalDocs: withSome({}, { url: fc.constantFrom("https://example.com/a,b", "no url"), description: text }, 2),
  not: is({ maxLength: 0 }),
};

function node(always, sometimes) {
  const usual = withSome(always, { ...PROSE, nullable: is(true), ...sometimes }, 3);
  return fc.tuple(withSome({}, ODD, 20), usual).map(([odd, rest]) => ({ ...odd, ...rest }));
}

const enumsOf = (value) => ({
  enum: listOf(fc.oneof(value, value, value, is(null))),
  allOf: fc.oneof(
    listOf(value).map((values) => [{ enum: values }]),
    listOf(fc.record({ pattern })),
  ),
});

const BOUNDS = { minimum: number, maximum: number, exclusiveMinimum: is(true), multipleOf: fc.constantFrom(2, 0.5) };
const INT_OR_STRING = { "x-kubernetes-int-or-string": is(true) };
const PRESERVE = { "x-kubernetes-preserve-unknown-fields": is(true) };
const STANDARD_ANY_OF = is([{ type: "integer" }, { type: "string" }]);

/** A default must be valid, so these have nothing that could refuse it. */
const defaulted = fc.oneof(
  withSome({ type: is("string"), default: text }, PROSE),
  withSome({ type: is("integer"), default: integer }, PROSE),
  withSome({ ...INT_OR_STRING, anyOf: STANDARD_ANY_OF, default: fc.oneof(integer, text) }, PROSE),
  withSome({ ...PRESERVE, default: json }, PROSE),
  withSome({ type: is("array"), items: is({ type: "string" }), default: listOf(text) }, PROSE),
  withSome({ type: is("object"), additionalProperties: is({ type: "string" }), default: entriesOf(text) }, PROSE),
);

const leaf = fc.oneof(
  defaulted,
  node({ type: is("string") }, { minLength: size, maxLength: size, pattern, format: FORMAT, ...enumsOf(text) }),
  node({ type: is("integer") }, { ...BOUNDS, format: FORMAT, ...enumsOf(integer) }),
  node({ type: is("number") }, { ...BOUNDS, format: FORMAT, ...enumsOf(number) }),
  node({ type: is("boolean") }, { enum: listOf(fc.boolean()), ...RULES }),
  node(INT_OR_STRING, { anyOf: STANDARD_ANY_OF, pattern, maximum: integer, enum: listOf(fc.oneof(integer, text)) }),
  node(PRESERVE, { type: fc.constantFrom("object", "string") }),
  node({ type: is("object") }, { minProperties: size, ...RULES }),
  node({ type: is("object"), additionalProperties: fc.boolean() }, { minProperties: size }),
  withSome({ type: is("object"), ...PRESERVE, "x-kubernetes-embedded-resource": is(true) }, PROSE),
);

function objectOf(properties) {
  const sometimes = {
    ...RULES,
    ...PRESERVE,
    required: fc.uniqueArray(fc.constantFrom(...NAMES), { maxLength: 12 }),
    minProperties: size,
    maxProperties: size,
    "x-kubernetes-map-type": fc.constantFrom("atomic", "granular"),
  };
  return fc.oneof(
    { arbitrary: node({ type: is("object"), properties }, sometimes), weight: 6 },
    // Beneath these two the server may fail to give CEL a type, and then refuses any rule.
    node({ type: is("object"), properties: entriesOf(defaulted, 1), additionalProperties: is(true) }, {}),
    node({ ...PRESERVE, properties: entriesOf(defaulted, 1) }, { minProperties: size }),
  );
}

const listWith = (items) =>
  node({ type: is("array"), items }, { maxItems: size, "x-kubernetes-list-type": is("atomic") });

/** One shape in three places that each say something else about it. */
function repeated(shape) {
  const variant = withSome({}, { description: text, minProperties: size, nullable: is(true) }, 2);
  return fc.tuple(shape, variant, variant, variant).map(([same, ...variants]) => {
    const [a, b, items] = variants.map((own) => ("default" in same ? same : { ...same, ...own }));
    return { type: "object", properties: { a, b, list: { type: "array", items } } };
  });
}

const { schema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    leaf,
    leaf,
    objectOf(entriesOf(tie("schema"), 1)),
    repeated(tie("schema")),
    listWith(tie("schema")),
    node({ type: is("object"), additionalProperties: tie("schema") }, { maxProperties: size }),
  ),
}));

const rootFields = withSome(
  { spec: objectOf(entriesOf(schema, 2)) },
  {
    items: listWith(schema),
    status: objectOf(entriesOf(schema, 1)),
    kind: withSome({ type: is("string") }, { description: text, maxLength: size }, 2),
    metadata: is({ type: "object", properties: { name: { type: "string", pattern: "^a*/" } } }),
  },
);

const root = withSome(
  { type: is("object"), properties: rootFields },
  { description: text, ...RULES, required: fc.subarray(["kind", "metadata", "spec"]) },
  2,
);

const column = withSome(
  { name: printable, type: is("string"), jsonPath: is('.a[?(@.b=="*/")].c') },
  { description: text, priority: is(1), format: is("date") },
);

const version = withSome(
  { schema: fc.record({ openAPIV3Schema: root }) },
  { deprecationWarning: printable, additionalPrinterColumns: listOf(column), subresources: is({ status: {} }) },
).map((each) => (each.deprecationWarning ? { ...each, deprecated: true } : each));

const KINDS = "Widget WidgetList Record Resource Condition Date Shared class Wid-get X Spec Int32".split(" ");

export const randomCrd = fc
  .record({
    kind: fc.constantFrom(...KINDS),
    scope: fc.constantFrom("Cluster", "Namespaced"),
    names: withSome({}, { singular: is("thing"), listKind: is("Things"), shortNames: is(["true", "th"]) }),
    metadata: withSome({}, { labels: is({ "example.com/a": "" }), annotations: fc.record({ a: text, b: text }) }),
    versions: fc.array(version, { minLength: 1, maxLength: 2 }),
    hasTwin: fc.boolean(),
  })
  .map(({ kind, scope, names, metadata, versions, hasTwin }) => ({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { ...metadata, name: "things.example.com" },
    spec: {
      group: "example.com",
      scope,
      names: { ...names, kind, plural: "things" },
      versions: [...versions, ...(hasTwin ? versions.slice(0, 1) : [])].map((each, index) => ({
        ...each,
        name: `v${index + 1}`,
        served: index !== 1,
        storage: index === 0,
      })),
    },
  }));
