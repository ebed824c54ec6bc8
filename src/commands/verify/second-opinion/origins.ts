// Where crdgen says that a keyword of a schema came from. The second opinion checks each such claim in the source.
import type { Fact, Keyword, SchemaNode } from "../../../compiler/model/resolved.js";
import { isJsonObject, type JsonValue, ownValue } from "../../../core/json.js";
import type { Location } from "../../../core/location.js";

/** Whether a `@schema` fragment sets or removes what is at the path. */
function touches(fragment: JsonValue | undefined, [key, ...rest]: readonly string[]): boolean {
  if (key === undefined || !isJsonObject(fragment)) return fragment !== undefined;
  return touches(ownValue(fragment, key), rest);
}

const placesOf = ({ at, overrode = [] }: Fact): Location[] => [at, ...overrode.flatMap(placesOf)];

function ownOrigins(node: SchemaNode, [keyword, ...rest]: readonly string[]): Location[] {
  const field = node.properties?.get(rest[0] ?? "");
  if (keyword === "required") return field ? [field.required.at] : [];
  if (keyword === "properties") return field ? originsOf(field.schema, rest.slice(1)) : [];
  const child = keyword === "items" ? node.items : keyword === "additionalProperties" ? node.values : undefined;
  if (child) return originsOf(child, rest);
  const fact = node.keywords.get(keyword as Keyword);
  return fact ? placesOf(fact) : [];
}

/** `path` leads from the node to a keyword. `["required", name]` means whether that field is required. */
export function originsOf(node: SchemaNode, path: readonly string[]): Location[] {
  return [
    ...node.fragments.filter(({ value }) => touches(value, path)).map(({ at }) => at),
    ...ownOrigins(node, path),
    ...(node.alternatives ?? []).flatMap((member) => originsOf(member, path)),
  ];
}
