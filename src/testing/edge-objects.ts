// Objects that are the same for every seed, in which each field in turn takes the values that often break conversions.
// Random objects have an empty list or a text with a comma only now and then, which would make `savedPaths` vary.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../core/json.js";
import type { MaybeJson } from "../core/json-diff.js";
import { showPath, startsWith } from "../core/path.js";
import { ANYTHING } from "../runtime/conversion/layout.js";
import { sortedJson, withMember } from "../runtime/conversion/values.js";
import { makeObjects } from "./cases.js";
import { fieldPathIn, nodesOf, type ValueNode, withValueAt } from "./nodes.js";
import { Random } from "./random.js";
import { edgeScalars } from "./scalars.js";
import { literalsIn } from "./value-maker.js";
import type { TestedVersion } from "./version.js";

const LIMITS = {
  /** The objects that are made first, so that each field has one that holds it. */
  holders: 20,
  /** More made objects, for what shows only in a combination of fields. */
  combinations: 100,
  /** The length of all objects of a version together, as JSON. A large kind gets only the first values of each field. */
  characters: 200_000,
};

interface Holder {
  readonly object: JsonObject;
  readonly node: ValueNode;
}

const sizeOf = ({ value }: ValueNode): number => (typeof value === "object" && value ? Object.keys(value).length : -1);

/** For each field, the first object in which it has the most members. */
function holdersIn({ layout }: TestedVersion, objects: readonly JsonObject[]): Holder[] {
  const holders = new Map<string, Holder>();
  for (const object of objects) {
    for (const node of nodesOf(layout, object)) {
      // What a schema leaves open, such as an embedded resource's metadata, has no edges.
      if (node.layout === ANYTHING) continue;
      const field = showPath(fieldPathIn(layout, node.path));
      const known = holders.get(field);
      if (!known || sizeOf(node) > sizeOf(known.node)) holders.set(field, { object, node });
    }
  }
  return [...holders.values()];
}

/** The object without the optional fields that are neither around the node nor within it. */
function alone({ layout }: TestedVersion, { object, node }: Holder): JsonObject {
  const isNeeded = ({ path, parent }: ValueNode): boolean =>
    startsWith(node.path, path) ||
    startsWith(path, node.path) ||
    typeof path.at(-1) === "number" ||
    parent?.layout.schema.required?.includes(String(path.at(-1))) === true;
  const others = nodesOf(layout, object).filter((other) => !isNeeded(other));
  return others.reduce((rest, { path }) => withValueAt(rest, path, undefined), object);
}

function hintsFor(node: ValueNode | undefined): JsonValue[] {
  return node ? [...literalsIn(node.layout.schema), ...hintsFor(node.parent)] : [];
}

/** Two items that are equal, or that agree in one field, which a function may take for their key. */
function listsWithTwins([first, second]: readonly JsonValue[]): JsonValue[] {
  if (first === undefined) return [];
  const twins =
    isJsonObject(first) && isJsonObject(second)
      ? Object.keys(first).flatMap((name) => [second, {}].map((rest) => withMember(rest, name, first[name])))
      : [];
  return [first, ...twins].map((twin) => [first, twin]);
}

/** The emptiest value comes first. */
function edgeValues(node: ValueNode, random: Random): MaybeJson[] {
  const { value, layout } = node;
  const absent = layout.schema.nullable ? [undefined, null] : [undefined];
  if (isJsonList(value)) return [[], ...absent, value.slice(0, 1), value.toReversed(), ...listsWithTwins(value)];
  if (isJsonObject(value)) return [{}, ...absent];
  const scalars = edgeScalars(layout.schema, hintsFor(node), random);
  return [...scalars.slice(0, 1), ...absent, ...scalars.slice(1)];
}

/** Returns the first variant of each field, then the second of each, and so on. */
function* variantsOf(version: TestedVersion, holders: readonly Holder[], random: Random): Generator<JsonObject> {
  const fields = holders.map((holder) => ({ ...holder, values: edgeValues(holder.node, random) }));
  for (const field of fields) {
    const bare = alone(version, field);
    yield bare;
    yield withValueAt(bare, field.node.path, field.values[0]);
  }
  for (let turn = 0; fields.some(({ values }) => turn < values.length); turn++) {
    for (const { object, node, values } of fields)
      if (turn < values.length) yield withValueAt(object, node.path, values[turn]);
  }
}

function* candidatesOf(version: TestedVersion): Generator<JsonObject> {
  const random = new Random(0);
  const { objects } = makeObjects(version, LIMITS.holders, random);
  yield* variantsOf(version, holdersIn(version, objects), random);
  if (objects.length > 0) yield* makeObjects(version, LIMITS.combinations, random).objects;
}

/** All are valid, and no two are equal. */
export function edgeObjects(version: TestedVersion): JsonObject[] {
  const seen = new Set<string>();
  const objects: JsonObject[] = [];
  let characters = 0;
  for (const object of candidatesOf(version)) {
    const text = sortedJson(object);
    if (seen.has(text)) continue;
    seen.add(text);
    if (version.errorsIn(object).length === 0) objects.push(object);
    if ((characters += text.length) > LIMITS.characters) break;
  }
  return objects;
}
