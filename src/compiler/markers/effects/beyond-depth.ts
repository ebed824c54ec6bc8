// Past its @maxDepth a value has no known fields, so the markers that speak of them cannot be kept there.
import type { SchemaNode } from "../../model/resolved.js";
import type { Marker } from "../marker.js";

// A field of the value, an index into it, or a macro over it; anything but its size.
const LOOKS_INSIDE = String.raw`\s*(?:\[|\.(?!size\())`;

function isCut(node: SchemaNode | undefined): boolean {
  return node !== undefined && (node.state === "beyondDepth" || isCut(node.items ?? node.values));
}

export function reachesBeyondDepth(marker: Marker, node: SchemaNode): boolean {
  if (marker.name === "listType") return marker.value !== "atomic" && isCut(node);
  if (marker.name === "listMapKey" || marker.name.endsWith("OneOf")) return isCut(node);
  if (marker.name !== "rule") return false;
  const cutFields = [...(node.properties ?? [])].filter(([name, { schema }]) => /^\w+$/.test(name) && isCut(schema));
  const subjects = isCut(node) ? ["[sS]elf"] : cutFields.map(([name]) => String.raw`\.${name}`);
  return subjects.some((subject) => new RegExp(subject + LOOKS_INSIDE).test(marker.value.rule));
}
