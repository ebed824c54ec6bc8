// Finds the smallest parts in which two or more JSON values differ.
import {
  canonicalText,
  isJsonList,
  isJsonNumber,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  ownValue,
  sameJson,
} from "./json.js";
import { compareText } from "./order.js";
import type { FieldPath, PathStep } from "./path.js";

/** A value, or `undefined` where there is none. */
export type MaybeJson = JsonValue | undefined;

type JsonList = readonly JsonValue[];

/**
 * How the items of lists are paired: by position, by the values of key fields, or not at all. Lists in which the key
 * fields do not identify every item are compared whole.
 */
export type ItemPairing = "index" | "whole" | { readonly keys: readonly string[] };

export interface DiffOptions {
  /** Called with the lists at one path. Default: lists are compared whole. */
  readonly pairItems?: (lists: readonly JsonList[], path: FieldPath) => ItemPairing;
  /** A difference anywhere beneath such a path is reported at the path itself. */
  readonly isAtomic?: (path: FieldPath) => boolean;
}

export interface JsonDifference {
  readonly path: FieldPath;
  readonly before: MaybeJson;
  readonly after: MaybeJson;
}

export interface JsonVariation {
  readonly path: FieldPath;
  /** What varies: the value, the order of an object's keys, or the order of items that were paired by key. */
  readonly varies: "value" | "key-order" | "item-order";
  /** One for each input. For an order, it lists the keys that all inputs have; an item's key is an object. */
  readonly values: readonly MaybeJson[];
}

interface Walk extends DiffOptions {
  /** Without it, members are visited in sorted order, so their written order never shows in the result. */
  readonly comparesOrder: boolean;
  readonly found: JsonVariation[];
}

/** The members of an object or a list, each under a name that finds it again in the other inputs. */
type Members = ReadonlyMap<string, { readonly step: PathStep; readonly value: MaybeJson }>;

function isSame(a: MaybeJson, b: MaybeJson): boolean {
  // A bigint and a number can be the same value.
  return isJsonNumber(a) && isJsonNumber(b) ? a >= b && a <= b : sameJson(a, b);
}

function membersOfObject(object: JsonObject): Members {
  return new Map(Object.entries(object).map(([key, value]) => [key, { step: key, value }]));
}

function membersByKey(list: JsonList, keys: readonly string[]): Members | undefined {
  const members = new Map(
    list
      .filter(isJsonObject)
      .filter((item) => keys.every((name) => ownValue(item, name) !== undefined))
      .map((item) => {
        const key = Object.fromEntries(keys.map((name) => [name, ownValue(item, name)]));
        return [canonicalText(key), { step: { key }, value: item }];
      }),
  );
  return members.size === list.length ? members : undefined;
}

/** Each list of names without those that another list lacks. Returns undefined if they are then all in one order. */
export function differingOrders(names: readonly (readonly string[])[]): string[][] | undefined {
  const sets = names.map((each) => new Set(each));
  const orders = names.map((each) => each.filter((name) => sets.every((set) => set.has(name))));
  return orders.some((order) => order.some((name, index) => name !== orders[0]?.[index])) ? orders : undefined;
}

function visitMembers(inputs: readonly Members[], varies: JsonVariation["varies"], path: FieldPath, walk: Walk): void {
  const steps = new Map<string, PathStep>(
    inputs.flatMap((members) => [...members].map(([name, { step }]) => [name, step])),
  );
  const orders = walk.comparesOrder ? differingOrders(inputs.map((members) => [...members.keys()])) : undefined;
  const keyOf = (name: string): JsonValue => {
    const step = steps.get(name);
    return typeof step === "object" ? step.key : name;
  };
  if (orders) walk.found.push({ path, varies, values: orders.map((order) => order.map(keyOf)) });
  for (const [name, step] of walk.comparesOrder ? steps : [...steps].sort(([a], [b]) => compareText(a, b))) {
    const values = inputs.map((members) => members.get(name)?.value);
    visit(values, [...path, step], walk);
  }
}

function visitLists(lists: readonly JsonList[], path: FieldPath, walk: Walk): void {
  const pairing = walk.pairItems?.(lists, path) ?? "whole";
  if (pairing === "whole") return compareWhole(lists, path, walk);
  if (pairing !== "index") {
    const keyed = lists.map((list) => membersByKey(list, pairing.keys));
    const isKeyed = keyed.every((members) => members !== undefined);
    return isKeyed ? visitMembers(keyed, "item-order", path, walk) : compareWhole(lists, path, walk);
  }
  const length = Math.max(...lists.map((list) => list.length));
  for (let index = 0; index < length; index++) {
    const items = lists.map((list) => list[index]);
    visit(items, [...path, index], walk);
  }
}

function compareWhole(values: readonly MaybeJson[], path: FieldPath, walk: Walk): void {
  if (!values.every((value) => isSame(value, values[0]))) walk.found.push({ path, varies: "value", values });
}

function visit(values: readonly MaybeJson[], path: FieldPath, walk: Walk): void {
  if (values.every((value) => value === values[0])) return;
  if (walk.isAtomic?.(path)) compareWhole(values, path, walk);
  else if (values.every(isJsonList)) visitLists(values, path, walk);
  else if (values.every(isJsonObject)) visitMembers(values.map(membersOfObject), "key-order", path, walk);
  else compareWhole(values, path, walk);
}

/** The differences, sorted by path. The order of an object's keys, and of items paired by key, does not count. */
export function diffJson(before: MaybeJson, after: MaybeJson, options: DiffOptions = {}): JsonDifference[] {
  const found: JsonVariation[] = [];
  visit([before, after], [], { ...options, comparesOrder: false, found });
  return found.map(({ path, values }) => ({ path, before: values[0], after: values[1] }));
}

/** Compares any number of values at once. Written order counts, and the result follows it. */
export function findVariations(values: readonly MaybeJson[], options: DiffOptions = {}): JsonVariation[] {
  const found: JsonVariation[] = [];
  visit(values, [], { ...options, comparesOrder: true, found });
  return found;
}

/** One difference for each entry of an object that was added or removed. Returns undefined for any other difference. */
export function splitIntoEntries({ path, before = {}, after = {} }: JsonDifference): JsonDifference[] | undefined {
  if (!isJsonObject(before) || !isJsonObject(after)) return undefined;
  return diffJson(before, after).map((entry) => ({ ...entry, path: [...path, ...entry.path] }));
}
