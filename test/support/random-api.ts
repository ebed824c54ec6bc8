// Random APIs of several versions, and their sources in any order.
import fc from "fast-check";

const VERSIONS = ["v1alpha1", "v1alpha2", "v1beta1", "v1", "v2"];
const WORDS = ["red", "Green", "blue", "on", "10", "9"];
const SHARED = ["Ref", "Pool", "Link"];

const literals = fc
  .shuffledSubarray(WORDS, { minLength: 2 })
  .map((words) => words.map((word) => `"${word}"`).join(" | "));
const shared = fc.constantFrom(...SHARED);
const comment = (...choices) => fc.constantFrom("", ...choices);
const typed = (type, comments) => fc.record({ type, comment: comments });

const leaf = fc.oneof(
  typed(
    fc.constantFrom("string", "Name"),
    comment("/** Text. @maxLength 20 */", "// +kubebuilder:validation:Pattern=`^a`", "/** @default a */"),
  ),
  typed(fc.constant("Int32"), comment("/** @minimum 1 */", "// +required")),
  typed(literals, comment("/** A choice. */")),
  typed(
    literals.map((union) => `Exclude<${union} | "x", "x">`),
    comment(),
  ),
  typed(
    literals.map((union) => `Record<${union}, Name>`),
    comment(),
  ),
  typed(
    literals.map((union) => `\`\${${union}}!\``),
    comment(),
  ),
);

const composite = fc.oneof(
  typed(shared, comment("/** @mapType atomic */", "// +structType=granular", "/** Mine. @optional */")),
  typed(
    shared.map((name) => `${name}[]`),
    comment("/** @listType atomic @maxItems 4 */", "/** @items.mapType atomic @maxItems 4 */"),
  ),
  typed(
    fc
      .tuple(fc.constantFrom("Partial", "Required", "Readonly"), shared)
      .map(([utility, name]) => `${utility}<${name}>`),
    comment(),
  ),
  typed(
    shared.map((name) => `keyof ${name}`),
    comment(),
  ),
  typed(
    shared.map((name) => `{ use: "ref"; ref: ${name} } | { use: "inline"; text?: Name }`),
    comment(),
  ),
);

const fields = (value) =>
  fc
    .uniqueArray(
      fc.record({
        name: fc.constantFrom("alpha", "Beta", "gamma", "apiGroup", "zeta", "_id"),
        optional: fc.boolean(),
        value,
      }),
      {
        minLength: 1,
        selector: ({ name }) => name,
      },
    )
    .map((all) =>
      all.map(({ name, optional, value }) => `${value.comment}\n${name}${optional ? "?" : ""}: ${value.type};`),
    );

const names = fc.shuffledSubarray(["all", "fleet", "edge", "core"]);
const kindVersion = fc.record({ categories: names, shortNames: names, fields: fields(fc.oneof(leaf, composite)) });

export const randomApi = fc.record({
  shared: fc.tuple(
    ...SHARED.map((name) =>
      fc.record({ name: fc.constant(name), comment: comment("/** Shared. @mapType atomic */"), fields: fields(leaf) }),
    ),
  ),
  versions: fc
    .shuffledSubarray(VERSIONS, { minLength: 2, maxLength: 3 })
    .chain((versions) =>
      fc.tuple(...versions.map((name) => fc.record({ name: fc.constant(name), Pot: kindVersion, Pan: kindVersion }))),
    ),
});

/** `order` shuffles the imports, declarations and fields. The first version is the storage version. */
export function sourcesOf(api, order = (items) => items, fileName = "types.ts") {
  const declare = (head, members) => `${head} {\n${order(members).join("\n")}\n}`;
  const file = (imports, declarations) => [...order(imports), ...order(declarations)].join("\n\n");
  const files = api.versions.map((version, index) => {
    const kinds = ["Pot", "Pan"].flatMap((kind) => {
      const lists = ["categories", "shortNames"]
        .filter((tag) => version[kind][tag].length > 0)
        .map((tag) => `@${tag} ${version[kind][tag].join(", ")}`);
      const tags = ["@group example.com", ...(index === 0 ? ["@storageVersion"] : []), ...lists];
      return [
        `/** ${tags.join(" ")} */\nexport interface ${kind} extends Resource { spec: ${kind}Spec }`,
        declare(`interface ${kind}Spec`, version[kind].fields),
      ];
    });
    const imports = [
      'import type { Int32, Resource } from "crdgen";',
      ...[...SHARED, "Name"].map((name) => `import type { ${name} } from "../shared/${name}.js";`),
    ];
    return [`api/${version.name}/${fileName}`, file(imports, kinds)];
  });
  const sharedFiles = api.shared.map(({ name, comment, fields }) => [
    `api/shared/${name}.ts`,
    file(
      ['import type { Int32 } from "crdgen";', 'import type { Name } from "./Name.js";'],
      [declare(`${comment}\nexport interface ${name}`, fields)],
    ),
  ]);
  return Object.fromEntries(
    order([
      ...files,
      ...sharedFiles,
      ["api/shared/Name.ts", "/** A name. @maxLength 63 */\nexport type Name = string;"],
    ]),
  );
}
