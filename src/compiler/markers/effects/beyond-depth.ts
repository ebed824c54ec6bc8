// Past its @maxDepth a value has no known fields, so the markers that refer to them cannot be kept there.
import type { SchemaNode } from "../../model/resolved.js";

// This matches a field of the value, an index into it or a macro over it, but not its size.
const LOOKS_INSIDE = String.raw`\s*(?:\[|\.(?!size\())`;

/** Whether the value, or each of its elements, is past the depth limit. */
export function isCut(node: SchemaNode | undefined): boolean {
  return node !== undefined && (node.state === "beyondDepth" || isCut(node.items ?? node.values));
}

export function readsCutFields(rule: string, node: SchemaNode): boolean {
  const cutFields = [...(node.properties ?? [])].filter(([name, { schema }]) => /^\w+$/.test(name) && isCut(schema));
  const subjects = isCut(node) ? ["[sS]elf"] : cutFields.map(([name]) => String.raw`\.${name}`);
  return subjects.some((subject) => new RegExp(subject + LOOKS_INSIDE).test(rule));
}
