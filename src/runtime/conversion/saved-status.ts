// A status that only /status may write must not come in through the annotation of a new object, such as a copy.
import { isJsonObject, type JsonObject } from "../../core/json.js";
import type { Direction } from "./direction.js";
import { withDefaults } from "./layout.js";
import type { Part } from "./parts.js";
import { isBranch, type Patch } from "./patch.js";
import { memberOf, withMember } from "./values.js";

const STATUS = ".status";

export function hasSavedStatus(direction: Direction, patch: Patch): boolean {
  return direction.hasStatusSubresource && memberOf(patch, STATUS) !== undefined;
}

/** Leaves out a status that was saved for another object, as the server does when a backup is restored. */
export function withOwnStatus(direction: Direction, part: Part, uid: string | undefined): Part {
  const { patch, seal } = part;
  const isForeign = seal?.uid !== undefined && uid !== undefined && seal.uid !== uid;
  if (!isForeign || !isJsonObject(patch) || !hasSavedStatus(direction, patch)) return part;
  const rest = withMember(patch, STATUS, undefined);
  // An empty object would be read as a saved value, so an empty branch is kept.
  return { seal, patch: isBranch(rest) ? rest : { [STATUS]: {} } };
}

/** Whether a saved status without a uid would be restored before anyone has written to /status. */
export function mayCreateStatus(
  { there, back }: { readonly there: Direction; readonly back: Direction },
  { patch, seal }: Part,
  source: JsonObject,
): boolean {
  if (seal?.uid !== undefined || !hasSavedStatus(there, patch)) return false;
  const status = there.layout.fields.get("status");
  if (!isBranch(memberOf(patch, STATUS) ?? null) || (status && there.impliedParents.has(status))) return true;
  return memberOf(withDefaults(back.layout, source), "status") !== undefined;
}
