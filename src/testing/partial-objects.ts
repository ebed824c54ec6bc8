// The objects that server-side apply has the webhook convert while it works out what each manager owns.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../core/json.js";
import type { MaybeJson } from "../core/json-diff.js";
import { ANYTHING, itemLayout, mapKeysOf, memberLayout, type SchemaLayout } from "../runtime/conversion/layout.js";
import { LIST_TYPE, MAP_TYPE, RESOURCE_FIELDS } from "../schema/keywords.js";
import { nodesOf, type ValueNode, withValueAt } from "./nodes.js";
import type { Random } from "./random.js";
import { isPartial, type TestedVersion } from "./version.js";

/** Server-side apply may leave out any field but the keys of an item. */
function isRequired({ path, parent }: ValueNode): boolean {
  const name = String(path.at(-1));
  const isKey = mapKeysOf(parent?.parent?.layout.schema ?? {}).includes(name);
  return !isKey && parent?.layout.schema.required?.includes(name) === true;
}

/** The object without its metadata, its spec or some of its required fields. */
export function partOf(version: TestedVersion, whole: JsonObject, random: Random): JsonObject | undefined {
  const required = nodesOf(version.layout, whole)
    .filter(isRequired)
    .map(({ path }) => path);
  const odds = random.pick([0.2, 0.5, 1]) ?? 1;
  const removed = [
    ...required.filter(() => random.chance(odds)),
    ...[["metadata"], ["spec"]].filter(() => random.chance(0.25)),
  ];
  const part = removed.reduce((object, path) => withValueAt(object, path, undefined), whole);
  const errors = version.errorsIn(part);
  return removed.length > 0 && (errors.length === 0 || isPartial(errors)) ? part : undefined;
}

/**
 * The object once the server has taken one manager's fields out. An atomic value goes whole or stays whole, and an item
 * keeps its keys. An object or a list that loses all that it held becomes null. No bound or rule is checked.
 */
export function prunedOf(version: TestedVersion, whole: JsonObject, random: Random): JsonObject {
  const odds = random.pick([0.1, 0.3, 0.7]) ?? 1;

  function prunedMembers(layout: SchemaLayout, object: JsonObject, kept: readonly string[]): JsonObject {
    const entries = Object.entries(object).map(
      ([key, member]) =>
        [key, kept.includes(key) ? member : pruned(memberLayout(layout, key) ?? ANYTHING, member)] as const,
    );
    return Object.fromEntries(entries.filter(([, member]) => member !== undefined));
  }

  function pruned(layout: SchemaLayout, value: MaybeJson, keys: readonly string[] = []): MaybeJson {
    const { schema } = layout;
    const isGranularList = isJsonList(value) && (schema[LIST_TYPE] ?? "atomic") !== "atomic";
    const isGranular = isGranularList || (isJsonObject(value) && schema[MAP_TYPE] !== "atomic");
    if (random.chance(isGranular ? odds / 4 : odds)) return undefined;
    if (!isGranular || Object.keys(value).length === 0) return value;
    const left: JsonValue = isJsonList(value)
      ? value.map((item) => pruned(itemLayout(layout), item, mapKeysOf(schema))).filter((item) => item !== undefined)
      : prunedMembers(layout, value, keys);
    return Object.keys(left).length === 0 ? null : left;
  }

  return prunedMembers(version.layout, whole, RESOURCE_FIELDS);
}
