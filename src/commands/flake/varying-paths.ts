// Finds the parts of a document that vary between runs, and counts the runs that gave each value.
import { canonicalText, isJsonList, isJsonObject, type JsonValue, ownValue } from "../../core/json.js";
import { findVariations, type ItemPairing, type JsonVariation, type MaybeJson } from "../../core/json-diff.js";
import { compareText, groupBy } from "../../core/order.js";
import type { FieldPath } from "../../core/path.js";

/** A value, and the number of runs that gave it. */
export interface Sample<Value = MaybeJson> {
  readonly value: Value;
  readonly runs: number;
}

export interface VaryingPath {
  readonly path: FieldPath;
  readonly varies: JsonVariation["varies"];
  /** The distinct values, the most frequent first. An order is given by the members' names, if they have any. */
  readonly samples: readonly Sample[];
}

type JsonList = readonly JsonValue[];

/** The fields that usually identify the items of a list in Kubernetes' APIs. */
const NAMING_KEYS = ["name", "type", "key", "rule"];

/** Counts the runs for each distinct value. `values` has one entry for each of the `samples`. */
export function tally(values: readonly MaybeJson[], samples: readonly Sample<unknown>[]): Sample[] {
  const counted = samples.map(({ runs }, index) => ({ value: values[index], runs }));
  return [...groupBy(counted, ({ value }) => canonicalText(value)).values()]
    .map((same) => ({ value: same[0].value, runs: same.reduce((sum, { runs }) => sum + runs, 0) }))
    .sort((a, b) => b.runs - a.runs);
}

export function mapSamples<From, To>(samples: readonly Sample<From>[], change: (value: From) => To): Sample<To>[] {
  return samples.map(({ value, runs }) => ({ value: change(value), runs }));
}

/** Two values have the same text if they differ at most in the order of their lists and keys. */
function unorderedText(value: MaybeJson): string {
  if (isJsonList(value)) return `[${value.map(unorderedText).sort(compareText).join()}]`;
  if (!isJsonObject(value)) return canonicalText(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${unorderedText(member)}`);
  return `{${members.sort(compareText).join()}}`;
}

function areReordered(lists: readonly JsonList[]): boolean {
  const contents = new Set(lists.map(unorderedText));
  return contents.size === 1 && new Set(lists.map((items) => items.map(unorderedText).join())).size > 1;
}

function identifiesItems(key: string, items: JsonList): boolean {
  const names = items.filter(isJsonObject).map((item) => ownValue(item, key));
  return new Set(names.filter((name) => typeof name === "string")).size === items.length;
}

function pairItems(lists: readonly JsonList[]): ItemPairing {
  const key = NAMING_KEYS.find((each) => lists.every((items) => identifiesItems(each, items)));
  if (key !== undefined) return { keys: [key] };
  const holdScalars = lists.some((items) => items.some((item) => typeof item !== "object" || item === null));
  const differInLength = lists.some(({ length }) => length !== lists[0]?.length);
  return holdScalars || differInLength || areReordered(lists) ? "whole" : "index";
}

/** Turns the keys of items, such as `[{ name: "a" }]`, into their names. */
function itemNames(keys: MaybeJson): MaybeJson {
  return isJsonList(keys) ? keys.filter(isJsonObject).flatMap((key) => Object.values(key) as JsonValue[]) : keys;
}

export function varyingPaths(samples: readonly Sample[]): VaryingPath[] {
  const documents = samples.map(({ value }) => value);
  return findVariations(documents, { pairItems }).map(({ path, varies, values }) => ({
    path,
    varies: varies === "value" && values.every(isJsonList) && areReordered(values) ? "item-order" : varies,
    samples: tally(varies === "item-order" ? values.map(itemNames) : values, samples),
  }));
}
