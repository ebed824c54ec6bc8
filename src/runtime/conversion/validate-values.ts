// Validates saved values against the schema. Any writer can edit the annotation, and the server does not validate what
// a webhook returns.
import { embeddedFindings } from "../../apiserver/admission/embedded.js";
import { duplicateFindings } from "../../apiserver/admission/list-types.js";
import { schemaFindings } from "../../apiserver/admission/schema/schema-findings.js";
import { runRules } from "../../apiserver/cel/run-rules.js";
import { hasRules } from "../../apiserver/has-rules.js";
import { sentenceAbout, type ValueFinding } from "../../apiserver/value-finding.js";
import { isError } from "../../core/finding.js";
import { isJsonList, isJsonObject, type JsonValue, withoutUndefined } from "../../core/json.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import { EMBEDDED, LIST_TYPE, VALIDATIONS } from "../../schema/keywords.js";
import { mapSchema } from "../../schema/walk.js";
import { isValidInMetadata } from "./body.js";
import { messageOf } from "./conversion-error.js";
import { prune } from "./copy-values.js";
import { keyText } from "./item-names.js";
import { mapKeysOf, type SchemaLayout, withDefaults } from "./layout.js";
import { sortedJson } from "./values.js";

/** These can fail just because a required field is missing, as it is in the objects of a server-side apply. */
const KEYWORDS_OF_ABSENCE = ["required", "minProperties", "anyOf", "oneOf", "not", VALIDATIONS];

/** The keywords that can refuse a list or an object although each of its members is valid. */
const OWN_KEYWORDS = ["minItems", "maxItems", "maxProperties", "enum", "allOf", "anyOf", "oneOf", "not"] as const;

/**
 * Removes rules with `optionalOldSelf`, which would treat a stored value as new. Other transition rules never run here.
 */
export function withoutTransitionRules(root: Schema): Schema {
  return mapSchema(root, (node) => ({
    ...node,
    [VALIDATIONS]: node[VALIDATIONS]?.filter((rule) => !rule.optionalOldSelf),
  }));
}

function ruleFindings(layout: SchemaLayout, schema: Schema, value: JsonValue, isRoot: boolean): ValueFinding[] {
  if (!hasRules(schema)) return [];
  const isResourceRoot = isRoot || schema[EMBEDDED] === true;
  return runRules(schema, withDefaults(layout, value), undefined, { isResourceRoot, ratchet: false });
}

function sentencesOf(
  findings: readonly ValueFinding[],
  { schema }: SchemaLayout,
  value: JsonValue,
  path: DocumentPath,
): string[] {
  const errors = findings.filter(isError);
  const lacksField = ({ keyword }: ValueFinding): boolean => keyword === "required";
  const isPartial = errors.length > 0 && (errors.some(lacksField) || schemaFindings(schema, value).some(lacksField));
  // Items that lack their keys all look the same, but are not duplicates.
  const incomplete = new Set(errors.filter(lacksField).map(({ at }) => showPath(at.slice(0, -1))));
  return errors
    .filter(({ original, at }) => !(original && incomplete.has(showPath(at))))
    .filter(({ keyword = "" }) => !(isPartial && KEYWORDS_OF_ABSENCE.includes(keyword)))
    .map((finding) => sentenceAbout(showPath([...path, ...finding.at]) || "the object", finding));
}

function metadataProblem(path: DocumentPath, value: JsonValue): string | undefined {
  if (isJsonObject(value))
    return Object.entries(value)
      .map(([key, member = null]) => metadataProblem([...path, key], member))
      .find(Boolean);
  const [, field = "", key = ""] = path.map(String);
  return isValidInMetadata(field, key, value) ? undefined : `${showPath(path)} is not valid in metadata.`;
}

function unknownFieldIn(layout: SchemaLayout, value: JsonValue, path: DocumentPath): string | undefined {
  let problem: string | undefined;
  try {
    prune(layout, value, (at) => void (problem ??= `${showPath([...path, ...at])} is not a known field.`));
  } catch (error) {
    return messageOf(error);
  }
  return problem;
}

/** Why the schema refuses this value at its own path, if it does. */
export function valueProblem(
  layout: SchemaLayout | undefined,
  value: JsonValue,
  path: DocumentPath,
): string | undefined {
  if (!layout) return `${showPath(path)} is not a known field.`;
  const { schema } = layout;
  const unknown = unknownFieldIn(layout, value, path);
  if (unknown !== undefined) return unknown;
  const isScalar = typeof value !== "object" || value === null;
  const findings = [
    ...schemaFindings(schema, withDefaults(layout, value)),
    ...(isScalar ? [] : [...duplicateFindings(schema, value), ...embeddedFindings(schema, value)]),
    ...ruleFindings(layout, schema, value, false),
  ];
  return (
    sentencesOf(findings, layout, value, path)[0] ?? (path[0] === "metadata" ? metadataProblem(path, value) : undefined)
  );
}

interface OwnChecks {
  readonly keywords: Schema | undefined;
  /** The whole schema, since rules need its types, with the node's own rules only. */
  readonly rules: Schema | undefined;
  readonly needsDistinctItems: boolean;
}

const ownChecks = new WeakMap<SchemaLayout, OwnChecks | undefined>();

function findOwnChecks({ schema }: SchemaLayout): OwnChecks | undefined {
  const stated = OWN_KEYWORDS.filter((keyword) => schema[keyword] !== undefined);
  const rules = schema[VALIDATIONS]?.length ? schema[VALIDATIONS] : undefined;
  const needsDistinctItems = schema[LIST_TYPE] === "map" || schema[LIST_TYPE] === "set";
  if (stated.length === 0 && !rules && !needsDistinctItems) return undefined;
  const withoutRules = (node: Schema): Schema => withoutUndefined({ ...node, [VALIDATIONS]: undefined });
  return {
    keywords: stated.length > 0 ? Object.fromEntries(stated.map((keyword) => [keyword, schema[keyword]])) : undefined,
    rules: rules && { ...mapSchema(schema, withoutRules), [VALIDATIONS]: rules },
    needsDistinctItems,
  };
}

/** An item that lacks a key belongs to a partial object, and is not a duplicate. */
function hasRepeats({ schema }: SchemaLayout, value: JsonValue): boolean {
  const keys = mapKeysOf(schema);
  const items = isJsonList(value) ? value : [];
  const texts =
    keys.length === 0
      ? items.map((item) => sortedJson(item))
      : items
          .filter((item) => isJsonObject(item) && keys.every((key) => Object.hasOwn(item, key)))
          .map((item) => keyText(keys, item));
  return new Set(texts).size < texts.length;
}

/** What the schema refuses in a list or an object as a whole. What is wrong with a single member is left out. */
export function containerErrors(layout: SchemaLayout, value: JsonValue, isRoot: boolean): ValueFinding[] {
  if (!ownChecks.has(layout)) ownChecks.set(layout, findOwnChecks(layout));
  const checks = ownChecks.get(layout);
  if (!checks) return [];
  const findings = [
    ...(checks.keywords
      ? schemaFindings(checks.keywords, withDefaults(layout, value), { described: layout.schema })
      : []),
    ...(checks.rules ? ruleFindings(layout, checks.rules, value, isRoot) : []),
  ];
  if (checks.needsDistinctItems && hasRepeats(layout, value))
    findings.push({ code: "repeated-item", at: [], message: "repeats an item" });
  return findings.filter(isError);
}

export function containerProblems(layout: SchemaLayout, value: JsonValue, path: DocumentPath): string[] {
  return sentencesOf(containerErrors(layout, value, path.length === 0), layout, value, path);
}
