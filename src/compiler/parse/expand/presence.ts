// Whether a field is required.
import type { Located, Location } from "../../../core/location.js";
import { findMarker, type Notes } from "../../markers/marker.js";
import type { ApiType } from "../../model/api.js";
import type { ParseRun } from "../run.js";
import type { Member } from "../shapes/shape.js";
import { isPackageFile } from "../sources/source-set.js";

function admitsUndefined(type: ApiType): boolean {
  if (type.is === "annotated") return admitsUndefined(type.type);
  return type.is === "union" ? type.members.some(admitsUndefined) : type.is === "undefined";
}

/** `notes` are those of the member's declarations. */
export function presenceOf(
  run: ParseRun,
  member: Member,
  notes: readonly Notes[],
  type: ApiType,
  at: Location,
): Located<boolean> {
  for (const [index, { node }] of [...member.declarations.entries()].reverse()) {
    const markers = notes[index]?.markers ?? [];
    const marker = findMarker(markers, "required") ?? findMarker(markers, "optional");
    if (marker) return { value: marker.name === "required", at: marker.at };
    // Declaring a field anew without `?` says as much as a marker on the earlier declaration.
    if (!("questionToken" in node && node.questionToken)) break;
  }
  if (member.definite) return { value: true, at };
  if (member.optional || admitsUndefined(type)) return { value: false, at };
  const node = member.declarations.at(-1)?.node;
  const isOwn = node !== undefined && !isPackageFile(node.getSourceFile().fileName);
  const folderDefault = isOwn ? findMarker(run.folders.around(node), "optional") : undefined;
  return { value: !folderDefault, at: folderDefault?.at ?? at };
}
