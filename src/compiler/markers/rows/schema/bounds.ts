// The markers that limit a number, a string or the size of a collection.
import { type MarkerDefinition, row } from "../../definition.js";
import { exclusiveBound, exclusivity, inclusiveBound, withFactor, withTighter } from "../../effects/bounds.js";
import { withPattern } from "../../effects/keywords.js";
import { mistakeInPattern } from "../../effects/likely-mistakes.js";
import { count, number, refine, text, toggle, type ValueSyntax } from "../../value-syntax.js";
import { BadValue } from "../../written-value.js";
import { NUMBERS, on, VALIDATION } from "./common.js";

const onlyFalse: ValueSyntax<false> = {
  ...toggle,
  choices: ["false"],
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
  kubebuilder: [`${VALIDATION}M${keyword.slice(1)}`, `k8s:${keyword}`],
  fits: [type],
  keyword,
  apply: (node, limit) => withTighter(node, keyword, limit, keyword.startsWith("min") ? "highest" : "lowest"),
  help,
});

export const BOUND_MARKERS = {
  minimum: row({
    value: number,
    on,
    kubebuilder: [`${VALIDATION}Minimum`, "k8s:minimum"],
    fits: NUMBERS,
    mistakenAs: ["min"],
    apply: inclusiveBound("minimum"),
    help: "The least value.",
  }),
  maximum: row({
    value: number,
    on,
    kubebuilder: [`${VALIDATION}Maximum`, "k8s:maximum"],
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
    likelyMistake: mistakeInPattern,
    help: "An RE2 expression that the value must match.",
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
};
