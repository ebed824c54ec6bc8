// Returns a written default, example or enum value the meaning that its schema calls for.
import { isJsonNumber, isWhole, type JsonValue } from "../../../core/json.js";
import { describeType, typeOf, valueOf } from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";
import { BadValue, plainScalar, showWritten, untypedJson, wellFormed, type WrittenValue } from "../written-value.js";

/** Throws `BadValue`. */
export function typedJson(written: WrittenValue, node: SchemaNode | undefined): JsonValue {
  if (!node) return untypedJson(written);
  // Where null is accepted, an unquoted `null` is null even on a string.
  if (written.form === "plain" && plainScalar(written.text) === null && valueOf(node, "nullable")) return null;
  const type = typeOf(node);
  if (type === "string" && written.text !== undefined) return written.text;
  if (type === "any") return untypedJson(written);
  const value = wellFormed(written);
  const scalar = value.form === "plain" ? plainScalar(value.text) : undefined;
  const isInteger = isJsonNumber(scalar) && isWhole(scalar);
  if (type === "int-or-string" && (value.form === "plain" || value.form === "quoted"))
    return isInteger ? scalar : value.text;
  if ((type === "integer" && isInteger) || (type === "number" && isJsonNumber(scalar))) return scalar;
  if (type === "boolean" && typeof scalar === "boolean") return scalar;
  if (type === "array" && value.form === "list") return value.items.map((item) => typedJson(item, node.items));
  // In controller-gen's syntax, `{}` is the empty list too.
  if (type === "array" && value.form === "map" && value.entries.length === 0) return [];
  if (type === "object" && value.form === "map") {
    const schemaOf = (key: string): SchemaNode | undefined => node.properties?.get(key)?.schema ?? node.values;
    return Object.fromEntries(value.entries.map(([key, member]) => [key, typedJson(member, schemaOf(key))]));
  }
  const fix = type === "array" ? "Write a list, or put the marker on the items with @items." : undefined;
  throw new BadValue(`has ${showWritten(value)} where ${describeType(type)} is needed`, fix);
}
