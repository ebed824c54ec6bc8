// The CEL type of a value. A schema change can alter it even though the JSON stays the same.
import { isTyped } from "../../../apiserver/seen-by-rules.js";
import type { Schema } from "../../../schema/crd.js";
import { INT_OR_STRING } from "../../../schema/keywords.js";
import { valueSchemaOf } from "../../../schema/walk.js";
import { childPairs, type PlacedSchema } from "../../placed-schema.js";

const CONVERTED_FORMATS = ["duration", "date", "date-time", "byte"] as const;

export type View = NonNullable<Schema["type"]> | (typeof CONVERTED_FORMATS)[number] | "map" | "int-or-string";

/** Returns undefined for a value that rules cannot see. */
export function viewOf(schema: Schema): View | undefined {
  if (!isTyped(schema)) return undefined;
  if (schema[INT_OR_STRING]) return "int-or-string";
  if (schema.type === "string") return CONVERTED_FORMATS.find((format) => format === schema.format) ?? "string";
  return valueSchemaOf(schema) ? "map" : schema.type;
}

/** Whether the new schema gives an old value, or a value within it, a different CEL type. */
export function isSeenOtherwise(before: PlacedSchema, after: PlacedSchema): boolean {
  const [old, now] = [viewOf(before.schema), viewOf(after.schema)];
  if (now === "int-or-string" && (old === "integer" || old === "string")) return false;
  return old !== now || childPairs(before, after).some(({ children: [a, b] }) => a && b && isSeenOtherwise(a, b));
}
