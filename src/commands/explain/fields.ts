// Finds a field in a version's schema. What @schema adds counts like any other part of it.
import { nodeOf } from "../../compiler/model/node.js";
import type { Fact, SchemaNode } from "../../compiler/model/resolved.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, ownValue } from "../../core/json.js";
import type { Located } from "../../core/location.js";
import { compareText } from "../../core/order.js";
import { EACH, type FieldPath, type PathStep } from "../../core/path.js";

export interface Field {
  readonly path: FieldPath;
  readonly node: SchemaNode;
  /** The root and the elements of a list or a map have none. */
  readonly required?: Fact<boolean>;
}

/** Returns a child of `parent`, with the parts of the parent's fragments that are about it. */
function childOf(
  parent: SchemaNode,
  own: SchemaNode | undefined,
  pick: (fragment: JsonObject) => JsonValue | undefined,
): SchemaNode | undefined {
  const inherited = parent.fragments.flatMap(({ value, at }): Located<JsonObject>[] => {
    const part = pick(value);
    return isJsonObject(part) ? [{ value: part, at }] : [];
  });
  const child = own ?? (inherited[0] && nodeOf({}, inherited[0].at));
  return child && { ...child, fragments: [...child.fragments, ...inherited] };
}

const propertiesIn = ({ properties }: JsonObject): JsonObject => (isJsonObject(properties) ? properties : {});

function elementOf({ path, node }: Field): Field | undefined {
  const element = childOf(
    node,
    node.items ?? node.values,
    (fragment) => fragment.items ?? fragment.additionalProperties,
  );
  return element && { path: [...path, EACH], node: element };
}

function propertyOf({ path, node }: Field, name: string): Field | undefined {
  const own = node.properties?.get(name);
  const child = childOf(node, own?.schema, (fragment) => ownValue(propertiesIn(fragment), name));
  if (!child) return undefined;
  const requiredBy = node.fragments.find(({ value }) => isJsonList(value.required) && value.required.includes(name));
  const stated = own?.required ?? { value: false, at: child.at };
  const required = requiredBy && !stated.value ? { value: true, at: requiredBy.at, overrode: own && [stated] } : stated;
  return { path: [...path, name], node: { ...child, at: own?.at ?? child.at }, required };
}

/** As `kubectl explain` does, this looks through lists and maps. */
export function namesIn(field: Field): string[] {
  const { properties, fragments } = field.node;
  const added = fragments.flatMap(({ value }) => Object.keys(propertiesIn(value)));
  const names = [...new Set([...(properties?.keys() ?? []), ...added])].sort(compareText);
  const element = elementOf(field);
  return names.length === 0 && element ? namesIn(element) : names;
}

export function stepInto(field: Field, step: PathStep): Field | undefined {
  const element = elementOf(field);
  return typeof step !== "string" ? element : (propertyOf(field, step) ?? (element && stepInto(element, step)));
}

export function childrenOf(field: Field): Field[] {
  const element = elementOf(field);
  return element ? [element] : namesIn(field).flatMap((name) => propertyOf(field, name) ?? []);
}
