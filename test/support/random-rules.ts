// Schemas that differ in their rules, and in what those rules read. `pick` makes every choice.
const RULES = "x-kubernetes-validations";
const TEXTS = ["", "a", "b", "ab"];
const DURATIONS = ["90s", "2m", "120s", "10m"];
const NUMBERS = [-1, 0, 1, 2, 3];

const sometimes = (pick) => pick([true, false, false]);
const object = (properties) => ({ type: "object", properties });

function oldFields(pick) {
  const maybe = (schema, ...choices) => ({ ...schema, ...pick([{}, {}, { nullable: true }, ...choices]) });
  const ruled = (rule) => ({ [RULES]: [{ rule }] });
  const text = () =>
    maybe({ type: "string" }, { enum: ["a", "b"] }, { minLength: 1 }, { pattern: "^a" }, ruled("self != 'b'"));
  const whole = () =>
    maybe({ type: "integer" }, { minimum: 1 }, { minimum: 0, maximum: 1 }, { enum: [0, 2] }, ruled("self < 2"));
  const defaulted = (schema, value) => (sometimes(pick) ? { ...schema, default: value } : schema);
  const entry = () => ({ ...object({ s: defaulted(text(), "a"), n: whole() }), required: pick([[], ["s"], ["n"]]) });
  const list = (items) => maybe({ type: "array", items }, { minItems: 1 }, { maxItems: 1 });
  const duration = { type: "string", format: "duration" };
  return {
    ...{ s: defaulted(text(), "a"), t: text(), n: whole(), m: whole(), b: defaulted({ type: "boolean" }, false) },
    ...{ d: duration, e: duration, x: maybe({ type: "number" }, { minimum: 0.5 }, { maximum: -0.5 }) },
    ...{ o: maybe(entry()), l: list(entry()), w: list(text()), i: { "x-kubernetes-int-or-string": true } },
    k: maybe({ type: "object", additionalProperties: text() }, { maxProperties: 1 }),
  };
}

/** Only edits that are harmless without rules: new fields, wider types and enums, and formats that go. */
function newFields(pick, old) {
  const added = () => ({ type: "string", ...pick([{}, { default: "a" }]) });
  const withNew = (schema) => ({ ...schema, properties: { ...schema.properties, p: added() } });
  const wider = (name, edit) => (pick([true, ...Array(7).fill(false)]) ? { [name]: { ...old[name], ...edit } } : {});
  return {
    ...old,
    ...{ p: added(), q: { type: "string" }, o: withNew(old.o), l: { ...old.l, items: withNew(old.l.items) } },
    ...wider("s", { enum: undefined, minLength: undefined }),
    ...(sometimes(pick) && { ...wider("n", { type: "number" }), ...wider("m", { type: "number" }) }),
    ...pick([{}, {}, {}, { d: { type: "string" }, e: { type: "string" } }]),
  };
}

/** A test of a few fields. With `isNew` it may read those that only the new schema has. */
function atom(pick, isNew, isTransition) {
  const fresh = (...names) => (isNew ? names : []);
  const literal = () => `'${pick(TEXTS)}'`;
  const order = () => pick(["==", "!=", "<", "<=", ">", ">="]);
  const ofText = (text) =>
    pick([
      () => `${text} ${order()} ${literal()}`,
      () => `${text} in [${literal()}, ${literal()}]`,
      () => `size(${text}) ${order()} ${pick([0, 1, 2])}`,
      () => `${text}.${pick(["matches", "startsWith", "endsWith", "contains"])}('${pick(["^a", "a", "b", "b$"])}')`,
      () => `${text} == self.${pick(["s", "t"])}`,
    ])();
  const ofNumber = (number) => `${number} ${order()} ${pick([...NUMBERS, "self.m", "4 / self.m", "self.m % 2"])}`;
  const ofEntry = (entry) => {
    const name = pick(["s", ...fresh("p")]);
    const test = pick([ofText(`${entry}.${name}`), ofNumber(`${entry}.n`), ofText(`${entry}.?${name}.orValue('a')`)]);
    return pick([test, `has(${entry}.${name})`, `!has(${entry}.${name})`, `(!has(${entry}.${name}) || ${test})`]);
  };
  const has = () => `has(self.${pick(["s", "t", "n", "o", "l", ...fresh("p", "q", "q")])})`;
  const loop = (range, test) =>
    pick([
      `${range}.${pick(["all", "all", "exists", "exists_one"])}(v, ${test})`,
      `${range}.filter(v, ${test}).size() ${order()} ${pick([0, 1])}`,
    ]);
  const guarded = (name, test) => pick([test, `(!has(self.${name}) || ${test})`, `(has(self.${name}) && ${test})`]);
  const on = (names, test) => () => {
    const name = pick(names);
    return guarded(name, test(`self.${name}`, name));
  };
  const term = () => {
    const [name, read] = pick([["n"], ["m"], ["w", "size"], ["s", "size"], ["k", "size"]]);
    return pick([
      `${read ?? ""}(self.${name})`,
      `(has(self.${name}) ? ${read ?? ""}(self.${name}) : ${pick(NUMBERS)})`,
    ]);
  };
  const transitions = [
    on(["s", "n", "d", "o", "w", ...fresh("p", "q")], (field, name) => `${field} == oldSelf.${name}`),
    on(["n", "d"], (field, name) => `${field} >= oldSelf.${name}`),
    () => `${has()} == ${has().replace("self", "oldSelf")}`,
  ];
  return pick([
    has,
    has,
    on(["s", "t", ...fresh("p", "q")], ofText),
    on(["n"], ofNumber),
    () => `${term()} ${pick(["+", "-", "*"])} ${term()} ${order()} ${pick([...NUMBERS, term()])}`,
    on(["x"], (field) => `${field} ${order()} ${pick(["0.0", "1.0", "0.5", "-1.0"])}`),
    on(["b"], (field) => field),
    on(["i"], (field) => `${field} ${order()} ${pick([1, "'a'"])}`),
    on(["d"], (field) => `${field} ${order()} self.e`),
    on(["o"], ofEntry),
    on(["l"], (field) => pick([loop(field, ofEntry("v")), ofEntry(`${field}[${pick([0, 1])}]`)])),
    on(["l"], (field) => loop(field, `${field}.${pick(["all", "exists", "exists_one"])}(u, u.?s == v.?s)`)),
    on(["w"], (field) => pick([loop(field, ofText("v")), `${literal()} in ${field}`, `size(${field}) ${order()} 1`])),
    on(["k"], (field) => pick([loop(field, ofText(`${field}[v]`)), `'a' in ${field}`, ofText(`${field}.a`)])),
    () => loop(`[${has()}, ${has()}, ${has()}]`, pick(["v", "!v", "v == true"])),
    ...(isTransition ? [...transitions, ...transitions] : []),
  ])();
}

