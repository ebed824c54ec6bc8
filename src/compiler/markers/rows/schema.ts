// The rows of the marker table that describe a value.
import { SCHEMA_KEYWORDS, type ValidationRule } from "../../../schema/crd.js";
import type { MarkerDefinition, Placement } from "../definition.js";
import {
  choice,
  count,
  flag,
  listOf,
  number,
  openRecord,
  optional,
  record,
  refine,
  text,
  toggle,
  typedValue,
  type ValueSyntax,
} from "../value-syntax.js";
import { BadValue } from "../written-value.js";

export const VALIDATION = "kubebuilder:validation:";
const on: readonly Placement[] = ["type", "field"];
const NUMBERS = ["integer", "number"] as const;
const anyText = text("TEXT");

const ruleRecord = record<ValidationRule>({
  rule: anyText,
  message: optional(anyText),
  messageExpression: optional(anyText),
  reason: optional(choice("FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate")),
  fieldPath: optional(anyText),
  optionalOldSelf: { ...toggle, read: (written) => written && toggle.read(written) },
});

const rule: ValueSyntax<ValidationRule> = {
  extent: "line",
  placeholder: `EXPR|${ruleRecord.placeholder}`,
  read: (written) => (written?.text === undefined ? ruleRecord.read(written) : { rule: written.text }),
};

const onlyFalse: ValueSyntax<false> = {
  ...toggle,
  read(written) {
    if (toggle.read(written)) throw new BadValue("is refused by the API server", "Use @listType set instead.");
    return false;
  },
};

const sizeLimit = (
  keyword: "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties",
  type: "string" | "array" | "object",
  help: string,
): MarkerDefinition<number | bigint> => ({
  value: count,
  on,
  kubebuilder: [`${VALIDATION}M${keyword.slice(1)}`],
  fits: [type],
  keyword,
  keep: keyword.startsWith("min") ? "highest" : "lowest",
  help,
});

const fieldGroup = (name: string, help: string): MarkerDefinition<readonly string[]> => ({
  value: listOf(text("FIELD")),
  on,
  repeats: true,
  kubebuilder: [VALIDATION + name],
  fits: ["object"],
  help,
});

