// crds.ts: a typed constant for each kind. It imports only types, so it can be loaded without crdgen.
import type { CompiledCrd } from "../../compiler/compile.js";
import type { ResolvedVersion } from "../../compiler/model/resolved.js";
import { MODULE_FILE, typeScriptHeader } from "../../core/generated-header.js";
import { groupBy } from "../../core/order.js";
import type { Crd } from "../../schema/crd.js";
import { printIndented } from "../json.js";
import { defaultsType } from "../module/defaults-type.js";
import { importPaths } from "../module/import-paths.js";
import { scalarLiteral, stringLiteral, typeKey, valueKey } from "../module/syntax.js";
import type { OutputFile, OutputInput } from "./output.js";
import type { OutputSettings } from "./settings.js";

/** The module's own names start with `$` or `_`, which no constant's does. */
const RUNTIME = "$crdgen";

type TypeOf = (version: ResolvedVersion) => string[];

/** The words that cannot name both a constant and a type. A kind may be in lower case. */
const RESERVED = new Set(
  `any arguments as await bigint boolean break case catch class const continue debugger default delete do else enum eval
  export exports extends false finally for function if implements import in instanceof interface let never new null
  number object package private protected public require return static string super switch symbol this throw true try
  typeof undefined unknown var void while with yield`.split(/\s+/),
);

/** No kind or group has a `$` or a `_`, so different ones never give the same identifier. */
const asIdentifier = (name: string): string => name.replaceAll("-", "$").replaceAll(".", "_");

/** Each CRD's constant has the name of its kind. Kinds that share a name all get their groups too, as in `Cluster_example_com`. */
function constantNamer(crds: readonly Crd[]): (crd: Crd) => string {
  const byKind = groupBy(crds, ({ spec }) => spec.names.kind);
  return ({ spec: { group, names } }) => {
    if (byKind.get(names.kind)?.length !== 1) return asIdentifier(`${names.kind}.${group}`);
    return RESERVED.has(names.kind) ? `${names.kind}_` : asIdentifier(names.kind);
  };
}

/**
 * An import type needs no name of its own, which could clash with a constant's. Every release of tsc finds a source by
 * the name of its compiled file. Deno does not, and reads the comment.
 */
function importType(path: string, name: string): string[] {
  const compiled = path.replace(/(?:\.d)?\.([cm]?)tsx?$/, ".$1js");
  return [`// @ts-types=${stringLiteral(path)}`, `import(${stringLiteral(compiled)}).${name};`];
}

function versionTypes({ crd, resolved }: CompiledCrd, typeOf: TypeOf): string[] {
  return resolved.versions.flatMap((source) => {
    const name = source.name.value;
    const version = crd.spec.versions.find((each) => each.name === name);
    const defaults = version && defaultsType(crd, version);
    return [
      `  ${typeKey(name)}: {`,
      `    apiVersion: ${stringLiteral(`${crd.spec.group}/${name}`)};`,
      `    kind: ${stringLiteral(crd.spec.names.kind)};`,
      "    object:",
      ...typeOf(source).map((line) => `      ${line}`),
      ...(defaults === undefined ? [] : [`    defaults: ${defaults};`]),
      "  };",
    ];
  });
}

function declarations(compiled: CompiledCrd, name: string, typeOf: TypeOf): string[] {
  const { crd } = compiled;
  const { group, names, scope, versions } = crd.spec;
  const storage = versions.find((version) => version.storage)?.name ?? "";
  // A formatter that changed the file would make `verify` fail.
  return [
    "",
    "// prettier-ignore",
    `type _${name} = ${RUNTIME}.TypedCrd<{`,
    ...versionTypes(compiled, typeOf),
    "}>;",
    "",
    "/** An object of the storage version, with a type that Kubernetes clients accept. */",
    "// prettier-ignore",
    `export type ${name} = ${RUNTIME}.ClientObject<typeof ${name}>;`,
    "",
    "// prettier-ignore",
    `export const ${name} = {`,
    `  group: ${stringLiteral(group)},`,
    `  kind: ${stringLiteral(names.kind)},`,
    `  plural: ${stringLiteral(names.plural)},`,
    `  scope: ${stringLiteral(scope)},`,
    `  versions: [${versions.map((version) => stringLiteral(version.name)).join(", ")}],`,
    `  storageVersion: ${stringLiteral(storage)},`,
    `  crd: ${printIndented(crd, "  ", { key: valueKey, scalar: scalarLiteral })} as _${name},`,
    "} as const;",
  ];
}

export function moduleFiles({
  crds,
  preamble,
  settings,
  host,
  sourcePaths,
}: OutputInput<OutputSettings>): OutputFile[] {
  const nameOf = constantNamer(crds.map(({ crd }) => crd));
  const pathTo = importPaths(host, settings.out, sourcePaths);
  const typeOf: TypeOf = ({ at, exportedName }) => importType(pathTo(at.file), exportedName);
  const lines = [
    `import type * as ${RUNTIME} from "crdgen/runtime";`,
    ...crds.flatMap((compiled) => declarations(compiled, nameOf(compiled.crd), typeOf)),
  ];
  return [{ name: MODULE_FILE, text: `${typeScriptHeader(preamble)}${lines.join("\n")}\n` }];
}
