// Writes a random type out as files: once as a user would, and again for tsc.
//
// tsc knows nothing of tags, so its copy has each `@pattern WORD` as a template literal type. It then says exactly
// which values the tags let through, wherever the type takes them. The placeholders in a type's text are:
//   ⟦WORD⟧  the place of that template
//   «Enum»  an enum, whose values tsc's copy must take as plain strings
//   ‹Key›   the type of a map's keys, which is `string` once crdgen has said that it cannot check them
//   §       what keeps the global names of the copies apart

const KINDS = {
  interface: (base, spec) => `export interface Kite extends ${base} ${spec}`,
  intersection: (base, spec) => `export type Kite = ${base} & ${spec};`,
  mapped: (base, spec) =>
    `type Simplify<T> = { [K in keyof T]: T[K] };\nexport type Kite = Simplify<${base} & ${spec}>;`,
  conditional: (base, spec) => `export type Kite = "yes" extends string ? ${base} & ${spec} : never;`,
  returned: (base, spec) =>
    `declare function read(): Promise<${base} & ${spec}>;\nexport type Kite = Awaited<ReturnType<typeof read>>;`,
  indexed: (base, spec) => `interface Kinds { kite: ${base} & ${spec} }\nexport type Kite = Kinds[keyof Kinds];`,
};

export const KIND_FORMS = Object.keys(KINDS);

export const groupOf = ({ seed }) => `s${seed}.example.com`;
export const kindPath = ({ seed }) => `api/s${seed}/v1/kind.ts`;

function pathOf(type, file) {
  const isInput = file === "kind" || file === "neighbour" || !type.isInLibrary;
  return `${isInput ? "api" : "lib"}/s${type.seed}/v1/${file}.ts`;
}

function withImports(type, file, text) {
  const specifier = (other) => {
    const [from, to] = [pathOf(type, file), pathOf(type, other)].map((path) => path.replace(/\w+\.ts$/, ""));
    return `${from === to ? "./" : `../../../${to}`}${other}.js`;
  };
  const mentions = (name) => new RegExp(`(?<!(interface|enum) )\\b${name}\\b`).test(text);
  const builtIn = ["Int32", "IntOrString", "Resource"].filter(mentions);
  const imports = [
    ...(builtIn.length > 0 ? [`import type { ${builtIn.join(", ")} } from "crdgen";`] : []),
    ...type.statements
      .filter((each) => each.name && each.file !== file && mentions(each.name))
      .map(
        ({ name, sort, file: other }) =>
          `import ${sort === "value" ? "" : "type "}{ ${name} } from "${specifier(other)}";`,
      ),
    ...(file === "kind" && type.statements.some((each) => each.file === "plugin")
      ? [`import "${specifier("plugin")}";`]
      : []),
    ...(file === "plugin" ? ["export {};"] : []),
  ];
  return [...imports, text].join("\n");
}

function filesOf(type, fillIn) {
  const kind = KINDS[type.kindForm](`Resource<"${groupOf(type)}/v1", "Kite">`, `{ spec: { value: ${type.text} } }`);
  const statements = [...type.statements, { file: "kind", text: kind }];
  return Object.fromEntries(
    [...new Set(statements.map(({ file }) => file))].map((file) => {
      const text = statements
        .filter((each) => each.file === file)
        .map((each) => each.text)
        .join("\n");
      return [pathOf(type, file), withImports(type, file, fillIn(text))];
    }),
  );
}

export function userFiles(type) {
  return filesOf(type, (text) => text.replace(/⟦.*?⟧|[«»‹›§]/g, ""));
}

/** The copy for tsc in which these tags hold. `copy` names its folder. */
export function tscFiles(type, copy, tags, takesAnyKey = false) {
  const files = filesOf(type, (text) =>
    text
      .replace(/⟦(.*?)⟧/g, (_, word) => (tags.includes(word) ? ` & \`\${string}${word}\${string}\`` : ""))
      .replace(/«(.*?)»/g, (_, name) => `\`\${${name}}\``)
      .replace(/‹(.*?)›/g, (_, key) => (takesAnyKey ? "string" : key))
      .replaceAll("§", copy),
  );
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`/${copy}/${path}`, text]));
}

/** Another kind, which makes the checker meet the type's declarations in another order. */
export function neighbourFiles(type) {
  const names = type.statements.filter(({ sort }) => sort === "type").map(({ name }) => name);
  const fields = names.toReversed().map((name) => `of${name}: [${name}] extends [never] ? string : number;`);
  const text = `export interface Aardvark extends Resource<"${groupOf(type)}/v1", "Aardvark"> { spec: {\n${fields.join("\n")}\n} }`;

  return { [pathOf(type, "neighbour")]: withImports(type, "neighbour", text) };
}
