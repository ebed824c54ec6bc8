import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import type { Located } from "../../../core/location.js";
import { findMarker, markersNamed } from "../../markers/marker.js";
import { type ApiKind, ROOT_FIELDS } from "../../model/api.js";
import { describeType, nodeOf, typeOf } from "../../model/node.js";
import type { ResolvedVersion, SchemaNode } from "../../model/resolved.js";
import type { TypeResolver } from "../schema/resolve-type.js";

const located = <Value>({ value, at }: Located<Value>): Located<Value> => ({ value, at });

function rootSchema({ type, kind, at }: ApiKind, types: TypeResolver, report: DiagnosticReporter): SchemaNode {
  const root = types.resolveValue(type, { path: "", at });
  if (root.state !== "invalid" && !root.properties && !(typeOf(root) === "object" && !root.values)) {
    const message = `The kind ${kind.value} is ${root.values ? "a map" : describeType(typeOf(root))}, not an object with fields.`;
    report("unsupported-type", { message, at, fix: "Put the value in a field, such as spec." });
  }
  const fixed = [...ROOT_FIELDS].map(
    ([name, type]) => [name, { schema: nodeOf({ type }, at), required: { value: false, at }, at }] as const,
  );
  return { ...root, at, properties: new Map([...fixed, ...(root.properties ?? [])]) };
}

/** All that is a version's own. Whether it is the only one is all that it knows of the others. */
export function resolveVersion(
  kind: ApiKind,
  isOnlyVersion: boolean,
  types: TypeResolver,
  report: DiagnosticReporter,
): ResolvedVersion {
  const { markers, at } = kind;
  const unserved = findMarker(markers, "unserved");
  const storage = findMarker(markers, "storageVersion");
  const deprecated = findMarker(markers, "deprecated");
  const scale = findMarker(markers, "scaleSubresource");
  return {
    name: kind.version,
    at,
    served: { value: !unserved, at: unserved?.at ?? at },
    storage: { value: isOnlyVersion || storage !== undefined, at: storage?.at ?? at },
    // A warning is one line, however the comment was wrapped.
    deprecated: deprecated && { value: deprecated.value?.replace(/\s*\n\s*/g, " "), at: deprecated.at },
    statusSubresource: findMarker(markers, "statusSubresource")?.at,
    scaleSubresource: scale && located(scale),
    columns: markersNamed(markers, "printColumn").map(located),
    selectableFields: markersNamed(markers, "selectableField").map(located),
    schema: rootSchema(kind, types, report),
  };
}
