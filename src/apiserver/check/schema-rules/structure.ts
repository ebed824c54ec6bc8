// Upstream: apiextensions-apiserver/pkg/apiserver/schema/validation.go validateStructuralInvariants, validateExtensions
//
// Each value has a type, so that the server knows what to prune.
import { EMBEDDED, INT_OR_STRING, PRESERVE } from "../../../schema/keywords.js";
import type { SchemaRule } from "../rule.js";

const hasType: SchemaRule = ({ schema }, report, vocabulary) => {
  if (schema.type !== undefined || schema[INT_OR_STRING] || schema[PRESERVE] || schema[EMBEDDED]) return;
  const fix = `Give it a type, or ${vocabulary.keyword(PRESERVE, true)} to take any value.`;
  report("not-structural", { at: [], message: "This schema has no type.", fix });
};

const listHasItems: SchemaRule = ({ schema }, report) => {
  if (schema.type !== "array" || schema.items !== undefined) return;
  const message = "This list does not say what its items are.";
  report("not-structural", { at: ["items"], message, fix: "Give its items a schema." });
};

const intOrStringIsScalar: SchemaRule = ({ schema }, report, vocabulary) => {
  if (!schema[INT_OR_STRING]) return;
  for (const keyword of [PRESERVE, EMBEDDED] as const) {
    if (!schema[keyword]) continue;
    const message = `An int-or-string value cannot have ${vocabulary.keyword(keyword)}.`;
    report("not-structural", { at: [keyword], message, fix: "Remove one of the two." });
  }
};

export const STRUCTURE_RULES = [hasType, listHasItems, intOrStringIsScalar];
