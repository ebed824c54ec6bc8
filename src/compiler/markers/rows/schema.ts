// The rows of the marker table that describe a value.
import { SCHEMA_KEYWORDS, type ValidationRule } from "../../../schema/crd.js";
import { INT_OR_STRING, LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE } from "../../model/node.js";
import { type MarkerDefinition, type Placement, row } from "../definition.js";
import { isCut, readsCutFields } from "../effects/beyond-depth.js";
import { exclusiveBound, exclusivity, inclusiveBound, withFactor, withTighter } from "../effects/bounds.js";
import { doubtDefault, doubtPattern } from "../effects/doubts.js";
import {
  type FieldGroup,
  fieldGroupFallback,
  fieldGroupRule,
  IMMUTABLE_RULE,
  staysSetRule,
} from "../effects/generated-rules.js";
import {
  requireEnum,
  typedKeyword,
  withDescription,
  withEnum,
  withFormat,
  withFragment,
  withIntOrString,
  withListKeys,
  withListType,
  withoutDescriptions,
  withPattern,
  withPreserve,
  withType,
} from "../effects/keywords.js";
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
  extent: "expression",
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
  apply: (node, limit) => withTighter(node, keyword, limit, keyword.startsWith("min") ? "highest" : "lowest"),
  help,
});

const fieldGroup = (group: FieldGroup, order: number, help: string): MarkerDefinition<readonly string[]> => ({
  value: listOf(text("FIELD")),
  on,
  repeats: true,
  kubebuilder: [VALIDATION + group.charAt(0).toUpperCase() + group.slice(1)],
  fits: ["object"],
  order,
  rule: (names, node) => fieldGroupRule(group, names, node),
  fallback: (names, node) => fieldGroupFallback(group, names, node),
  needsCutFields: (_names, node) => isCut(node),
  help,
});

