// The server drops each field that a schema does not declare, before it validates.
import { ownValue, showJson } from "../../../core/json.js";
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

const objectKeepsSomeField: SchemaRule = (cursor, report, terms) => {
  const { schema } = cursor;
  if (schema.type !== "object" || schema.maxProperties === 0 || schema[EMBEDDED]) return;
  if (fieldNames(schema).length > 0 || !isPrunedObject(cursor)) return;
  const [keepAll, keepNone] = [terms.keyword(PRESERVE, true), terms.keyword("maxProperties", 0)];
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
