// Small random schemas, small edits to them, and values near their limits. `pick` makes every choice.
const NAMES = ["a", "b", "c"];
const TEXTS = ["", "a", "ab", "abc", "b", "A1", "2001-01-01"];
const NUMBERS = [-1, 0, 1, 2, 3, 4, 6, 0.5, 1.5];
const PATTERNS = ["^a", "^ab?$", "^[a-c]*$", "b", "^(a|b)+$", "(?i)^a", "^.{0,2}$"];
const SCALARS = [...TEXTS, ...NUMBERS, true, false];
const COUNTS = [0, 1, 2, 3];
const FLAG = [true];
const PRESERVE = "x-kubernetes-preserve-unknown-fields";
const RULES = "x-kubernetes-validations";

const some = (pick, items) => items.filter(() => pick([true, false]));
const atLeastOne = (pick, items) => [...new Set([pick(items), ...some(pick, items)])];
const rule = (...texts) => texts.map((text) => [{ rule: text }]);

/** A schema without a type, as stands within anyOf. */
function condition(pick, schema, depth) {
  const names = Object.keys(schema.properties ?? {});
  const inner = () => condition(pick, schema, depth - 1);
  const field = () => {
    const name = pick(names);
    return { properties: { [name]: pick([{ not: {} }, condition(pick, schema.properties[name], 0)]) } };
  };
  const keyword = () => {
    const [name, choices] = pick(Object.entries(limitsFor(pick, schema)));
    return { [name]: pick(choices) };
  };
  return pick([
    keyword,
    ...(names.length > 0
      ? [field, () => ({ required: [pick(names)] }), () => ({ ...field(), required: [pick(names)] })]
      : []),
    ...(schema.items ? [() => ({ items: condition(pick, schema.items, 0) })] : []),
    ...(depth > 0 ? [() => ({ not: inner() }), () => ({ [pick(["anyOf", "oneOf"])]: [inner(), inner()] })] : []),
  ])();
}

function limitsFor(pick, { type }) {
  const whole = NUMBERS.filter(Number.isInteger);
  const ofText = { minLength: COUNTS, maxLength: COUNTS, pattern: PATTERNS };
  const ofNumbers = (bounds) => ({ minimum: bounds, maximum: bounds, multipleOf: [1, 2, 4] });
  return (
    {
      string: { ...ofText, enum: [atLeastOne(pick, TEXTS)], format: ["date"] },
      integer: { ...ofNumbers(whole), enum: [atLeastOne(pick, whole)] },
      number: ofNumbers(NUMBERS),
      boolean: { enum: [atLeastOne(pick, [true, false])] },
      array: { minItems: COUNTS, maxItems: COUNTS },
      object: { minProperties: COUNTS, maxProperties: COUNTS },
    }[type] ?? { ...ofText, ...ofNumbers(whole) }
  );
}

function keywordsFor(pick, schema) {
  const part = () => condition(pick, schema, 1);
  const names = Object.keys(schema.properties ?? {});
  const has = () => `has(self.${pick(names)})`;
  const ofType = {
    string: () => ({ default: TEXTS }),
    integer: () => ({
      default: COUNTS,
      [RULES]: rule("self > 0", "self > 0 || self == -1", "self > 0 && self < 3", "self < 3"),
    }),
    number: () => ({ exclusiveMinimum: FLAG, exclusiveMaximum: FLAG }),
    array: () => (schema.items.type === "string" ? { "x-kubernetes-list-type": ["set", "atomic"] } : {}),
    object: () => ({
      [PRESERVE]: FLAG,
      ...(names.length > 0 && { required: [some(pick, names)], [RULES]: rule(has(), `!${has()} || ${has()}`) }),
    }),
  }[schema.type];
  const junctors = { allOf: [[part()]], anyOf: [[part(), part()]], oneOf: [[part(), part()]], not: [part()] };
  return { nullable: FLAG, ...limitsFor(pick, schema), ...ofType?.(), ...junctors };
}

function withKeyword(pick, schema) {
  const [keyword, choices] = pick(Object.entries(keywordsFor(pick, schema)));
  return { ...schema, [keyword]: pick(choices) };
}

export function randomSchema(pick, depth) {
  const child = () => randomSchema(pick, depth - 1);
  const object = () => ({
    type: "object",
    properties: Object.fromEntries(atLeastOne(pick, NAMES).map((name) => [name, child()])),
  });
  const leaves = [
    ...["string", "string", "integer", "number", "boolean"].map((type) => () => ({ type })),
    () => ({ "x-kubernetes-int-or-string": true }),
    () => ({ [PRESERVE]: true }),
  ];
  const composites = [
    object,
    object,
    object,
    () => ({ type: "array", items: child() }),
    () => ({ type: "object", additionalProperties: child() }),
  ];
  const plain = pick(depth > 0 && pick([true, true, false]) ? composites : leaves)();
  return Array.from({ length: pick([0, 1, 1, 2]) }).reduce((schema) => withKeyword(pick, schema), plain);
}

/** One edit, somewhere in the schema. */
export function edited(pick, schema) {
  const without = (object, key) => Object.fromEntries(Object.entries(object).filter(([each]) => each !== key));
  const withField = (name, field) => ({ ...schema, properties: { ...schema.properties, [name]: field } });
  const names = Object.keys(schema.properties ?? {});
  const keywords = keywordsFor(pick, schema);
  const written = Object.keys(schema).filter((keyword) => keyword in keywords);
  const changes = written.flatMap((keyword) => [
    () => without(schema, keyword),
    () => ({ ...schema, [keyword]: pick(keywords[keyword]) }),
  ]);
  const children = ["items", "additionalProperties"].filter((keyword) => schema[keyword]);
  return pick([
    () => withKeyword(pick, schema),
    () => withKeyword(pick, schema),
    () => randomSchema(pick, 1),
    ...changes,
    ...children.map((keyword) => () => ({ ...schema, [keyword]: edited(pick, schema[keyword]) })),
    ...names.map((name) => () => withField(name, edited(pick, schema.properties[name]))),
    ...(names.length > 0
      ? [
          () => withField(pick(NAMES), randomSchema(pick, 0)),
          () => ({ ...schema, properties: without(schema.properties, pick(names)) }),
        ]
      : []),
  ])();
}

/** Of the right shape, and as often as not within the limits. */
export function randomValue(pick, schema) {
  const fields = (names, schemaOf) =>
    Object.fromEntries(names.map((name) => [name, randomValue(pick, schemaOf(name))]));
  if (schema.nullable && pick([true, false, false])) return null;
  if (schema.enum) return pick(schema.enum);
  if (schema.type === "array") return Array.from({ length: pick(COUNTS) }, () => randomValue(pick, schema.items));
  if (schema.type === "object") {
    const possible = schema.additionalProperties || schema[PRESERVE] ? NAMES : Object.keys(schema.properties);
    const names = [...(schema.required ?? []), ...some(pick, possible)];
    return fields(names, (name) => schema.properties?.[name] ?? schema.additionalProperties ?? { nullable: true });
  }
  const whole = NUMBERS.filter(Number.isInteger);
  if (schema["x-kubernetes-int-or-string"]) return pick([...TEXTS, ...whole]);
  const choices = { string: TEXTS, integer: whole, number: NUMBERS, boolean: [true, false] }[schema.type];
  return pick(choices ?? [...SCALARS, { a: 1 }, ["a"]]);
}
