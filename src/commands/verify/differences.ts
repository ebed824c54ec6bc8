// Finds where two forms of one CRD differ, by version, field and keyword.
import { isJsonObject, type JsonObject } from "../../core/json.js";
import {
  diffJson,
  type DiffOptions,
  type JsonDifference,
  type MaybeJson,
  splitIntoEntries,
} from "../../core/json-diff.js";
import { EACH, type FieldPath, showPath } from "../../core/path.js";
import { documentsIn } from "../../host/manifests/parse-manifests.js";
import { HIDDEN_LINES, mentionsSecret, secretsIn } from "../../schema/secrets.js";
import { type CrdPlace, holdsElementSchema, placeInCrd, showPlace } from "./crd-place.js";
import { showTextDiff, showValueDiff } from "./show-diff.js";

export interface FieldMismatch extends CrdPlace {
  readonly before: MaybeJson;
  readonly after: MaybeJson;
}

/** The value of a schema keyword, such as a `default`, is shown whole unless it holds the schemas of fields. */
function isKeywordValue(path: FieldPath): boolean {
  const [keyword] = placeInCrd(path).keyword ?? [];
  return keyword !== undefined && keyword !== "properties" && !holdsElementSchema(keyword);
}

const BY_FIELD: DiffOptions = {
  pairItems: (_lists, path) => (showPath(path) === "spec.versions" ? { keys: ["name"] } : "whole"),
  isAtomic: isKeywordValue,
};

function asMismatches(difference: JsonDifference): FieldMismatch[] {
  const { before, after } = difference;
  const place = placeInCrd(difference.path);
  const [keyword] = place.keyword ?? [];
  if (holdsElementSchema(keyword)) return [{ version: place.version, path: [...place.path, EACH], before, after }];
  const fields = keyword === "properties" ? splitIntoEntries(difference) : undefined;
  return fields?.flatMap(asMismatches) ?? [{ ...place, before, after }];
}

function compareCrds(before: MaybeJson, after: MaybeJson): FieldMismatch[] {
  return diffJson(before, after, BY_FIELD).flatMap(asMismatches);
}

/** Finds nothing if either text is not one YAML document, or if they differ only in how they are written. */
export function compareCrdTexts(before: string, after: string): FieldMismatch[] {
  const [a, b] = [documentsIn(before), documentsIn(after)];
  return a?.length === 1 && b?.length === 1 && isJsonObject(b[0]) ? compareCrds(a[0], b[0]) : [];
}

/** Compares two entries of `spec.versions` that have the same name. */
export function compareVersionEntries(before: JsonObject, after: JsonObject): FieldMismatch[] {
  return compareCrds({ spec: { versions: [before] } }, { spec: { versions: [after] } });
}

export function showMismatches(mismatches: readonly FieldMismatch[]): string {
  return showValueDiff(mismatches.map((each) => ({ ...each, title: showPlace(each) })));
}

/** A Secret may have been added to a generated file by hand. A CRD's description may only speak of one. */
function holdsSecret(text: string): boolean {
  if (!mentionsSecret(text)) return false;
  const documents = documentsIn(text);
  return !documents || secretsIn(documents).length > 0;
}

/** Shows the fields that differ or, if there are none, the lines that do. */
export function showFileDiff(mismatches: readonly FieldMismatch[], before: string, after: string): string {
  if (holdsSecret(before) || holdsSecret(after)) return HIDDEN_LINES;
  return mismatches.length > 0 ? showMismatches(mismatches) : showTextDiff(before, after);
}
