// A CRD's rule sees values with the types of their schema. A policy sees plain JSON, so the rule is given a copy in which
// the fields that it names have their escaped names and their types.
import { parseRule } from "../../analysis/diff/schema/cel/syntax-tree.js";
import { CompileProblem } from "../../apiserver/cel/problems.js";
import { childrenOf, type Expression } from "../../apiserver/cel/syntax/expression.js";
import { parseExpression } from "../../apiserver/cel/syntax/parse.js";
import { checkTypes } from "../../apiserver/cel/typing/checker.js";
import { foldConstants } from "../../apiserver/cel/typing/constants.js";
import { fieldNamed } from "../../apiserver/cel/typing/field-names.js";
import { DYN, optionalOf } from "../../apiserver/cel/typing/types.js";
import { ownValue } from "../../core/json.js";
import { DEFAULT_RELEASE } from "../../core/release.js";
import type { Schema, ValidationRule } from "../../schema/crd.js";
import { LIST_TYPE, RESOURCE_FIELDS } from "../../schema/keywords.js";
import { isResource, type SchemaCursor } from "../../schema/walk.js";
import { NULL, quoted } from "./policy.js";

const nodesOf = (node: Expression): Expression[] => [node, ...childrenOf<unknown>(node).flatMap(nodesOf)];

function nodesIn({ rule }: ValidationRule): Expression[] {
  const tree = parseRule(rule);
  return tree ? nodesOf(tree) : [];
}

export function isTransition(rule: ValidationRule): boolean {
  return rule.rule.includes("oldSelf") && nodesIn(rule).some((node) => node.kind === "name" && node.name === "oldSelf");
}

const FORMATS: Readonly<Record<string, (value: string) => string>> = {
  duration: (value) => `duration(${value})`,
  "date-time": (value) => `timestamp(${value})`,
  date: (value) => `timestamp(${value} + "T00:00:00Z")`,
};

/** Gives `value` itself if it needs no change. `selected` are the names that the rule writes after a dot. */
function typed(schema: Schema, value: string, selected: readonly string[], isWhole = false): string {
  const { type, format = "", items, properties } = schema;
  if (type === "number") return `double(${value})`;
  if (type === "string") return ownValue(FORMATS, format)?.(value) ?? value;
  const member = (inner: Schema | undefined): string => (inner ? typed(inner, "v", selected) : "v");
  if (items) return member(items) === "v" ? value : `${value}.map(v, v == ${NULL} ? dyn(v) : dyn(${member(items)}))`;
  const fields = selected.flatMap((written) => {
    const name = fieldNamed(written) ?? "";
    const field = ownValue(properties, name) ?? (isWhole && RESOURCE_FIELDS.includes(name) ? {} : undefined);
    return field ? { written, name, field, copy: member(field) } : [];
  });
  if (fields.every(({ written, name, field, copy }) => written === name && !field.nullable && copy === "v"))
    return value;
  const entries = fields.map(({ written, name, copy }) => {
    // To a rule, a null field is absent.
    const present = `v == ${NULL} ? optional.none() : optional.of(dyn(${copy}))`;
    return `?${quoted(written)}: ${value}[?${quoted(name)}].optFlatMap(v, ${present})`;
  });
  // The original is there for a rule that compares whole objects.
  const rest = fields.length < Object.keys(properties ?? {}).length ? [`"": dyn(${value})`] : [];
  return `{${[...entries, ...rest].join(", ")}}`;
}

/** The server refuses, for one, a list such as `[self.a, "b"]` if it does not know the type of `a`. */
function compilesUntyped({ rule, optionalOldSelf }: ValidationRule): boolean {
  const variables = new Map(Object.entries({ self: DYN, oldSelf: optionalOldSelf ? optionalOf(DYN) : DYN }));
  try {
    const { tree, unknownCalls } = checkTypes(parseExpression(rule), variables, DEFAULT_RELEASE);
    foldConstants(tree, DEFAULT_RELEASE);
    return unknownCalls.length === 0;
  } catch (error) {
    if (error instanceof CompileProblem) return false;
    throw error;
  }
}

/**
 * A CEL test on the variables `now` and `old`, where `old` is null if there was no value. An unchanged value always
 * passes. If a policy cannot run the rule, only an unchanged value passes.
 */
export function untypedRule(rule: ValidationRule, cursor: SchemaCursor): string {
  const { schema, parent } = cursor;
  const isSame = parent ? "now == old" : '["spec", "status"].all(k, now[?k] == old[?k])';
  const exceptions = `${rule.optionalOldSelf ? 'request.operation == "CREATE"' : "old == null"} || ${isSame}`;
  if (!compilesUntyped(rule)) return exceptions;
  const isUnordered = schema[LIST_TYPE] === "set" || schema[LIST_TYPE] === "map";
  if (isUnordered && rule.rule === "self == oldSelf") return `${exceptions} || sets.equivalent(now, old)`;
  const selected = [...new Set(nodesIn(rule).flatMap((node) => (node.kind === "select" ? node.field : [])))];
  const copyOf = (value: string): string => `dyn(${typed(schema, value, selected, isResource(cursor))})`;
  const oldSelf = rule.optionalOldSelf
    ? `old == null ? optional.none() : optional.of(${copyOf("old")})`
    : copyOf("old");
  // A comment in the rule ends with its line.
  const text = rule.rule.includes("//") ? `${rule.rule}\n` : rule.rule;
  return `${exceptions} || [${copyOf("now")}].all(self, [${oldSelf}].all(oldSelf, ${text}))`;
}
