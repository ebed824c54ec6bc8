// Fields that the cluster's CRD has and the webhook's does not, as during a rollout.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, setMember } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import type { DocumentPath } from "../../core/path.js";
import { prune } from "./copy-values.js";
import { mapValuesIn, memberLayout, type SchemaLayout } from "./layout.js";
import { childOf, copyOf } from "./values.js";

export function unknownPaths(layout: SchemaLayout, value: JsonValue): DocumentPath[] {
  const paths: DocumentPath[] = [];
  prune(layout, value, (path) => void paths.push(path));
  return paths;
}

/**
 * Copies the source's unknown fields into the matching objects of the target. `movedPath` returns undefined for a
 * parent that has no match.
 */
export function withUnknownFields(
  source: { readonly layout: SchemaLayout; readonly body: JsonObject },
  target: { readonly layout: SchemaLayout; readonly body: JsonObject },
  movedPath: (path: DocumentPath) => DocumentPath | undefined,
): JsonObject {
  const fields = new Map<string, [string, JsonValue][]>();
  for (const path of unknownPaths(source.layout, source.body)) {
    const parent = JSON.stringify(movedPath(path.slice(0, -1)));
    const value = path.reduce<MaybeJson>(childOf, source.body) ?? null;
    fields.set(parent, [...(fields.get(parent) ?? []), [String(path.at(-1)), value]]);
  }
  return mapValuesIn(target.layout, target.body, (value, layout, path) => {
    const added = isJsonList(value) ? undefined : fields.get(JSON.stringify(path));
    if (!added || !isJsonObject(value)) return value;
    const copy = { ...value };
    for (const [key, member] of added) if (!memberLayout(layout, key)) setMember(copy, key, copyOf(member));
    return copy;
  }) as JsonObject;
}
