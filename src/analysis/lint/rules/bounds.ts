// The least and the greatest size of a value.
import type { Schema } from "../../../schema/crd.js";
import { fieldCursors, valueSchemaOf } from "../../../schema/walk.js";
import type { LintNode, LintRule } from "../rule.js";
import { needsAField } from "./lists.js";

const FORMATS_OF_KNOWN_SIZE = ["date", "date-time", "duration"];

/** A nullable enum is written in `allOf`. */
function isFreeText({ type, format = "", enum: values, allOf = [] }: Schema): boolean {
  return type === "string" && !values && !allOf.some((each) => each.enum) && !FORMATS_OF_KNOWN_SIZE.includes(format);
}

export const unboundedString: LintRule = ({ schema, vocabulary }) => {
  if (!isFreeText(schema) || schema.maxLength !== undefined) return undefined;
  return {
    keyword: "type",
    problem: "has no maximum length, so the cost of a rule on it is estimated for the largest request.",
    fix: `Add ${vocabulary.keyword("maxLength", "N")}.`,
  };
};

export const unboundedList: LintRule = ({ schema, vocabulary }) => {
  if (schema.type !== "array" || schema.maxItems !== undefined) return undefined;
  return {
    keyword: "type",
    problem: "has no maximum number of items, so the cost of a rule on it is estimated for the largest request.",
    fix: `Add ${vocabulary.keyword("maxItems", "N")}.`,
  };
};

function lowerBoundOf({ cursor, schema, origin }: LintNode): keyof Schema | undefined {
  if (isFreeText(schema)) return "minLength";
  if (schema.type === "array") return "minItems";
  if (valueSchemaOf(schema)) return "minProperties";
  const isOwnObject = cursor.parent && fieldCursors(cursor).some(([, field]) => origin.isOwn(field));
  return isOwnObject && !needsAField(schema) ? "minProperties" : undefined;
}

export const emptyAllowed: LintRule = (node) => {
  const bound = lowerBoundOf(node);
  if (!bound || node.schema[bound] !== undefined) return undefined;
  return {
    keyword: "type",
    problem: "may be empty, which many clients cannot tell from absent.",
    fix: `Add ${node.vocabulary.keyword(bound, 1)}, or ${node.vocabulary.keyword(bound, 0)} if empty has a meaning.`,
  };
};