export const SCHEMA_MARKERS = {
  minimum: {
    value: number,
    on,
    kubebuilder: [`${VALIDATION}Minimum`],
    fits: NUMBERS,
    mistakenAs: ["min"],
    help: "The least value.",
  },
  maximum: {
    value: number,
    on,
    kubebuilder: [`${VALIDATION}Maximum`],
    fits: NUMBERS,
    mistakenAs: ["max"],
    help: "The greatest value.",
  },
  exclusiveMinimum: { value: number, on, fits: NUMBERS, help: "Values must be greater than this." },
  exclusiveMaximum: { value: number, on, fits: NUMBERS, help: "Values must be less than this." },
  minimumIsExclusive: {
    value: toggle,
    on,
    noTag: true,
    kubebuilder: [`${VALIDATION}ExclusiveMinimum`],
    fits: NUMBERS,
    help: "With `=true`, the minimum itself is refused.",
  },
  maximumIsExclusive: {
    value: toggle,
    on,
    noTag: true,
    kubebuilder: [`${VALIDATION}ExclusiveMaximum`],
    fits: NUMBERS,
    help: "With `=true`, the maximum itself is refused.",
  },
  multipleOf: {
    value: refine(number, "a number above 0", (factor) => factor > 0),
    on,
    kubebuilder: [`${VALIDATION}MultipleOf`],
    fits: NUMBERS,
    help: "Values must be divisible by this.",
  },
  minLength: sizeLimit("minLength", "string", "The fewest characters."),
  maxLength: sizeLimit("maxLength", "string", "The most characters."),
  pattern: {
    value: text("REGEX", "line"),
    on,
    repeats: true,
    kubebuilder: [`${VALIDATION}Pattern`],
    fits: ["string"],
    mistakenAs: ["regex", "regexp"],
    help: "An RE2 expression that the value must match.",
  },
  format: {
    value: refine(text("NAME"), "one word", (name) => !/\s/.test(name)),
    on,
    kubebuilder: [`${VALIDATION}Format`],
    fits: ["string", ...NUMBERS],
    // Prettier's pragma.
    isOrdinary: (rest, placement) => rest === "" && placement !== "field",
    help: "An OpenAPI format. `int32` and `int64` make an integer of a `number`.",
  },
  enum: {
    value: listOf(typedValue),
    on,
    kubebuilder: [`${VALIDATION}Enum`],
    isOrdinary: (rest, placement) => /^\{\w+\}$/.test(rest) || (rest === "" && placement !== "field"),
    help: "The only values allowed.",
  },
  declaredEnum: {
    value: flag,
    on: ["type"],
    noTag: true,
    kubebuilder: ["k8s:enum"],
    help: "Changes nothing on an `enum` or a union of literals, and is an error on any other type.",
  },
  type: {
    value: choice("string", "integer", "number", "boolean", "array", "object", ""),
    on,
    kubebuilder: [`${VALIDATION}Type`],
    isOrdinary: (rest) => rest.startsWith("{") && rest !== "{integer}",
    help: "Replaces the schema's type.",
  },
  minItems: sizeLimit("minItems", "array", "The fewest items."),
  maxItems: sizeLimit("maxItems", "array", "The most items."),
  uniqueItems: {
    value: onlyFalse,
    on,
    kubebuilder: [`${VALIDATION}UniqueItems`],
    fits: ["array"],
    help: "An error, unless false: the API server refuses it. Use `@listType set`.",
  },
  minProperties: sizeLimit("minProperties", "object", "The fewest fields or entries."),
  maxProperties: sizeLimit("maxProperties", "object", "The most fields or entries."),
  default: {
    value: typedValue,
    on,
    kubebuilder: ["kubebuilder:default", { name: "default", weak: true, json: true }],
    help: "What the server fills in. On a string, an unquoted value is its text.",
  },
  example: {
    value: typedValue,
    on,
    kubebuilder: ["kubebuilder:example"],
    isOrdinary: (rest) => rest === "" || rest.startsWith("<caption>"),
    help: "A sample value. With nothing more on its line it is ordinary JSDoc.",
  },
  title: { value: anyText, on, kubebuilder: ["kubebuilder:title"], keyword: "title", help: "A short name." },
  description: {
    value: text('"TEXT"', "prose"),
    on,
    help: "The exact description, in place of the comment's text.",
  },
  externalDocs: {
    value: record<{ url: string; description?: string }>({
      url: refine(anyText, "a URL", (url) => url.startsWith("/") || URL.canParse(url)),
      description: optional(anyText),
    }),
    on,
    kubebuilder: [{ name: "kubebuilder:externalDocs", keys: {} }],
    keyword: "externalDocs",
    help: "A link to more.",
  },
  nullable: { value: flag, on, kubebuilder: ["nullable"], keyword: "nullable", help: "Accepts `null`." },
  listType: {
    value: choice("atomic", "set", "map"),
    on,
    kubebuilder: ["listType"],
    keyword: "x-kubernetes-list-type",
    fits: ["array"],
    help: "How server-side apply merges the list.",
  },
  listMapKey: {
    value: listOf(text("FIELD")),
    on,
    repeats: true,
    kubebuilder: ["listMapKey"],
    keyword: "x-kubernetes-list-map-keys",
    fits: ["array"],
    help: "The fields that identify an item of a `@listType map`.",
  },
  mapType: {
    value: choice("atomic", "granular"),
    on,
    kubebuilder: ["mapType", "structType"],
    fits: ["object"],
    keyword: "x-kubernetes-map-type",
    help: "How server-side apply merges the object or map.",
  },
  preserveUnknownFields: {
    value: flag,
    on,
    kubebuilder: ["kubebuilder:pruning:PreserveUnknownFields", `${VALIDATION}XPreserveUnknownFields`],
    keyword: "x-kubernetes-preserve-unknown-fields",
    help: "Keeps fields that the schema does not name.",
  },
  embeddedResource: {
    value: flag,
    on,
    kubebuilder: [`${VALIDATION}EmbeddedResource`, `${VALIDATION}XEmbeddedResource`],
    fits: ["object"],
    keyword: "x-kubernetes-embedded-resource",
    help: "The value is a whole object, with `apiVersion`, `kind` and `metadata`.",
  },
  intOrString: {
    value: flag,
    on,
    kubebuilder: [`${VALIDATION}XIntOrString`],
    keyword: "x-kubernetes-int-or-string",
    help: "Accepts an integer or a string.",
  },
  rule: {
    value: rule,
    on,
    repeats: true,
    kubebuilder: [{ name: `${VALIDATION}XValidation`, keys: {} }],
    keyword: "x-kubernetes-validations",
    help: "A CEL rule.",
  },
  immutable: {
    value: flag,
    on,
    kubebuilder: ["k8s:immutable"],
    help: "Once set, the field can be neither changed nor removed.",
  },
  atMostOneOf: fieldGroup("AtMostOneOf", "No two of these fields may be set."),
  exactlyOneOf: fieldGroup("ExactlyOneOf", "One of these fields must be set, and only one."),
  atLeastOneOf: fieldGroup("AtLeastOneOf", "One or more of these fields must be set."),
  maxDepth: {
    value: refine(count, "a whole number from 1 up", (levels) => levels >= 1),
    on,
    help: "Validates this many levels of a recursive type, and keeps deeper ones as they come.",
  },
  noDescriptions: { value: flag, on, help: "Drops every description beneath." },
  schema: {
    value: openRecord(SCHEMA_KEYWORDS),
    on,
    repeats: true,
    help: "A raw fragment of schema, merged last. The last resort.",
  },
} as const satisfies Record<string, MarkerDefinition>;
