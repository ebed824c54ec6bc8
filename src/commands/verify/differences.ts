// Where two texts of a CRD differ, by field path.
import { diffArrays, structuredPatch } from "diff";
import { excerpt } from "../../core/excerpt.js";
import { elementPath, propertyPath } from "../../core/field-path.js";
import {
  canonicalText,
  isJsonList,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  ownValue,
  sameJson,
  showJson,
} from "../../core/json.js";
import { compareText } from "../../core/order.js";
import { documentsIn } from "../../host/manifests/parse-manifests.js";

const MOST_LINES = 24;
const MOST_COLUMNS = 160;

type Value = JsonValue | undefined;

export interface Difference {
  /** Set inside a version. */
  readonly version?: string;
  /** Inside a version's schema, the field of the resource; anywhere else, the path in the CRD. */
  readonly path: string;
  /** Set inside a schema. */
  readonly keyword?: string;
  readonly before: Value;
  readonly after: Value;
}

function members(before: JsonObject, after: JsonObject): [key: string, before: Value, after: Value][] {
  const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])].sort(compareText);
  return keys
    .map((key): [string, Value, Value] => [key, ownValue(before, key), ownValue(after, key)])
    .filter(([, a, b]) => !sameJson(a, b));
}

function inSchema(before: Value, after: Value, path: string, version: string): Difference[] {
  if (!isJsonObject(before) || !isJsonObject(after)) return [{ version, path, before, after }];
  return members(before, after).flatMap(([keyword, a, b]) => {
    if (keyword === "items" || keyword === "additionalProperties") return inSchema(a, b, elementPath(path), version);
    const [fieldsA = {}, fieldsB = {}] = [a, b];
    if (keyword !== "properties" || !isJsonObject(fieldsA) || !isJsonObject(fieldsB))
      return [{ version, path, keyword, before: a, after: b }];
    return members(fieldsA, fieldsB).flatMap(([name, x, y]) => inSchema(x, y, propertyPath(path, name), version));
  });
}

function byName(versions: readonly JsonValue[]): JsonObject {
  return Object.fromEntries(
    versions.filter(isJsonObject).map((each) => [typeof each.name === "string" ? each.name : "", each]),
  );
}

function inDocument(before: Value, after: Value, path: string, version?: string): Difference[] {
  if (version !== undefined && path === "schema.openAPIV3Schema") return inSchema(before, after, "", version);
  if (version === undefined && path === "spec.versions" && isJsonList(before) && isJsonList(after)) {
    return members(byName(before), byName(after)).flatMap(([name, a, b]) => inDocument(a, b, "", name));
  }
  if (!isJsonObject(before) || !isJsonObject(after)) return [{ version, path, before, after }];
  return members(before, after).flatMap(([key, a, b]) => inDocument(a, b, propertyPath(path, key), version));
}

/** None if either text is not one YAML document, or if they differ only in how they are written. */
export function differencesBetween(before: string, after: string): Difference[] {
  const [a, b] = [documentsIn(before), documentsIn(after)];
  return a?.length === 1 && b?.length === 1 ? inDocument(a[0], b[0], "") : [];
}

/** Between two entries of `spec.versions`. */
export function differencesInVersion(before: JsonObject, after: JsonObject, version: string): Difference[] {
  return sameJson(before, after) ? [] : inDocument(before, after, "", version);
}

export function placeOf({ version, path, keyword }: Pick<Difference, "version" | "path" | "keyword">): string {
  return [version, path, keyword && `(${keyword})`].filter(Boolean).join(" ");
}

function changedLines(difference: Difference): string[] {
  const { before, after } = difference;
  const line = (sign: string, value: Value): string[] => (value === undefined ? [] : [`${sign} ${showJson(value)}`]);
  if (typeof before === "string" && typeof after === "string" && `${before}${after}`.includes("\n"))
    return textLines(before, after).filter((each) => /^[-+]/.test(each));
  if (!isJsonList(before) || !isJsonList(after) || canonicalText(before).length < MOST_COLUMNS)
    return [...line("-", before), ...line("+", after)];
  return diffArrays([...before], [...after], { comparator: sameJson }).flatMap(({ added, removed, value }) =>
    added || removed ? value.flatMap((item) => line(added ? "+" : "-", item)) : [],
  );
}

function textLines(before: string, after: string): string[] {
  const patch = structuredPatch("", "", before, after, "", "", { context: 1, maxEditLength: 2000 });
  return (
    patch?.hunks.flatMap(({ oldStart, lines }) => [`line ${oldStart}`, ...lines]) ?? [
      "They have too little in common to compare.",
    ]
  );
}

/** A short diff: by field path where the meaning differs, else by line. */
export function showDifferences(differences: readonly Difference[], before: string, after: string): string {
  const lines =
    differences.length > 0
      ? differences.flatMap((each) => [placeOf(each), ...changedLines(each)])
      : textLines(before, after);
  const shown = lines.slice(0, MOST_LINES).map((line) => excerpt(line, MOST_COLUMNS));
  return [...shown, ...(lines.length > MOST_LINES ? [`... and ${lines.length - MOST_LINES} more lines`] : [])].join(
    "\n",
  );
}
