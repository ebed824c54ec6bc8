// Names a place in a CRD as its author thinks of it: by version, field and keyword.
import { EACH, type FieldPath, showPath } from "../../core/path.js";

export interface CrdPlace {
  /** Set inside a version. */
  readonly version?: string;
  /** Inside a version's schema, this is the field of the resource. Elsewhere it is the path in the version or the CRD. */
  readonly path: FieldPath;
  /** Inside a schema, this leads from the field's schema to the value. */
  readonly keyword?: FieldPath;
}

function placeInSchema(version: string, field: FieldPath, steps: FieldPath): CrdPlace {
  const [keyword, next] = steps;
  if (keyword === "properties" && typeof next === "string")
    return placeInSchema(version, [...field, next], steps.slice(2));
  if (holdsElementSchema(keyword) && next !== undefined)
    return placeInSchema(version, [...field, EACH], steps.slice(1));
  return { version, path: field, keyword: steps };
}

export function holdsElementSchema(keyword: unknown): boolean {
  return keyword === "items" || keyword === "additionalProperties";
}

/** `path` starts at the CRD's root, and names an entry of `spec.versions` by its key. */
export function placeInCrd(path: FieldPath): CrdPlace {
  const [spec, versions, item, ...inVersion] = path;
  const version = spec === "spec" && versions === "versions" && typeof item === "object" && item.key.name;
  if (typeof version !== "string") return { path };
  const [schema, root, ...inSchema] = inVersion;
  const isSchema = schema === "schema" && root === "openAPIV3Schema";
  return isSchema ? placeInSchema(version, [], inSchema) : { version, path: inVersion };
}

/** As in `v1 spec.pool (required)`. */
export function showPlace({ version, path, keyword = [] }: CrdPlace): string {
  return [version, showPath(path), keyword.length > 0 && `(${showPath(keyword)})`].filter(Boolean).join(" ");
}
