// Walks all the versions of one value at once, and finds the smallest parts of it that vary.
import { canonicalText, isJsonList, isJsonObject, type JsonObject, type JsonValue, ownValue } from "../../core/json.js";
import { compareText, groupBy } from "../../core/order.js";

export interface Sample<Value = JsonValue | undefined> {
  readonly value: Value;
  readonly runs: number;
}

/** A map's key, a list's index, or the item of a list whose `key` is `name`. */
export type Step = string | number | { readonly key: string; readonly name: string };

export interface VaryingPath {
  readonly steps: readonly Step[];
  /** `keys` and `items`: the same members in different orders, and the values are then their names where they have any. */
  readonly varies: "value" | "keys" | "items";
  /** Each once, the most frequent first. */
  readonly samples: readonly Sample[];
}

/** What tells the items of a list apart in Kubernetes' APIs. */
const NAMING_KEYS = ["name", "type", "key", "rule"];

export function tally<Value>(samples: readonly Sample<Value>[]): Sample<Value>[] {
  return [...groupBy(samples, ({ value }) => canonicalText(value)).values()]
    .map((same) => ({ value: same[0].value, runs: same.reduce((sum, { runs }) => sum + runs, 0) }))
    .sort((a, b) => b.runs - a.runs);
}

export function project<From, To>(samples: readonly Sample<From>[], pick: (value: From) => To): Sample<To>[] {
  return samples.map(({ value, runs }) => ({ value: pick(value), runs }));
}

function allAre<Value extends JsonValue>(
  samples: readonly Sample[],
  test: (value: unknown) => value is Value,
): samples is Sample<Value>[] {
  return samples.every(({ value }) => test(value));
}

/** The same for two values that differ at most in the order of their lists. */
function orderlessText(value: JsonValue | undefined): string {
  if (isJsonList(value)) return `[${value.map(orderlessText).sort(compareText).join()}]`;
  if (!isJsonObject(value)) return canonicalText(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${orderlessText(member)}`);
  return `{${members.sort(compareText).join()}}`;
}

export type Members = ReadonlyMap<string, JsonValue | undefined>;

/** The orders in which the members that all samples have stand, if there is more than one. */
export function ordersOf(samples: readonly Sample<Members>[]): Sample<string[]>[] | undefined {
  const isShared = (name: string): boolean => samples.every(({ value }) => value.has(name));
  const orders = tally(project(samples, (members) => [...members.keys()].filter(isShared)));
  return orders.length > 1 ? orders : undefined;
}

export function namesIn(samples: readonly Sample<Members>[]): string[] {
  return [...new Set(samples.flatMap(({ value }) => [...value.keys()]))];
}

function inMembers(samples: readonly Sample<Members>[], steps: readonly Step[], key?: string): VaryingPath[] {
  const orders = ordersOf(samples);
  const inside = namesIn(samples).flatMap((name) =>
    varyingPaths(
      project(samples, (members) => members.get(name)),
      [...steps, key === undefined ? name : { key, name }],
    ),
  );
  return orders ? [{ steps, varies: key === undefined ? "keys" : "items", samples: orders }, ...inside] : inside;
}

/** The items by the value of `key`, if that tells them all apart. */
function byName(items: readonly JsonValue[], key: string): Members | undefined {
  const named = new Map<string, JsonObject>();
  for (const item of items.filter(isJsonObject)) {
    const name = ownValue(item, key);
    if (typeof name === "string") named.set(name, item);
  }
  return named.size === items.length ? named : undefined;
}

function inLists(samples: readonly Sample<readonly JsonValue[]>[], steps: readonly Step[]): VaryingPath[] {
  for (const key of NAMING_KEYS) {
    const named = project(samples, (items) => byName(items, key));
    if (named.every((sample): sample is Sample<Members> => sample.value !== undefined))
      return inMembers(named, steps, key);
  }
  const differ = (view: (items: readonly JsonValue[]) => JsonValue): boolean =>
    tally(project(samples, view)).length > 1;
  const areContainers = samples.every(({ value }) => value.every((item) => typeof item === "object" && item !== null));
  const isShuffled = !differ(orderlessText) && differ((items) => items.map(orderlessText));
  if (isShuffled) return [{ steps, varies: "items", samples: tally(samples) }];
  if (!areContainers || differ(({ length }) => length)) return asWhole(samples, steps);
  return (samples[0]?.value ?? []).flatMap((_, index) =>
    varyingPaths(
      project(samples, (items) => items[index]),
      [...steps, index],
    ),
  );
}

function asWhole(samples: readonly Sample[], steps: readonly Step[]): VaryingPath[] {
  const values = tally(samples);
  return values.length > 1 ? [{ steps, varies: "value", samples: values }] : [];
}

export function varyingPaths(samples: readonly Sample[], steps: readonly Step[] = []): VaryingPath[] {
  if (samples.every(({ value }) => value === samples[0]?.value)) return [];
  if (allAre(samples, isJsonList)) return inLists(samples, steps);
  if (!allAre(samples, isJsonObject)) return asWhole(samples, steps);
  return inMembers(
    project(samples, (object) => new Map(Object.entries(object))),
    steps,
  );
}
