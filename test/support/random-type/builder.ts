// Builds one random type from a seed, with the declarations that it needs.
import { dice } from "../dice.js";
import { body, COLLECTIONS, LITERALS, OBJECTS, SCALARS, STRINGS, UNIONS } from "./forms.js";
import { KIND_FORMS } from "./sources.js";
import { WRAPPERS } from "./wrappers.js";

const WORDS = ["red", "Green", "blue", "on", "amber", "Zinc"];
const FILES = ["kind", "a", "b"];

/** The forms that hold no other type, for where the type may go no deeper. */
const LEAVES = {
  STRINGS: ["string", "taggedAlias"],
  LITERALS: ["literals", "stringEnum", "constList"],
  SCALARS: ["keyword", "numberLiterals"],
  OBJECTS: ["typeLiteral", "interface"],
};
const TABLES = { STRINGS, LITERALS, SCALARS, COLLECTIONS, OBJECTS, UNIONS };

export const FORM_NAMES = [...Object.values(TABLES), WRAPPERS].flatMap(Object.keys);

const reachedRules = ({ rules = [], fields = {}, inner = [] }) => [
  ...rules,
  ...[...Object.values(fields).map(({ type }) => type), ...inner].flatMap(reachedRules),
];

export function randomType(seed) {
  const random = dice(seed);
  // The first numbers of neighbouring seeds are alike.
  for (let skipped = 0; skipped < 8; skipped++) random.chance(0);
  const [statements, forms, tags, keys] = [[], new Set(), [], []];
  let count = 0;
  let depth = 1 + random.below(3);

  function build(sort) {
    const name = random.pick(depth > 0 ? Object.keys(TABLES[sort]) : LEAVES[sort]);
    const wrapper = depth > 0 && random.chance(0.3) ? random.pick(Object.keys(WRAPPERS)) : undefined;
    forms.add(name);
    depth--;
    const node = TABLES[sort][name](b);
    depth++;
    if (!wrapper) return node;
    forms.add(wrapper);
    return { ...node, text: WRAPPERS[wrapper](node.text, b) };
  }

  const b = {
    ...random,
    key: () => keys[keys.push(`f${count++}`) - 1],
    words: () =>
      WORDS.map((word) => [random.below(100), word])
        .sort(([x], [y]) => x - y)
        .slice(0, 2 + random.below(2))
        .map(([, word]) => word),
    globalName: () => `Global${seed}_${count++}§`,
    enumValues: (name) => `«${name}»`,

    statement: (text, file) => statements.push({ text, file }),
    /** `sort` is "type" for a name that can stand alone as a type. */
    declare(write, sort = "type", file = random.pick(FILES)) {
      const name = `N${count++}`;
      statements.push({ name, sort, file, text: write(name).replace(/^declare /, "export declare ") });
      return name;
    },
    constant: (value) => b.declare((name) => `export const ${name} = ${value};`, "value"),
    generic: (type) => b.declare((name) => `export type ${name}<T> = ${type};`, "generic"),

    /** A pattern that asks for a word. `narrow` follows the type that it is for. */
    tag() {
      const word = `t${count++}_`;
      tags.push(word);
      const comment = random.chance(0.8)
        ? `/** @pattern ${word} */\n`
        : `// +kubebuilder:validation:Pattern=\`${word}\`\n`;
      return { word, comment, narrow: `⟦${word}⟧` };
    },
    field(name, type, optional = random.chance(0.4)) {
      const tag = type.isString && random.chance(0.5) ? b.tag() : { comment: "", narrow: "" };
      return { text: `${tag.comment}${name}${optional ? "?" : ""}: ${type.text}${tag.narrow}`, type, optional };
    },
    fields: (size = 1 + random.below(2)) =>
      Object.fromEntries(Array.from({ length: size }, b.key).map((name) => [name, b.field(name, b.any())])),
    named(fields) {
      const rules = random.chance(0.2) ? [`r${count++}_`] : [];
      const comment = rules.map((word) => `/** @rule { rule: "true", message: ${word} } */\n`).join("");
      return { text: b.declare((name) => `${comment}export interface ${name} ${body(fields)}`), fields, rules };
    },

    string: () => (depth < -1 ? { text: "string", isString: true } : { ...build("STRINGS"), isString: true }),
    literals: () => build("LITERALS"),
    object: () => build("OBJECTS"),
    any() {
      const sorts = ["STRINGS", "STRINGS", "LITERALS", "SCALARS"];
      const sort = random.pick(
        depth > 0 ? [...sorts, "COLLECTIONS", "COLLECTIONS", "UNIONS", ...Array(5).fill("OBJECTS")] : sorts,
      );
      return sort === "STRINGS" ? b.string() : build(sort);
    },
  };

  const type = b.any();
  return {
    seed,
    text: type.text,
    statements,
    forms: [...forms],
    keys,
    tags,
    rules: [...new Set(reachedRules(type))],
    isInLibrary: random.chance(0.3),
    kindForm: random.chance(0.4) ? "interface" : random.pick(KIND_FORMS),
  };
}