export const SCHEMA_MARKERS = {
  minimum: row({
    value: number,
    on,
    kubebuilder: [`${VALIDATION}Minimum`],
    fits: NUMBERS,
    mistakenAs: ["min"],
    apply: inclusiveBound("minimum"),
    help: "The least value.",
  }),
  maximum: row({
    value: number,
    on,
    kubebuilder: [`${VALIDATION}Maximum`],
    fits: NUMBERS,
    mistakenAs: ["max"],
    apply: inclusiveBound("maximum"),
    help: "The greatest value.",
  }),
  exclusiveMinimum: row({
    value: number,
    on,
    fits: NUMBERS,
    apply: exclusiveBound("minimum"),
    help: "Values must be greater than this.",
  }),
  exclusiveMaximum: row({
    value: number,
    on,
    fits: NUMBERS,
    apply: exclusiveBound("maximum"),
    help: "Values must be less than this.",
  }),
  minimumIsExclusive: row({
    value: toggle,
    on,
    noTag: true,
    kubebuilder: [`${VALIDATION}ExclusiveMinimum`],
    fits: NUMBERS,
    apply: exclusivity("minimum"),
    help: "With `=true`, the minimum itself is refused.",
  }),
  maximumIsExclusive: row({
    value: toggle,
    on,
    noTag: true,
    kubebuilder: [`${VALIDATION}ExclusiveMaximum`],
    fits: NUMBERS,
    apply: exclusivity("maximum"),
    help: "With `=true`, the maximum itself is refused.",
  }),
  multipleOf: row({
    value: refine(number, "a number above 0", (factor) => factor > 0),
    on,
    kubebuilder: [`${VALIDATION}MultipleOf`],
    fits: NUMBERS,
    apply: withFactor,
    help: "Values must be divisible by this.",
  }),
  minLength: sizeLimit("minLength", "string", "The fewest characters."),
  maxLength: sizeLimit("maxLength", "string", "The most characters."),
  pattern: row({
    value: text("REGEX", "line"),
    on,
    repeats: true,
    kubebuilder: [`${VALIDATION}Pattern`],
    fits: ["string"],
    mistakenAs: ["regex", "regexp"],
    apply: withPattern,
    doubt: doubtPattern,
    help: "An RE2 expression that the value must match.",
  }),
  format: row({
    value: refine(text("NAME"), "one word", (name) => !/\s/.test(name)),
    on,
    kubebuilder: [`${VALIDATION}Format`],
    fits: ["string", ...NUMBERS],
    // A bare @format is Prettier's pragma.
    isOrdinary: (rest, placement) => rest === "" && placement !== "field",
    order: -2,
    apply: withFormat,
    help: "An OpenAPI format. `int32` and `int64` make an integer of a `number`.",
  }),
  enum: row({
    value: listOf(typedValue),
    on,
    kubebuilder: [`${VALIDATION}Enum`],
    isOrdinary: (rest, placement) => /^\{\w+\}$/.test(rest) || (rest === "" && placement !== "field"),
    alsoJsDoc: true,
    apply: withEnum,
    help: "The only values allowed.",
  }),
  declaredEnum: row({
    value: flag,
    on: ["type"],
    noTag: true,
    kubebuilder: ["k8s:enum"],
    order: 5,
    apply: requireEnum,
    help: "Changes nothing on an `enum` or a union of literals, and is an error on any other type.",
  }),
  type: row({
    value: choice("string", "integer", "number", "boolean", "array", "object", ""),
    on,
    kubebuilder: [`${VALIDATION}Type`],
    isOrdinary: (rest) => rest.startsWith("{") && rest !== "{integer}",
    alsoJsDoc: true,
    order: -6,
    apply: withType,
    help: "Replaces the schema's type.",
  }),
  minItems: sizeLimit("minItems", "array", "The fewest items."),
  maxItems: sizeLimit("maxItems", "array", "The most items."),
  uniqueItems: row({
    value: onlyFalse,
    on,
    kubebuilder: [`${VALIDATION}UniqueItems`],
    fits: ["array"],
    help: "An error, unless false: the API server refuses it. Use `@listType set`.",
  }),
  minProperties: sizeLimit("minProperties", "object", "The fewest fields or entries."),
  maxProperties: sizeLimit("maxProperties", "object", "The most fields or entries."),
  default: row({
    value: typedValue,
    on,
    kubebuilder: ["kubebuilder:default", { name: "default", weak: true, json: true }],
    alsoJsDoc: true,
    apply: typedKeyword("default"),
    doubt: doubtDefault,
    help: "What the server fills in. On a string, an unquoted value is its text, except `null` where that is accepted.",
  }),
  example: row({
    value: typedValue,
    on,
    kubebuilder: ["kubebuilder:example"],
    isOrdinary: (rest) => rest === "" || rest.startsWith("<caption>"),
    alsoJsDoc: true,
    apply: typedKeyword("example"),
    help: "A sample value. With nothing more on its line it is ordinary JSDoc.",
  }),
  title: row({
    value: anyText,
    on,
    kubebuilder: ["kubebuilder:title"],
    keyword: "title",
    alsoJsDoc: true,
    help: "A short name.",
  }),
  description: row({
    value: text('"TEXT"', "prose"),
    on,
    alsoJsDoc: true,
    apply: withDescription,
    help: "The exact description, in place of the comment's text.",
  }),
  externalDocs: row({
    value: record<{ url: string; description?: string }>({
      url: refine(anyText, "a URL", (url) => url.startsWith("/") || URL.canParse(url)),
      description: optional(anyText),
    }),
    on,
    kubebuilder: [{ name: "kubebuilder:externalDocs", keys: {} }],
    keyword: "externalDocs",
    help: "A link to more.",
  }),
  nullable: row({
    value: flag,
    on,
    kubebuilder: ["nullable"],
    keyword: "nullable",
    order: -3,
    help: "Accepts `null`.",
  }),
  listType: row({
    value: choice("atomic", "set", "map"),
    on,
    kubebuilder: ["listType"],
    keyword: LIST_TYPE,
    fits: ["array"],
    order: -1,
    apply: withListType,
    needsCutFields: (listType, node) => listType !== "atomic" && isCut(node),
    help: "How server-side apply merges the list.",
  }),
  listMapKey: row({
    value: listOf(text("FIELD")),
    on,
    repeats: true,
    kubebuilder: ["listMapKey"],
    keyword: LIST_MAP_KEYS,
    fits: ["array"],
    apply: withListKeys,
    needsCutFields: (_keys, node) => isCut(node),
    help: "The fields that identify an item of a `@listType map`.",
  }),
  mapType: row({
    value: choice("atomic", "granular"),
    on,
    kubebuilder: ["mapType", "structType"],
    fits: ["object"],
    keyword: MAP_TYPE,
    help: "How server-side apply merges the object or map.",
  }),
  preserveUnknownFields: row({
    value: toggle,
    on,
    kubebuilder: ["kubebuilder:pruning:PreserveUnknownFields", `${VALIDATION}XPreserveUnknownFields`],
    keyword: PRESERVE,
    apply: withPreserve,
    help: "Keeps fields that the schema does not name. With `false`, it closes an object that an index signature opens.",
  }),
  embeddedResource: row({
    value: flag,
    on,
    kubebuilder: [`${VALIDATION}EmbeddedResource`, `${VALIDATION}XEmbeddedResource`],
    fits: ["object"],
    keyword: "x-kubernetes-embedded-resource",
    help: "The value is a whole object, with `apiVersion`, `kind` and `metadata`.",
  }),
  intOrString: row({
    value: flag,
    on,
    kubebuilder: [`${VALIDATION}XIntOrString`],
    keyword: INT_OR_STRING,
    order: -5,
    apply: withIntOrString,
    help: "Accepts an integer or a string.",
  }),
  rule: row({
    value: rule,
    on,
    repeats: true,
    kubebuilder: [{ name: `${VALIDATION}XValidation`, keys: {} }],
    keyword: "x-kubernetes-validations",
    rule: (written) => written,
    needsCutFields: (written, node) => readsCutFields(written.rule, node),
    help: "A CEL rule.",
  }),
  // Generated rules follow the written ones, in controller-gen's order.
  immutable: row({
    value: flag,
    on,
    kubebuilder: ["k8s:immutable"],
    order: 1,
    rule: () => IMMUTABLE_RULE,
    parentRule: staysSetRule,
    help: "Once set, the field cannot be changed, removed or set to null. See [generated rules](rules.md#generated-rules).",
  }),
  atMostOneOf: fieldGroup("atMostOneOf", 2, "No two of these fields may be set."),
  exactlyOneOf: fieldGroup("exactlyOneOf", 3, "One of these fields must be set, and only one."),
  atLeastOneOf: fieldGroup("atLeastOneOf", 4, "One or more of these fields must be set."),
  maxDepth: row({
    value: refine(count, "a whole number from 1 up", (levels) => levels >= 1),
    on,
    help: "Validates this many levels of a recursive type, and keeps deeper ones as they come.",
  }),
  noDescriptions: row({ value: flag, on, apply: withoutDescriptions, help: "Drops every description beneath." }),
  schema: row({
    value: openRecord(SCHEMA_KEYWORDS),
    on,
    repeats: true,
    order: -4,
    apply: withFragment,
    // cdk8s names the source of each type and field this way, as in Foo#bar.
    isOrdinary: (rest) => /^[a-zA-Z_$][\w.$/-]*(?:#\S+)?$/.test(rest),
    help: "A raw fragment of schema, merged last. The last resort.",
  }),
};
