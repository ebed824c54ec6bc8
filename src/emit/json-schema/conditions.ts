// A CRD has only `anyOf` and `not` to state a union with. An editor can explain neither, and offers each field that
// `properties` describes. These functions turn such nodes into equal ones that use `if` and `false`.
import { A_NUMBER, A_STRING } from "../../compiler/merge/unions/member-constraints.js";
import {
  isJsonList,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  mapMembers,
  ownValue,
  sameJson,
} from "../../core/json.js";

const objectsIn = (value: JsonValue | undefined): JsonObject[] => (isJsonList(value) ? value.filter(isJsonObject) : []);

const fieldsOf = (node: JsonValue | undefined): JsonObject =>
  isJsonObject(node) && isJsonObject(node.properties) ? node.properties : {};

/** The value of a node's one keyword, if it has no other. */
function only(keyword: string, node: JsonValue | undefined): JsonValue | undefined {
  return isJsonObject(node) && Object.keys(node).length === 1 ? node[keyword] : undefined;
}

const refusing = (names: readonly string[]): JsonObject => ({
  properties: Object.fromEntries(names.map((name) => [name, false])),
});

/** A field that no value fits is one that is not allowed. */
export function asField(node: JsonObject): JsonObject | false {
  return sameJson(node, { not: {} }) ? false : node;
}

/** The keywords that say `not: negated`. `isObject` says that only objects get here. */
export function negation(negated: JsonObject, isObject: boolean): JsonObject {
  if (sameJson(negated, A_STRING.not)) return { allOf: [{ type: "string" }] };
  if (sameJson(negated, A_NUMBER.not)) return { allOf: [{ type: "number" }] };
  const required = only("required", negated);
  const [name, ...others] = isObject && isJsonList(required) ? required : [];
  return typeof name === "string" && others.length === 0 ? { allOf: [refusing([name])] } : { not: negated };
}

/** The keywords that say `anyOf: choices`. "A, or not B" is "if B, then A". */
export function alternatives(choices: readonly JsonObject[]): JsonObject {
  const [first, second, ...others] = choices;
  const condition = others.length === 0 ? only("not", second) : undefined;
  if (!isJsonObject(condition)) return { anyOf: choices };
  const opposite = only("not", condition);
  return opposite === undefined ? { if: condition, then: first } : { if: opposite, else: first };
}

/** A node, and the nodes that hold wherever it does. */
const partsOf = (node: JsonObject): JsonObject[] => [node, ...objectsIn(node.allOf).flatMap(partsOf)];

function refusedBy(node: JsonValue | undefined): string[] {
  const fields = isJsonObject(node) ? partsOf(node).flatMap((part) => Object.entries(fieldsOf(part))) : [];
  return fields.filter(([, field]) => field === false).map(([name]) => name);
}

/** For a union with no discriminator: a field is not allowed beside one that none of its members has. */
function exclusionConditions(choices: readonly JsonObject[], names: readonly string[]): JsonObject[] {
  const refused = choices.map((choice) => new Set(refusedBy(choice)));
  const areExclusive = (a: string, b: string): boolean =>
    a !== b && refused.every((each) => each.has(a) || each.has(b));
  const contested = names.filter((name) => refused.some((each) => each.has(name)));
  return contested.flatMap((name) => {
    const excluded = contested.filter((other) => areExclusive(name, other));
    return excluded.length > 0 ? { if: refusing(excluded), else: refusing([name]) } : [];
  });
}

/**
 * Describes each field that only some members of a union have under the condition that allows it. Among the object's own
 * `properties` it becomes `true`, which an editor does not offer.
 */
export function withFieldsByMember(node: JsonObject): JsonObject {
  const fields = fieldsOf(node);
  const moved = new Set<string>();

  function visit(part: JsonObject): JsonObject {
    const added = exclusionConditions(objectsIn(part.anyOf), Object.keys(fields));
    const allOf = [...objectsIn(part.allOf), ...added].map(visit);
    const visited = allOf.length > 0 ? { ...part, allOf } : part;
    // Null has no fields.
    if (sameJson(part.if, { type: "null" }) && isJsonObject(part.else)) return { ...visited, else: visit(part.else) };
    const isOwned = (name: string): boolean =>
      part.then === undefined && Object.hasOwn(fields, name) && !moved.has(name);
    const owned = refusedBy(part.else).filter(isOwned);
    for (const name of owned) moved.add(name);
    const properties = Object.fromEntries(owned.map((name) => [name, ownValue(fields, name)]));
    return owned.length > 0 ? { ...visited, then: { properties } } : visited;
  }

  const visited = visit(node);
  return moved.size > 0
    ? { ...visited, properties: mapMembers(fields, (field, name) => moved.has(name) || field) }
    : node;
}
