// APIs and resources of any size, the same on every run.
const VERSIONS = ["v1alpha1", "v1beta1", "v1"];
const GROUPS_PER_KIND = 6;

const FIELDS = [
  ["@maxLength 253", "string"],
  ["@minimum 0", "Int32"],
  ["", '"Always" | "Never" | "OnFailure"'],
  ["@maxItems 16", "string[]"],
  ["", "Record<string, string>"],
  ["@default false", "boolean"],
  ["", "Int64"],
  ["", "Reference"],
];

const prose = (name) =>
  `${name} sets one part of the machine. It is read when the machine is made, and left alone after that.`;

function kindSource(kind, version) {
  const groups = Array.from({ length: GROUPS_PER_KIND }, (_, index) => `${kind}Part${index}`);
  const fields = (owner) =>
    FIELDS.map(
      ([tags, type], index) => `  /** ${prose(`${owner}.field${index}`)} ${tags} */\n  field${index}?: ${type};`,
    );
  return [
    'import type { Int32, Int64, Resource } from "crdgen";',
    'import type { Reference } from "../shared/reference.js";',
    `/** ${prose(kind)} @group bench.example.com @categories all ${version === "v1" ? "@storageVersion" : ""} */`,
    `export interface ${kind} extends Resource { spec: { ${groups.map((group, index) => `part${index}?: ${group};`).join(" ")} } }`,
    ...groups.map((group) => `interface ${group} {\n${fields(group).join("\n")}\n}`),
  ].join("\n");
}

/** Files by path: each kind in three versions. */
export function syntheticApi(kinds) {
  const names = Array.from({ length: kinds }, (_, index) => `Machine${index}`);
  return Object.fromEntries([
    [
      "api/shared/reference.ts",
      `/** ${prose("Reference")} @mapType atomic */\nexport interface Reference { kind?: string; name: string }`,
    ],
    ...VERSIONS.flatMap((version) => names.map((kind) => [`api/${version}/${kind}.ts`, kindSource(kind, version)])),
  ]);
}

/** A YAML stream of valid resources of the first kind. */
export function syntheticResources(count) {
  const resource = (index) => `apiVersion: bench.example.com/v1
kind: Machine0
metadata:
  name: machine-${index}
spec:
  part0: { field0: text, field1: ${index}, field2: Never, field3: [a, b], field7: { name: other } }
`;
  return Array.from({ length: count }, (_, index) => resource(index)).join("---\n");
}

/** Kinds in a file each, which import one another's types through an index of `export *` lines. */
export function indexedApi(kinds) {
  const numbers = Array.from({ length: kinds }, (_, number) => number);
  const file = (number) => `import type { Resource } from "crdgen";
import type { Part${(number + 1) % kinds} } from "./index.js";
export interface Part${number} { name: string }
export interface Kind${number} extends Resource<"example.com/v1", "Kind${number}"> { spec: Part${(number + 1) % kinds} }
`;
  return {
    "api/v1/index.ts": numbers.map((number) => `export * from "./kind${number}.js";\n`).join(""),
    ...Object.fromEntries(numbers.map((number) => [`api/v1/kind${number}.ts`, file(number)])),
  };
}

/** One resource of the first kind, which is refused once for each of these fields. */
export function resourceWithUnknownFields(count) {
  return syntheticResources(1) + Array.from({ length: count }, (_, index) => `  unknown${index}: 1\n`).join("");
}