function formula(pick, atoms, depth) {
  const part = () => formula(pick, atoms, depth - 1);
  if (depth === 0) return pick(atoms);
  return pick([
    part,
    () => `!(${part()})`,
    () => `(${part()} || ${part()})`,
    () => `((${part()}) ${pick(["&&", "&&", "==", "!="])} (${part()}))`,
    () => `(${part()} ? ${part()} : ${pick(["true", part()])})`,
  ])();
}

/** An old schema, and then new ones. Their rules are made of a few tests, so that one often follows from another. */
export function randomRuledSchemas(pick) {
  const fields = oldFields(pick);
  const isTransition = sometimes(pick);
  const shared = Array.from({ length: pick([1, 2, 3]) }, () => atom(pick, false, isTransition));
  const oldRules = Array.from({ length: pick([0, 1, 1, 2]) }, () => formula(pick, shared, pick([0, 1, 2])));
  const edited = (text) => text.replace(pick([/ <=? /, / >=? /, / == /]), pick([" < ", " <= ", " > ", " >= ", " != "]));
  const swapped = (text) => text.replace(/\.(all|exists)\(/, () => `.${pick(["all", "exists"])}(`);
  const atoms = [...shared, ...oldRules.map((rule) => `(${rule})`), edited(pick(shared)), swapped(pick(shared))];
  const fresh = () => atom(pick, true, isTransition);
  const added = () => pick([fresh(), formula(pick, [...atoms, fresh(), fresh()], pick([0, 1, 2]))]);
  // Of a rule and its negation at most one is safe, so a wrong answer to any test shows in one of them.
  const withNegation = (rule) => [rule, `!(${rule})`].map((each) => pick([[each], [...oldRules, each]]));
  const newRules = [oldRules, ...Array.from({ length: 6 }, added).flatMap(withNegation)];

  const required = Object.keys(fields).filter(() => sometimes(pick));
  const choice = pick([{}, {}, {}, { [pick(["oneOf", "anyOf"])]: [{ required: ["s"] }, { required: ["t"] }] }]);
  const schema = (properties, rules) =>
    JSON.parse(
      JSON.stringify({ ...object(properties), required, ...choice, [RULES]: rules.map((rule) => ({ rule })) }),
    );
  return [schema(fields, oldRules), ...newRules.map((rules) => schema(newFields(pick, fields), rules))];
}

/** A value that passes the schema's keywords, and the rules of its scalars. */
export function randomSpec(pick, schema) {
  if (schema.nullable && sometimes(pick)) return null;
  if (schema.enum) return pick(schema.enum);
  const { type, properties, required = [], minimum = -9, maximum = 9 } = schema;
  const members = (names, schemaOf) =>
    Object.fromEntries(names.map((name) => [name, randomSpec(pick, schemaOf(name))]));
  const isSet = (name) => required.includes(name) || pick([true, true, false]);
  if (properties) return members(Object.keys(properties).filter(isSet), (name) => properties[name]);
  if (type === "object") {
    const names = ["a", "b"].filter(isSet).slice(0, schema.maxProperties);
    return members(names, () => schema.additionalProperties);
  }
  if (type === "array") {
    const length = Math.max(schema.minItems ?? 0, Math.min(pick([0, 1, 2, 3]), schema.maxItems ?? 3));
    return Array.from({ length }, () => randomSpec(pick, schema.items));
  }
  if (type === "boolean") return pick([true, false]);
  if (type === undefined) return pick([0, 1, 2, "a", "b"]);
  if (schema.format) return pick(DURATIONS);
  if (type === "string") return pick(schema.minLength || schema.pattern || schema[RULES] ? ["a", "ab"] : TEXTS);
  const numbers = type === "number" ? [...NUMBERS, 0.5, -0.5] : NUMBERS;
  return pick(numbers.filter((each) => each >= minimum && each <= (schema[RULES] ? 1 : maximum)));
}
