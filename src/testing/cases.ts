// The objects and edits that a conversion is tried with.
import { isJsonList, type JsonObject } from "../core/json.js";
import type { MaybeJson } from "../core/json-diff.js";
import { type DocumentPath, type FieldPath, startsWith } from "../core/path.js";
import { isSame, memberOf } from "../runtime/conversion/values.js";
import { nodesOf } from "./nodes.js";
import type { Random } from "./random.js";
import { ValueMaker } from "./value-maker.js";
import type { TestedVersion } from "./version.js";

/** The odds of each optional field, in turn. The first object is full, so that even one run reaches most fields. */
const DENSITIES = [1, 0.8, 0.5, 0.8, 0.2];

/** Sets a value or, for `undefined`, removes one. */
export interface Edit {
  readonly path: DocumentPath;
  readonly value: MaybeJson;
}

export interface MadeObjects {
  readonly objects: readonly JsonObject[];
  /** The innermost fields for which no valid value was found. */
  readonly unmade: readonly FieldPath[];
}

export function makeObjects(version: TestedVersion, count: number, random: Random): MadeObjects {
  const maker = new ValueMaker(random);
  const objects: JsonObject[] = [];
  for (let tries = 0; objects.length < count && tries < 2 * count + 20; tries++) {
    const labelled = random.chance(0.3) ? { labels: { app: "a" }, annotations: { "example.com/note": "a" } } : {};
    const identity = { ...version.type, metadata: { name: "a", ...labelled } };
    const object = maker.makeObject(version.layout, identity, DENSITIES[tries % DENSITIES.length] ?? 1);
    if (object && version.errorsIn(object).length === 0) objects.push(object);
  }
  const { unmade } = maker;
  return {
    objects,
    unmade: unmade.filter((path) => !unmade.some((other) => other !== path && startsWith(other, path))),
  };
}

/** Removes a value, reverses a list, or takes a field or an item from `donor`, which is of the same version. */
export function someEdit(
  version: TestedVersion,
  object: JsonObject,
  donor: JsonObject,
  random: Random,
): Edit | undefined {
  const node = random.pick(nodesOf(version.layout, object));
  if (!node) return undefined;
  const { path, value } = node;
  if (random.chance(0.25)) return { path, value: undefined };
  if (isJsonList(value) && random.chance(0.4)) return { path, value: value.toReversed() };
  const other = random.pick(nodesOf(version.layout, donor).filter(({ layout }) => layout === node.layout))?.value;
  if (other === undefined || isSame(other, value)) return { path, value: undefined };
  if (isJsonList(value) && isJsonList(other)) return { path, value: [...other.slice(0, 1), ...value] };
  const name = random.pick([...node.layout.fields.keys()]);
  return name === undefined ? { path, value: other } : { path: [...path, name], value: memberOf(other, name) };
}
