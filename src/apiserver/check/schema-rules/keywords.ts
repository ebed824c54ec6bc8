// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go specStandardValidatorV3.validate
//
// CRDs support only a part of JSON Schema.
import { isJsonList, isJsonObject, type JsonObject, showJson } from "../../../core/json.js";
import { suggestChoice } from "../../../core/suggest.js";
import { LIST_TYPE, PRESERVE } from "../../../schema/keywords.js";
import { fieldNames } from "../../../schema/walk.js";
import type { SchemaRule } from "../rule.js";

const TYPES = ["string", "integer", "number", "boolean", "array", "object"];

/** The keywords that the server refuses, each with its fix. */
const UNSUPPORTED = Object.entries({
  id: "Remove it.",
  $schema: "Remove it.",
  $ref: "Write the schema out in its place.",
  definitions: "Write each schema out where it is used.",
  dependencies: "Say it with a CEL rule.",
  patternProperties: "Use additionalProperties, with a CEL rule for the keys.",
  additionalItems: "Give all items one schema.",
});

const onlySupportedKeywords: SchemaRule = ({ schema }, report) => {
  for (const [keyword, fix] of UNSUPPORTED) {
    const value = (schema as JsonObject)[keyword];
    if (value === undefined) continue;
    const mayBeEmpty = keyword === "definitions" || keyword === "patternProperties";
    if (mayBeEmpty && isJsonObject(value) && Object.keys(value).length === 0) continue;
    report("unsupported-keyword", { at: [keyword], message: `A CRD's schema cannot have ${keyword}.`, fix });
  }
};

const typeIsKnown: SchemaRule = ({ schema }, report, vocabulary) => {
  const type: string | undefined = schema.type;
  if (type === undefined || TYPES.includes(type)) return;
  const fix = type === "null" ? `Use ${vocabulary.keyword("nullable", true)}.` : suggestChoice(type, TYPES);
  report("unsupported-keyword", { at: ["type"], message: `There is no type ${showJson(type)}.`, fix });
};

const noTuples: SchemaRule = ({ schema }, report) => {
  if (!isJsonList(schema.items)) return;
  const message = "items must be one schema, not a list of them.";
  report("unsupported-keyword", { at: ["items"], message, fix: "Give all items one schema." });
};

const noUniqueItems: SchemaRule = ({ schema }, report, vocabulary) => {
  if (!schema.uniqueItems) return;
  report("unsupported-keyword", {
    at: ["uniqueItems"],
    message: "The server refuses uniqueItems, which takes quadratic time to check.",
    fix: `Use ${vocabulary.keyword(LIST_TYPE, "set")}.`,
  });
};

const fieldsOrMap: SchemaRule = ({ schema }, report, vocabulary) => {
  const { additionalProperties: values = true } = schema;
  if (values === true || fieldNames(schema).length === 0) return;
  report("unsupported-keyword", {
    at: ["additionalProperties"],
    message: "An object cannot have both named fields and additionalProperties.",
    fix: values
      ? `Move the map to a field of its own, or keep other keys with ${vocabulary.keyword(PRESERVE, true)}.`
      : "Remove additionalProperties: the server drops unknown fields without it.",
  });
};

const preserveIsNeverFalse: SchemaRule = ({ schema }, report) => {
  if (schema[PRESERVE] !== false) return;
  report("unsupported-keyword", { at: [PRESERVE], message: `${PRESERVE} must be true, or be left out.` });
};

export const KEYWORD_RULES = [
  onlySupportedKeywords,
  typeIsKnown,
  noTuples,
  noUniqueItems,
  fieldsOrMap,
  preserveIsNeverFalse,
];
