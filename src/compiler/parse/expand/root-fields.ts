// At the root, apiVersion, kind and metadata have a fixed schema, whatever their types say.
import type { Location } from "../../../core/location.js";
import { findMarker, type Marker } from "../../markers/marker.js";
import { isSchemaMarker } from "../../markers/table.js";
import type { ApiField, ApiType, FieldNotes } from "../../model/api.js";
import type { ParseRun } from "../run.js";
import { has, type Member } from "../shapes/shape.js";
import { isPackageFile } from "../sources/source-set.js";

function markersInside(run: ParseRun, member: Member): Marker[] {
  const shape = run.shapes.shapeOf(member.type);
  const members = has(shape, "object") ? [...shape.body.members.values()] : [];
  const layers = [shape, ...members.map(({ type }) => run.shapes.shapeOf(type))].flatMap((each) => each.layers);
  return [
    ...layers.filter(({ role }) => role !== "untraced").map(({ declaration }) => declaration),
    ...members.flatMap(({ declarations }) => declarations.map(({ node }) => node)),
  ]
    .filter((node) => !isPackageFile(node.getSourceFile().fileName))
    .flatMap((node) => run.notes.peek(node).notes.markers);
}

export function rootField(run: ParseRun, member: Member, written: readonly FieldNotes[], at: Location): ApiField {
  const { name } = member;
  const isMetadata = name === "metadata";
  // The server refuses a description on metadata.
  const isKept = (marker: Marker): boolean =>
    marker.name === "schema" || (marker.name === "description" && !isMetadata);
  const markers = written.flatMap((each) => each.markers);
  for (const marker of [
    ...markers.filter((each) => !isKept(each)),
    ...(isMetadata ? markersInside(run, member) : []),
  ]) {
    if (!isSchemaMarker(marker.name)) continue;
    run.report("misplaced-marker", {
      message: `${marker.spelling} has no effect on a kind's own ${name}.`,
      at: marker.at,
      path: [name],
      fix: `Put a @rule on the kind, or @schema { ... } on ${name}.`,
    });
  }
  const notes = written.map((each) => ({
    ...each,
    description: isMetadata ? undefined : each.description,
    markers: each.markers.filter(isKept),
  }));
  const type: ApiType = isMetadata ? { is: "object", fields: [], at } : { is: "scalar", name: "string", at };
  const required = findMarker(markers, "required");
  return { name, at, type, notes, required: { value: required !== undefined, at: required?.at ?? at } };
}
