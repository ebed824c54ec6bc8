import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import { VERSION_FACTS } from "../../markers/table.js";
import { type ApiKind, ROOT_FIELDS } from "../../model/api.js";
import { describeType, nodeOf, typeOf } from "../../model/node.js";
import type { ResolvedVersion, SchemaNode } from "../../model/resolved.js";
import { withExactBounds } from "../schema/exact-bounds.js";
import { fitCostLimits } from "../schema/fit-cost.js";
import { keepImmutables } from "../schema/keep-immutables.js";
import type { TypeResolver } from "../schema/resolve-type.js";
import { resolveFacts } from "./facts.js";

function rootSchema({ type, kind, at }: ApiKind, types: TypeResolver, report: DiagnosticReporter): SchemaNode {
  const root = withExactBounds(keepImmutables(types.resolveRoot(type, at), report));
  if (root.state !== "invalid" && !root.properties && !(typeOf(root) === "object" && !root.values)) {
    const message = `The kind ${kind.value} is ${root.values ? "a map" : describeType(typeOf(root))}, not an object with fields.`;
    report("unsupported-type", { message, at, fix: "Put the value in a field, such as spec." });
  }
  const fixed = [...ROOT_FIELDS].map(
    ([name, type]) => [name, { schema: nodeOf({ type }, at), required: { value: false, at }, at }] as const,
  );
  return fitCostLimits({ ...root, at, properties: new Map([...fixed, ...(root.properties ?? [])]) }, report);
}

/** Resolves one version. It learns nothing about the other versions except whether there are any. */
export function resolveVersion(
  kind: ApiKind,
  isOnlyVersion: boolean,
  types: TypeResolver,
  report: DiagnosticReporter,
): ResolvedVersion {
  return {
    name: kind.version,
    at: kind.at,
    exportedName: kind.exportedName,
    facts: resolveFacts(VERSION_FACTS, [kind], isOnlyVersion, report),
    schema: rootSchema(kind, types, report),
  };
}
