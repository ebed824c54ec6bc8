// The ways of writing a type. Each form takes a builder and gives a node:
//   text    the type as it is written. See sources.ts for the placeholders in it
//   fields  for an object, its fields by name, each with `type` and `optional`
//   rules   the rules that are planted on the type itself
//   inner   the other nodes whose rules it reaches

const quoted = (words) => words.map((word) => `"${word}"`);
export const body = (fields) =>
  `{\n${Object.values(fields)
    .map(({ text }) => `${text};\n`)
    .join("")}}`;
const object = (text, fields, ...from) => ({ text, fields, rules: from.flatMap(({ rules = [] }) => rules) });
const around = (text, ...inner) => ({ text, inner });
const only = (fields, isKept) => Object.fromEntries(Object.entries(fields).filter(([name]) => isKept(name)));
const withOptional = (fields, optional) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, { ...field, optional }]));
const literal = (fields) => object(body(fields), fields);

/** A value of the type, for an initialiser. */
export const valueOf = (b, type) => b.declare((name) => `declare const ${name}: ${type.text};`, "value");

/** An object literal whose properties have tags. */
function initialised(b) {
  const [tagged, typed, plain, tag, type] = [b.key(), b.key(), b.key(), b.tag(), b.any()];
  const text = `{\n${tag.comment}${tagged}: "${tag.word}" as string${tag.narrow},\n${typed}: ${valueOf(b, type)},\n${plain}: 1,\n}`;
  return object(text, { [tagged]: { type: {} }, [typed]: { type }, [plain]: { type: {} } });
}

/** Two object types with a field of one name, each with a tag of its own. */
function overlapping(b, optional = b.chance(0.5)) {
  const key = b.key();
  const make = () => b.named({ ...b.fields(1), [key]: b.field(key, b.string(), optional) });
  return { key, first: make(), second: make() };
}

function discriminated(b) {
  const key = b.key();
  const shared = b.chance(0.5) ? b.key() : undefined;
  const members = b.words().map((word) => {
    const tag = { [key]: b.field(key, { text: `"${word}"` }, false) };
    const fields = { ...tag, ...b.fields(1), ...(shared && { [shared]: b.field(shared, b.string()) }) };
    return { ...(b.chance(0.5) ? b.named(fields) : literal(fields)), word };
  });
  return { key, members, text: `(${members.map(({ text }) => text).join(" | ")})` };
}

export const STRINGS = {
  string: () => ({ text: "string" }),
  taggedAlias(b) {
    const [tag, base] = [b.tag(), b.string()];
    return { text: b.declare((name) => `${tag.comment}export type ${name} = ${base.text}${tag.narrow};`) };
  },
  intersectedStrings: (b) => ({ text: `(${STRINGS.taggedAlias(b).text} & ${STRINGS.taggedAlias(b).text})` }),
  brandedString: (b) => ({ text: `(${b.string().text} & { readonly __brand?: never })` }),
  taggedParameter(b) {
    const tag = b.tag();
    const name = b.declare(
      (name) => `declare function ${name}(\n${tag.comment}it: string${tag.narrow}): void;`,
      "value",
    );
    return { text: `Parameters<typeof ${name}>[0]` };
  },
  excludedNumber: () => ({ text: "Exclude<IntOrString, number>" }),
};

export const LITERALS = {
  literals: (b) => ({ text: `(${quoted(b.words()).join(" | ")})` }),
  stringEnum(b) {
    const members = b.words().map((word) => `${word} = "${word}"`);
    return { text: b.enumValues(b.declare((name) => `export enum ${name} { ${members.join(", ")} }`, "value")) };
  },
  augmentedEnum(b) {
    const [first, ...others] = b.words().map((word) => `${word} = "${word}"`);
    const name = b.declare((name) => `export enum ${name} { ${first} }`, "value", "a");
    b.statement(`declare module "./a.js" { enum ${name} { ${others.join(", ")} } }`, "plugin");
    return { text: b.enumValues(name) };
  },
  constList: (b) => ({ text: `(typeof ${b.constant(`[${quoted(b.words())}] as const`)})[number]` }),
  spreadSet: (b) => ({ text: `(typeof ${b.constant(`[...new Set([${quoted(b.words())}] as const)]`)})[number]` }),
  constValues(b) {
    const name = b.constant(`{ ${b.words().map((word) => `${b.key()}: "${word}"`)} } as const`);
    const text = b.chance(0.5)
      ? `(typeof ${name})[keyof typeof ${name}]`
      : `(typeof ${b.constant(`Object.values(${name})`)})[number]`;
    return { text };
  },
  keyof: (b) => ({ text: `(keyof ${b.object().text})` }),
  excluded: (b) => ({ text: `Exclude<${b.literals().text} | "gone", "gone">` }),
  extracted: (b) => ({ text: `Extract<${b.literals().text} | 1, string>` }),
  template: (b) => ({ text: `\`\${${b.literals().text}}-x\`` }),
  uppercase: (b) => ({ text: `Uppercase<${LITERALS.literals(b).text}>` }),
  narrowedByTemplate: () => ({ text: '(`${number}Mi` & ("1Mi" | "2Gi" | "3Mi"))' }),
};

