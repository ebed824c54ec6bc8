// Upstream: cel-go/interpreter/decorators.go decOptimize, decRegexOptimizer
// Upstream: cel-go/cel/validator.go ValidateHomogeneousAggregateLiterals, ValidateRegexLiterals
//
// The server evaluates constant parts when it compiles a rule, and refuses the rule if one of them fails.
import type { Release } from "../../../core/release.js";
import { hasFeature } from "../../features.js";
import { evaluateConstant } from "../evaluation/evaluate.js";
import { List } from "../evaluation/values.js";
import { CONVERSION_NAMES } from "../library/conversions.js";
import { checkTemplate } from "../library/interpolation.js";
import { compilePattern } from "../library/regex.js";
import { caught, CompileProblem, EvaluationError } from "../problems.js";
import { childrenOf, type OfKind } from "../syntax/expression.js";
import { itemType, type Typed } from "./checker.js";
import { sameType, showType, type Type } from "./types.js";

const PATTERN_FUNCTIONS = ["matches", "find", "findAll"];

/** Sets `constant` on the nodes that have one. Throws a CompileProblem for a bad one. */
export function foldConstants(node: Typed, release: Release, mayMixTypes = false): void {
  const children = childrenOf(node);
  const isFormat = node.kind === "call" && node.name === "format";
  const handsOn = node.kind === "list" || node.kind === "map" || hasFeature(release, "mixedTypesInFormat");
  for (const child of children) foldConstants(child, release, isFormat || (mayMixTypes && handsOn));

  if (node.kind === "call") checkConstantArguments(node, release);
  if (node.kind === "list" && !mayMixTypes) requireOneType(node.items.map(itemType), node);
  if (node.kind === "map" && !mayMixTypes) {
    requireOneType(
      node.entries.map(({ key }) => key.type),
      node,
    );
    requireOneType(node.entries.map(itemType), node);
  }

  // The server folds `x in []` to false without evaluating x.
  const searched = node.kind === "call" && node.name === "_in_" ? node.args[1]?.constant : undefined;
  if (searched instanceof List && searched.items.length === 0) node.constant = false;

  const folds = node.kind === "call" ? CONVERSION_NAMES.has(node.name) : ["literal", "list", "map"].includes(node.kind);
  if (folds && children.every(({ constant }) => constant !== undefined)) {
    node.constant = orCompileProblem(node, () => evaluateConstant(node));
  }
}

function orCompileProblem<Result>({ offset }: Typed, work: () => Result): Result {
  const result = caught(work);
  if (result instanceof EvaluationError) throw new CompileProblem("rule-syntax", result.message, offset);
  return result;
}

function requireOneType(types: readonly Type[], { kind, offset }: Typed): void {
  const [first] = types;
  const other = first && types.find((type) => !sameType(type, first));
  if (!first || !other) return;
  const message = `a ${kind} mixes ${showType(first)} and ${showType(other)}`;
  throw new CompileProblem("rule-type", message, offset, "Give all one type, or wrap each in dyn().");
}

function checkConstantArguments({ name, isMethod, args }: OfKind<Typed, "call">, release: Release): void {
  const [first, second] = args;
  if (first === undefined || second === undefined) return;
  // In matches(text, pattern), the server also compiles a constant text as if it were a pattern.
  const patterns = isMethod ? [second] : [first, second];
  for (const pattern of PATTERN_FUNCTIONS.includes(name) ? patterns : []) {
    const { constant } = pattern;
    if (typeof constant === "string") orCompileProblem(pattern, () => compilePattern(constant));
  }
  if (
    name === "format" &&
    first.kind === "literal" &&
    second.kind === "list" &&
    hasFeature(release, "checkedTemplates")
  ) {
    const types = second.items.map(({ value }) => value.type);
    orCompileProblem(first, () => checkTemplate(first.value as string, types));
    // Only %s takes a list or a map.
    for (const part of second.items.flatMap(({ value }) => writtenParts(value))) {
      orCompileProblem(part, () => checkTemplate("%s", [part.type]));
    }
  }
}

/** Every node inside a list or map literal, at any depth. */
function writtenParts(node: Typed): Typed[] {
  const parts = node.kind === "list" || node.kind === "map" ? childrenOf(node) : [];
  return parts.flatMap((part) => [part, ...writtenParts(part)]);
}
