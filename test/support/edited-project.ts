// A project with several kinds that share types, and random edits to it. Each file has a few texts, the first of which
// is its start. Many of the others are wrong, or change a kind whose own file stays as it is.
const CRDGEN = 'import type { Int32, Resource } from "crdgen";';

const kite = (tags, spec, imports = "") => `${CRDGEN}
import type { Name, Port } from "../shared/index.js"; ${imports}
/** A kite. ${tags} */
export interface Kite extends Resource { spec: KiteSpec }
export interface KiteSpec {
  name?: Name;
  ports?: Port[];
  ${spec}
}`;

const pot = (spec, imports = 'import type { Labels } from "@shared/labels.js";') => `${CRDGEN} ${imports}
export interface Pot extends Resource { spec: {
  ${spec}
} }`;

const port = (fields, tags = "") => `${CRDGEN}
import { MOST } from "./limits.js";
import type { Name } from "./name.js";
/** A port. ${tags} */
export interface Port {
  /** @maximum {@link MOST} */
  number: Int32;
  name?: Name;
  ${fields}
}`;

const labels = (type) => `import type { Name } from "./name.js";
import type { Port } from "./port.js";
export type Labels = ${type};`;

const adding = (field) => `export {};\ndeclare module "../shared/port.js" { interface Port { ${field} } }`;

const TEXTS = {
  "api/shared/name.ts": [
    "/** A name. @maxLength 20 */\nexport type Name = string;",
    "/** A short name. @maxLength 5 */\nexport type Name = string;",
    "/** @maxLenght 5 */\nexport type Name = string;",
    "/** @minimum 1 */\nexport type Name = string;",
    "/** @pattern (?!a) */\nexport type Name = string;",
    "/** @allow ignored-format\n@format nope */\nexport type Name = string;",
    "/** @allow ignored-format */\nexport type Name = string;",
    'export type Name = "a" | "b";',
    "export type Name = string |;",
    "export type Other = string;",
  ],
  "api/shared/limits.ts": [
    "export const MOST = 100;",
    "export const MOST = 7;",
    "export let MOST = 7;",
    'export { MOST } from "limits";',
  ],
  "api/shared/port.ts": [
    port(""),
    port("/** @default 1 */\nweight?: Int32;"),
    port("/** @default x */\nweight?: Int32;"),
    port("next?: Port;"),
    port("", "@rule self.nmber > 0"),
    port("", "@rule self.number > 0"),
    port("// +kubebuilder:validation:Minimun=1\nweight?: Int32;"),
    port("modes?: Record<'a' | 'b', string | number>;"),
  ],
  "api/shared/labels.ts": [
    labels("Record<string, string>"),
    labels("Record<Name, string | Int32>").replace("export", `${CRDGEN}\nexport`),
    labels("Port[]"),
    labels("Pick<Port, 'name'>"),
    labels("Gone"),
  ],
  "api/shared/index.ts": [
    'export * from "./name.js";\nexport * from "./port.js";',
    'export * from "./port.js";\n/** @minLength 2 */\nexport type Name = string;',
    'export type { Port } from "./port.js";\nexport type { Size as Name } from "sizes";',
  ],
  "api/v1/group.ts": [
    "// +groupName=a.example.com\n",
    "// +groupName=b.example.com\n",
    "// +groupName=a.example.com\n// +kubebuilder:skip\n",
    "// +groupName=Bad_Group\n",
    "// +groupName=a.example.com\n// +kubebuilder:validation:Optional\n",
  ],
  "api/shared/doc.ts": [undefined, "/** @optional */\n\nexport {};", "// +kubebuilder:validation:Optionl\n"],
  "lib/doc.ts": [undefined, "/** @optional */\n\nexport {};", "// +kubebuilder:validation:Optionl\n"],
  "api/v1/kite.ts": [
    kite("@storageVersion", ""),
    kite("@storageVersion @shortName ki", "size?: Int32;"),
    kite("", ""),
    kite("@storageVersion", "labels?: Labels;", 'import type { Labels } from "../shared/labels.js";'),
    kite("@storageVersion", 'size?: import(/* inline */ "../../lib/size.js").Size;'),
    kite("@storageVersion", "/** @rule self.size() > */\nnote?: string;"),
    kite("@storageVersion", "tail?: Tail;"),
  ],
  "api/v1/pot.ts": [
    pot("labels?: Labels;"),
    pot("size?: Size;", 'import type { Size } from "sizes";'),
    pot("/** @minLenght 1 */\nlabels?: Labels;"),
    pot("port?: Port;", 'import type { Port } from "../shared/port.js";'),
    pot("// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get\n\na?: string;", ""),
  ],
  "api/v1beta1/kite.ts": [
    kite("@group a.example.com", ""),
    kite("@group a.example.com @storageVersion", ""),
    kite("@group a.example.com", "/** @immutable */\nsize?: Int32;"),
    kite("@group a.example.com @version v1", ""),
  ],
  "api/v2/pan.ts": [
    `${CRDGEN}\nexport interface Pan extends Resource<"c.example.com/v2"> { spec: { size: Int32 } }`,
    `${CRDGEN}\nexport interface Pan extends Resource<"c.example.com/v2"> { spec: { size: string } }`,
    `${CRDGEN}\nimport type { Pot } from "../v1/pot.js";\nexport interface Pan extends Resource<"c.example.com/v2"> { spec: Pot["spec"] }`,
  ],
  "api/v2/lid.ts": [
    `${CRDGEN} import { z } from "zod"; import { sized } from "../../lib/sized.js";
    const spec = z.object({ size: sized(z.number()).default(1).optional() });
    export interface Lid extends Resource<"c.example.com/v2"> { spec: z.infer<typeof spec> }`,
  ],
  "lib/sized.ts": [
    'import { MOST } from "../api/shared/limits.js";\nexport const sized = (number) => number.max(MOST);',
    "export function sized(number) { return number.int(); }",
    "export const sized = (number) => number.refine(() => true);",
  ],
  "node_modules/zod/package.json": ['{ "name": "zod", "version": "4.0.0" }', '{ "name": "zod", "version": "3.0.0" }'],
  "node_modules/zod/index.d.ts": ["export declare const z: unknown;"],
  "api/v1/more.d.ts": [
    undefined,
    undefined,
    adding("extra?: string"),
    adding("extra?: boolean"),
    "interface Tail { a?: string }",
    "interface Tail { b?: string }",
  ],
  "lib/size.ts": [
    'export type Size = "small" | "large";',
    'export type Size = "tiny";',
    "export interface Size { name: string }",
  ],
  "lib/more.ts": [undefined, undefined, adding("far?: string").replace("../shared", "../api/shared")],
  "src/controller.ts": [
    "/** @rbac { groups: [apps], resources: [deployments], verbs: [get] } */\nexport {};",
    "/** @rbac { groups: [a.example.com], resources: [kite], verbs: [get] } */\nexport {};",
    "export {};",
  ],
  "node_modules/sizes/package.json": ['{ "types": "a.d.ts" }', '{ "types": "b.d.ts" }'],
  "node_modules/sizes/a.d.ts": ['export * from "./b.js";', "/** @maxLength 2 */\nexport type Size = string;"],
  "node_modules/sizes/b.d.ts": [
    'export type Size = "s" | "m";',
    'export type Size = "xl";',
    "export type Size = string; (",
  ],
  "node_modules/limits/index.d.ts": ["export declare const MOST: 9;", "export declare const MOST: 10;"],
  "tsconfig.json": [
    '{ "compilerOptions": { "paths": { "@shared/*": ["./api/shared/*"] } } }',
    '{ "compilerOptions": { "paths": { "@shared/*": ["./api/shared/*"] } }, "include": ["api"] }',
    "{}",
  ],
};