export const SCALARS = {
  keyword: (b) => ({ text: b.pick(["number", "boolean", "Int32", "IntOrString", "(string | number)", "true"]) }),
  unknown: () => ({ text: "unknown" }),
  numberLiterals: () => ({ text: "(2 | 1 | 5)" }),
  numericEnum: (b) => ({ text: b.declare((name) => `export enum ${name} { A = 1, B, C = B << 1 }`, "value") }),
  numberTemplate: () => ({ text: "`${number}Mi`" }),
  numberOrKeyword: (b) => ({ text: `(Int32 | ${LITERALS.literals(b).text})` }),
  numberOrName: (b) => ({ text: `(Int32 | ${STRINGS.taggedAlias(b).text})` }),
  stringOrKeyword: (b) => ({ text: `(${STRINGS.taggedAlias(b).text} | "auto")` }),
  nullable(b) {
    const type = b.any();
    return around(`(${type.text} | null)`, type);
  },
};

/** Makes forms of functions from one type's text to another's. */
const containers = (forms) =>
  Object.fromEntries(
    Object.entries(forms).map(([name, write]) => [
      name,
      (b) => {
        const type = b.any();
        return around(write(type.text, b), type);
      },
    ]),
  );

export const COLLECTIONS = {
  ...containers({
    array: (T, b) => b.pick([`${T}[]`, `(readonly ${T}[])`, `Array<${T}>`]),
    tuple: (T, b) => b.pick([`[${T}, ${T}]`, `[${T}, ...${T}[]]`, `[${T}, ${T}?]`, `[...[${T}], ...[${T}, ${T}]]`]),
    requiredTuple: (T) => `Required<[${T}, ${T}?]>`,
    partialTuple: (T) => `Partial<[${T}, ${T}]>`,
    mappedTuple: (T, b) => `${b.generic("{ [K in keyof T]: T[K][] }")}<[${T}, ${T}]>`,
    parameters: (T) => `Parameters<(first: ${T}, second: ${T}) => void>`,
    extendsArray: (T, b) => b.declare((name) => `export interface ${name} extends Array<${T}> {}`),
    record: (T) => `Record<string, ${T}>`,
    indexSignature: (T) => `{ [key: string]: ${T} }`,
    symbolSignature: (T) => `{ [key: string]: ${T}; [key: symbol]: boolean }`,
    templateSignature: (T) => `{ [key: ‹\`x-\${string}\`›]: ${T} }`,
    extendsRecord: (T, b) => b.declare((name) => `export interface ${name} extends Record<string, ${T}> {}`),
    mappedSignature: (T, b) => `${b.pick(["Partial", "Readonly", "Required"])}<{ [key: string]: ${T} }>`,
  }),
  numberSignature: () => ({ text: "{ [key: string]: string | number; [key: number]: number }" }),
  taggedKey: (b) => ({ text: `Record<‹${STRINGS.taggedAlias(b).text}›, number>` }),
  intersectedLists: (b) => ({ text: `(${b.string().text}[] & ${b.string().text}[])` }),
  intersectedMaps: (b) => ({ text: `(Record<string, ${b.string().text}> & Record<string, ${b.string().text}>)` }),
};

