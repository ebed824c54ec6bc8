// Upstream: none
//
// The server drops each field that a schema does not declare, before it validates.
import { isJsonObject, type JsonValue, ownValue, showJson } from "../../../core/json.js";
import { didYouMean } from "../../../core/suggest.js";
import { EMBEDDED, PRESERVE, RESOURCE_FIELDS } from "../../../schema/keywords.js";
import { ancestorsOf, fieldNames, isMetaField, isResource, type SchemaCursor } from "../../../schema/walk.js";
import type { SchemaRule } from "../rule.js";

/** A list that keeps unknown fields keeps those of its items. */
function keepsUnknownFields({ schema, parent, steps }: SchemaCursor): boolean {
  return schema[PRESERVE] === true || (steps[0] === "items" && parent !== undefined && keepsUnknownFields(parent));
}

function isPrunedObject(cursor: SchemaCursor): boolean {
  const { type, additionalProperties } = cursor.schema;
  if (type !== "object" || additionalProperties !== undefined || keepsUnknownFields(cursor)) return false;
  return !ancestorsOf(cursor).some(isMetaField);
}

/** The last word of the name of a field that holds data, as in `helmValues`. */
const DATA_NOUNS = new Set([
  ...["annotations", "args", "arguments", "attributes", "body", "config", "configuration", "content", "context"],
  ...["data", "env", "extra", "extras", "fields", "headers", "json", "labels", "manifest", "map", "meta", "metadata"],
  ...["object", "options", "overrides", "parameters", "params", "patch", "payload", "properties", "raw", "resource"],
  ...["resources", "schema", "selector", "settings", "spec", "status", "tags", "template", "value", "values"],
  ...["variables", "vars"],
]);
const DESCRIBES_DATA = /\b(?:arbitrary|free[- ]?form|key[-/ ]value|opaque|raw|unstructured|any (?:json|yaml|valid))\b/i;

const hasMembers = (value: JsonValue | undefined): boolean => isJsonObject(value) && Object.keys(value).length > 0;

/**
 * An empty object such as `none: {}` is a switch, whose presence is its whole meaning. It must be optional, and its
 * schema, name and description must not suggest that it holds data.
 */
function isSwitch({ schema, parent, steps: [keyword, key] }: SchemaCursor): boolean {
  const name = String(key);
  if (keyword !== "properties" || parent?.schema.required?.includes(name)) return false;
  const { minProperties = 0, allOf, anyOf, oneOf, example, description = "" } = schema;
  if (minProperties > 0 || (allOf ?? anyOf ?? oneOf) || hasMembers(schema.default) || hasMembers(example)) return false;
  const lastWord = name.split(/[-_.]|(?<=[a-z\d])(?=[A-Z])/).at(-1) ?? "";
  return !DATA_NOUNS.has(lastWord.toLowerCase()) && !DESCRIBES_DATA.test(description);
}

const objectKeepsSomeField: SchemaRule = (cursor, report, vocabulary) => {
  const { schema } = cursor;
  if (schema.type !== "object" || schema.maxProperties === 0 || schema[EMBEDDED]) return;
  if (fieldNames(schema).length > 0 || !isPrunedObject(cursor) || isSwitch(cursor)) return;
  const [keepAll, keepNone] = [vocabulary.keyword(PRESERVE, true), vocabulary.keyword("maxProperties", 0)];
  report("pruned-empty", {
    at: [],
    message: "This object declares no fields, so the server will store it empty, whatever it is given.",
    fix: `Declare its fields, or keep them all with ${keepAll}. If it is meant to be empty, say so with ${keepNone}.`,
  });
};

const requiredFieldsAreDeclared: SchemaRule = (cursor, report) => {
  const { schema } = cursor;
  schema.required?.forEach((name, index) => {
    const isImplied = isResource(cursor) && RESOURCE_FIELDS.includes(name);
    if (ownValue(schema.properties, name) || isImplied || !isPrunedObject(cursor)) return;
    report("required-but-pruned", {
      at: ["required", index],
      message: `${showJson(name)} is required but not declared, so the server drops it and then finds it missing.`,
      fix: didYouMean(name, fieldNames(schema)),
    });
  });
};

export const PRUNING_RULES = [objectKeepsSomeField, requiredFieldsAreDeclared];
