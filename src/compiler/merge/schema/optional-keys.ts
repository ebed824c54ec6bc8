// Drops the list-map markers of a derived list whose keys became optional, as under DeepPartial. The server refuses
// optional keys, and the markers were written for the original type, which the user may not own.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import { type Marker, markersNamed, type Notes } from "../../markers/marker.js";
import { valueOf } from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";

export function withoutOptionalKeys(notes: Notes, { items }: SchemaNode, report: DiagnosticReporter): Notes {
  const isOptional = (name: string): boolean => {
    const key = items?.properties?.get(name);
    return key !== undefined && !key.required.value && valueOf(key.schema, "default") === undefined;
  };
  const isOwn = ({ through }: Marker): boolean => through.length === 0;
  const marker = markersNamed(notes.markers, "listMapKey").find((each) => each.value.some(isOptional));
  if (!marker) return notes;
  const message = `The list's key "${marker.value.find(isOptional)}" has become optional, which @listType map does not allow.`;
  const isAboutKeys = (each: Marker): boolean =>
    isOwn(each) && (each.name === "listType" || each.name === "listMapKey");
  for (const { at } of notes.markers.filter(isAboutKeys)) report("bad-list-type", { message, at });
  return { ...notes, markers: notes.markers.filter((each) => !isAboutKeys(each)) };
}