export const OBJECTS = {
  typeLiteral: (b) => literal(b.fields()),
  interface: (b) => b.named(b.fields()),
  extends(b) {
    const [base, own] = [b.named(b.fields()), b.fields(1)];
    const name = b.declare((name) => `export interface ${name} extends ${base.text} ${body(own)}`);
    return object(name, { ...base.fields, ...own }, base);
  },
  override(b) {
    const key = b.key();
    const base = b.named({ ...b.fields(1), [key]: { text: `${key}?: string`, type: {} } });
    const own = { [key]: b.field(key, b.chance(0.5) ? b.string() : b.literals()) };
    const name = b.declare((name) => `export interface ${name} extends ${base.text} ${body(own)}`);
    return object(name, { ...base.fields, ...own }, base);
  },
  generic(b) {
    const [key, type, own] = [b.key(), b.any(), b.fields(1)];
    const name = b.declare(
      (name) => `export interface ${name}<T> ${body({ ...own, [key]: { text: `${key}: T` } })}`,
      "generic",
    );
    return object(`${name}<${type.text}>`, { ...own, [key]: { type } });
  },
  class(b) {
    const [key, type, own] = [b.key(), b.any(), b.fields(1)];
    const [tagged, tag] = [b.key(), b.tag()];
    const fields = {
      ...own,
      [key]: { text: `${key} = ${valueOf(b, type)}`, type },
      [tagged]: { text: `${tag.comment}${tagged} = "${tag.word}" as string${tag.narrow}`, type: {} },
    };
    return object(
      b.declare((name) => `export class ${name} ${body(fields)}`, "value"),
      fields,
    );
  },
  mixin(b) {
    const [base, own] = [OBJECTS.class(b), b.fields(1)];
    const mix = b.declare(
      (name) =>
        `export function ${name}<Base extends new (...args: any[]) => object>(base: Base) {\nreturn class extends base ${body(own)};\n}`,
      "value",
    );
    const text = b.chance(0.5)
      ? b.declare((name) => `export class ${name} extends ${mix}(${base.text}) {}`, "value")
      : `InstanceType<typeof ${b.constant(`${mix}(${base.text})`)}>`;
    return object(text, { ...base.fields, ...own });
  },
  mergedInterface(b) {
    const [first, second] = [b.fields(1), b.fields(1)];
    const name = b.declare(
      (name) => `export interface ${name} ${body(first)}\nexport interface ${name} ${body(second)}`,
    );
    return object(name, { ...first, ...second });
  },
  mergedNamespace(b) {
    const [key, first, second, hidden] = [b.key(), b.fields(1), b.fields(1), b.key()];
    const inner = `Inner${key}`;
    const name = b.declare(
      (name) => `interface ${inner} { ${hidden}: boolean }
export namespace ${name} { export interface ${inner} ${body(first)} }
export namespace ${name} { export interface ${inner} ${body(second)} }
export namespace ${name} { export interface Outer { ${key}: ${inner} } }`,
      "namespace",
    );
    return object(`${name}.Outer`, { [key]: { type: object("", { ...first, ...second }) } });
  },
  augmentedInterface(b) {
    const [first, second] = [b.fields(1), b.fields(1)];
    const name = b.declare((name) => `export interface ${name} ${body(first)}`, "type", "a");
    b.statement(`declare module "./a.js" { interface ${name} ${body(second)} }`, "plugin");
    return object(name, { ...first, ...second });
  },
  global(b) {
    const [name, first, second] = [b.globalName(), b.fields(1), b.fields(1)];
    b.statement(`declare global { interface ${name} ${body(first)} }`, "plugin");
    b.statement(`declare global { interface ${name} ${body(second)} }`, "kind");
    return object(name, { ...first, ...second });
  },
  this(b) {
    const [first, second, type] = [b.key(), b.key(), b.any()];
    return b.named({ [first]: b.field(first, type, false), [second]: { text: `${second}: this["${first}"]`, type } });
  },
  intersection(b) {
    const [first, second] = [b.object(), b.named(b.fields())];
    return object(`(${first.text} & ${second.text})`, { ...first.fields, ...second.fields }, first, second);
  },
  overlappingIntersection(b) {
    const { first, second } = overlapping(b);
    return object(`(${first.text} & ${second.text})`, { ...first.fields, ...second.fields }, first, second);
  },
  nestedIntersection(b) {
    const [key, first, second] = [b.key(), b.named(b.fields(1)), b.named(b.fields(1))];
    const text = `({ ${key}?: ${first.text} } & { ${key}: ${second.text} })`;
    return object(text, { [key]: { type: around("", first, second) } });
  },
  narrowingIntersection(b) {
    const [key, words] = [b.key(), quoted(b.words())];
    return object(
      `({ ${key}: ${[...words, '"gone"'].join(" | ")} } & { ${key}?: ${words.toReversed().join(" | ")} | "lost" })`,
      { [key]: { type: {} } },
    );
  },
  unionToIntersection(b) {
    const { first, second } = overlapping(b);
    const all = b.generic(
      "(T extends unknown ? (each: T) => void : never) extends (each: infer I) => void ? I : never",
    );
    return object(`${all}<${first.text} | ${second.text}>`, { ...first.fields, ...second.fields }, first, second);
  },
  pick(b) {
    const from = b.object();
    const key = b.pick(Object.keys(from.fields));
    return object(
      `Pick<${from.text}, "${key}">`,
      only(from.fields, (name) => name === key),
      from,
    );
  },
  omit(b) {
    const [from, key] = [b.object(), b.key()];
    return object(`Omit<${from.text} & { ${key}: number }, "${key}">`, from.fields, from);
  },
  pickOverUnion(b) {
    const { key, first, second } = overlapping(b);
    return object(
      `Pick<${first.text} | ${second.text}, "${key}">`,
      only(first.fields, (name) => name === key),
      first,
      second,
    );
  },
  partial(b) {
    const from = b.object();
    return object(`Partial<${from.text}>`, withOptional(from.fields, true), from);
  },
  required(b) {
    const from = b.object();
    return object(`Required<${from.text}>`, withOptional(from.fields, false), from);
  },
  homomorphic(b) {
    const from = b.object();
    return object(
      `${b.chance(0.5) ? "Readonly" : b.generic("{ [K in keyof T]: T[K] } & {}")}<${from.text}>`,
      from.fields,
      from,
    );
  },
  deepPartial(b) {
    const from = b.object();
    const deep = b.declare(
      (name) =>
        `export type ${name}<T> = T extends string | number | boolean ? T : T extends object ? { [K in keyof T]?: ${name}<T[K]> } : T;`,
      "generic",
    );
    return object(`${deep}<${from.text}>`, withOptional(from.fields, true), from);
  },
  mappedValues(b) {
    const from = b.object();
    return object(`${b.generic("{ [K in keyof T]: T[K][] }")}<${from.text}>`, from.fields, from);
  },
  remappedKeys(b) {
    const from = b.object();
    const fields = Object.fromEntries(Object.entries(from.fields).map(([name, field]) => [`${name}x`, field]));
    return object(`${b.generic("{ [K in keyof T as `${K & string}x`]: T[K] }")}<${from.text}>`, fields, from);
  },
  taggedMappedMember(b) {
    const [keys, tag] = [[b.key(), b.key()], b.tag()];
    const text = `{\n${tag.comment}[K in ${quoted(keys).join(" | ")}]: string${tag.narrow} }`;
    return object(text, Object.fromEntries(keys.map((key) => [key, { type: {} }])));
  },
  recordOfKeys(b) {
    const [keys, type] = [[b.key(), b.key()], b.any()];
    return object(
      `Record<${quoted(keys).join(" | ")}, ${type.text}>`,
      Object.fromEntries(keys.map((key) => [key, { type }])),
    );
  },
  typeofConstant(b) {
    const value = initialised(b);
    return object(`(typeof ${b.constant(value.text)})`, value.fields);
  },
  spread(b) {
    const [first, second] = [b.named(b.fields()), initialised(b)];
    const name = b.constant(`{ ...${valueOf(b, first)}, ...${b.constant(second.text)} }`);
    return object(`(typeof ${name})`, { ...first.fields, ...second.fields }, first);
  },
  inferredReturn(b) {
    const value = initialised(b);
    const name = b.declare((name) => `export async function ${name}() {\nreturn ${value.text};\n}`, "value");
    return object(`Awaited<ReturnType<typeof ${name}>>`, value.fields);
  },
  extractedMember(b) {
    const { key, members, text } = discriminated(b);
    const member = b.pick(members);
    return object(`Extract<${text}, { ${key}: "${member.word}" }>`, member.fields, member);
  },
};

export const UNIONS = {
  discriminatedUnion(b) {
    const { members, text } = discriminated(b);
    return around(text, ...members);
  },
  exclusiveUnion(b) {
    const [x, y] = [b.key(), b.key()];
    const member = (own, other) =>
      literal({ [own]: b.field(own, b.any(), false), [other]: { text: `${other}?: never`, type: {} } });
    const members = [member(x, y), member(y, x)];
    return around(`(${members.map(({ text }) => text).join(" | ")})`, ...members);
  },
  plainUnion(b) {
    const members = [literal(b.fields(1)), literal(b.fields(1))];
    return around(`(${members.map(({ text }) => text).join(" | ")})`, ...members);
  },
  intersectedUnion(b) {
    const [union, common] = [UNIONS.discriminatedUnion(b), b.named(b.fields(1))];
    return around(`(${union.text} & ${common.text})`, union, common);
  },
  distributedUnion(b) {
    const union = UNIONS.discriminatedUnion(b);
    return around(`${b.generic("T extends unknown ? { [K in keyof T]: T[K] } : never")}<${union.text}>`, union);
  },
};
