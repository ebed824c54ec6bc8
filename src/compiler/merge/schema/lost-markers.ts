// The invariant that every marker in a kind's types is applied or reported. Each node lists the markers that it
// accounts for, so code that discards a node without passing them on causes a diagnostic, and not a silent loss.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import type { Location } from "../../../core/location.js";
import { lossCode, type Marker, markersOf, type Notes } from "../../markers/marker.js";
import { isSchemaMarker } from "../../markers/table.js";
import type { ApiField, ApiType } from "../../model/api.js";
import { markersWithin, nodesWithin } from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";

export function typesIn(type: ApiType): readonly ApiType[] {
  if (type.is === "annotated") return [type.type];
  if (type.is === "union") return type.members;
  if (type.is === "list") return type.items;
  if (type.is !== "object") return [];
  return [...type.fields.map((field) => field.type), ...(type.values ? [type.values] : [])];
}

/** The schema markers written in these types and fields, at any depth. */
export function markersWrittenIn(types: readonly ApiType[], fields: readonly ApiField[] = []): Marker[] {
  const notes: Notes[] = fields.flatMap((field) => field.notes);
  // A set visits what is added during the loop, and a shared type only once.
  const reached = new Set([...types, ...fields.map(({ type }) => type)]);
  for (const type of reached) {
    if (type.is === "annotated") notes.push(type.notes);
    if (type.is === "object") for (const field of type.fields) notes.push(...field.notes);
    for (const inner of typesIn(type)) reached.add(inner);
  }
  return markersOf(notes).filter(({ name }) => isSchemaMarker(name));
}

/** `reported` holds the places at which there is a diagnostic already. */
export function reportLostMarkers(
  type: ApiType,
  schema: SchemaNode,
  reported: ReadonlySet<unknown>,
  report: DiagnosticReporter,
): void {
  const applied = new Set<Location>(markersWithin([schema]).map(({ at }) => at));
  const lost = markersWrittenIn([type]).filter(({ at }) => !applied.has(at) && !reported.has(at));
  // A type with an error has no schema, and its markers are not worth a second message.
  if (lost.length === 0 || nodesWithin([schema]).some(({ state }) => state === "invalid")) return;
  for (const marker of lost) {
    const { spelling, at } = marker;
    report(lossCode([marker]), {
      message: `${spelling} has no effect: the schema has no value that it could apply to.`,
      at,
      fix: "Remove it. It may be on a field of type never, or refer to fields that @maxDepth leaves unvalidated.",
    });
  }
}
