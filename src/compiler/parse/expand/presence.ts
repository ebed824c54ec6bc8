// Whether a field is required.
import type { Located, Location } from "../../../core/location.js";
import { findMarker, type Marker, type Notes } from "../../markers/marker.js";
import type { ApiType } from "../../model/api.js";
import type { ParseRun } from "../run.js";
import { isProperty } from "../shapes/fields.js";
import type { Member } from "../shapes/shape.js";
import { isPackageFile } from "../sources/source-set.js";

function admitsUndefined(type: ApiType): boolean {
  if (type.is === "annotated") return admitsUndefined(type.type);
  return type.is === "union" ? type.members.some(admitsUndefined) : type.is === "undefined";
}

/** The `@required` or `@optional` that wins among all declarations of a member. */
function decidingMarker({ declarations }: Member, notes: readonly Notes[]): Marker | undefined {
  const all = declarations.map(({ node, value }, index) => {
    const markers = notes[index]?.markers ?? [];
    const marker = findMarker(markers, "required") ?? findMarker(markers, "optional");
    return { node, value, marker, hasQuestion: "questionToken" in node && node.questionToken !== undefined };
  });
  // A marker on a mapped type's member is about the result, whatever the source says.
  const mapped = all.find(({ node, marker }) => marker && !isProperty(node));
  if (mapped) return mapped.marker;
  // In an intersection, a field is required if any operand requires it.
  const sides = all.filter(({ node, value }) => value === "own" && isProperty(node));
  const required = sides.find(({ marker }) => marker?.name === "required");
  if (required && sides.length > 1) return required.marker;
  // Redeclaring a field without `?` overrides a marker on the earlier declaration.
  if (sides.some(({ marker, hasQuestion }) => !marker && !hasQuestion)) return undefined;
  return all.findLast(({ marker, hasQuestion }) => marker !== undefined || !hasQuestion)?.marker;
}

/** `notes` are those of the member's declarations. */
export function presenceOf(
  run: ParseRun,
  member: Member,
  notes: readonly Notes[],
  type: ApiType,
  at: Location,
): Located<boolean> {
  const marker = decidingMarker(member, notes);
  if (marker) return { value: marker.name === "required", at: marker.at };
  if (member.definite) return { value: true, at };
  if (member.optional || admitsUndefined(type)) return { value: false, at };
  const node = member.declarations.at(-1)?.node;
  if (node === undefined || isPackageFile(node.getSourceFile().fileName)) return { value: true, at };
  run.uses.addFolderField(node);
  const folderDefault = run.folders.optionalAt(node);
  return { value: !folderDefault, at: folderDefault ?? at };
}
