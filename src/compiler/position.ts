// Which fields of which kinds a place in the sources is about.
import type { Location } from "../core/location.js";
import type { FieldPath } from "../core/path.js";
import { fieldsFrom } from "./acceptance/field-places.js";
import type { ResolvedCrd } from "./model/resolved.js";
import type { ResolvedApi } from "./resolve.js";

export interface FieldAtPosition {
  readonly crd: ResolvedCrd;
  readonly version: string;
  /** It is empty for the kind itself. */
  readonly path: FieldPath;
}

/** Each field that the declaration around the place declares or, if it is a type, has as its type. Comments count. */
export function fieldsAt(
  { models, extentAt }: Pick<ResolvedApi, "models" | "extentAt">,
  place: Location,
): FieldAtPosition[] {
  const declaration = extentAt(place);
  if (!declaration) return [];
  return models.flatMap((crd) =>
    fieldsFrom([crd], declaration).map(([{ version = "", path = [] } = {}]) => ({ crd, version, path })),
  );
}
