// At the root, apiVersion, kind and metadata have a fixed schema. Only the metadata's names follow their types.
import type { Location } from "../../../core/location.js";
import { findMarker, type Marker } from "../../markers/marker.js";
import { isSchemaMarker } from "../../markers/table.js";
import type { ApiField, ApiType, FieldNotes } from "../../model/api.js";
import type { ParseRun } from "../run.js";
import type { Member } from "../shapes/shape.js";
import { type ExpandField, readRootMetadata } from "./root-metadata.js";

/** `expand` gives a field of the metadata. */
export function rootField(
  run: ParseRun,
  member: Member,
  written: readonly FieldNotes[],
  at: Location,
  expand: ExpandField,
): ApiField {
  const { name } = member;
  const isMetadata = name === "metadata";
  const metadata = isMetadata ? readRootMetadata(run, member.type, at, expand) : undefined;
  // The server refuses a description on metadata.
  const isKept = (marker: Marker): boolean =>
    marker.name === "schema" || (marker.name === "description" && !isMetadata);
  const markers = written.flatMap((each) => each.markers);
  for (const marker of [...markers.filter((each) => !isKept(each)), ...(metadata?.misplaced ?? [])]) {
    if (!isSchemaMarker(marker.name)) continue;
    run.report("misplaced-marker", {
      message: `${marker.spelling} has no effect on a kind's own ${name}.`,
      at: marker.at,
      path: [name],
      fix: isMetadata
        ? "Remove it: only metadata.name and metadata.generateName take markers."
        : `Put a @rule on the kind, or @schema { ... } on ${name}.`,
    });
  }
  const notes = written.map((each) => ({
    ...each,
    description: isMetadata ? undefined : each.description,
    markers: each.markers.filter(isKept),
  }));
  const type: ApiType = metadata?.type ?? { is: "scalar", name: "string", at };
  const required = findMarker(markers, "required");
  return { name, at, type, notes, required: { value: required !== undefined, at: required?.at ?? at } };
}