const SETTINGS = [
  { conversion: "external" },
  { conversion: "external", guard: true, outputs: { rbac: { paths: ["src"], out: "rbac" } } },
  { conversion: "external", maxDescriptionLength: 4, kubernetes: "1.30" },
  { allow: ["unknown-marker", "marker-on-wrong-type", "markers-dropped"] },
  { conversion: "external", paths: ["api/v1"] },
];

export const START = {
  files: Object.fromEntries(Object.entries(TEXTS).map(([path, [text]]) => [path, text])),
  options: SETTINGS[0],
};

/** The project after one more edit. A file without a text is not there. */
export function edited({ files, options }, { pick, chance }) {
  const path = pick(Object.keys(TEXTS));
  const changed = Object.keys(files).filter((each) => files[each] !== START.files[each]);
  const edits = {
    rewrite: () => ({ [path]: pick(TEXTS[path]) }),
    undo: () => Object.fromEntries(changed.filter(() => chance(0.6)).map((each) => [each, START.files[each]])),
    shiftLines: () => ({ [path]: files[path] && `\n${files[path]}` }),
    halfWrite: () => ({ [path]: files[path]?.slice(0, -pick([1, 5, 30])) }),
    remove: () => ({ [path]: undefined }),
    rename() {
      const name = path.split("/").at(-1).split(".")[0];
      const relinked = Object.entries(chance(0.7) ? files : {}).map(([each, text]) => [
        each,
        text?.replaceAll(`/${name}.js`, `/${name}2.js`),
      ]);
      return {
        ...Object.fromEntries(relinked),
        [path]: undefined,
        [path.replace(`${name}.`, `${name}2.`)]: files[path],
      };
    },
  };
  const sort = pick([
    ...Array(7).fill("rewrite"),
    "undo",
    "undo",
    "undo",
    "shiftLines",
    "shiftLines",
    ...Object.keys(edits),
  ]);
  return { files: { ...files, ...edits[sort]() }, options: chance(0.08) ? pick(SETTINGS) : options };
}
