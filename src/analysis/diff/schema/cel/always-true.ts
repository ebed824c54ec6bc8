// Whether a CEL expression is true of every old value, given that no old value has a new field or a new enum value.
import type { Expression } from "../../../../apiserver/cel/syntax/expression.js";
import { type JsonValue, narrowInteger } from "../../../../core/json.js";
import { celFieldName } from "../../../../schema/cel-names.js";
import { fieldNames } from "../../../../schema/walk.js";
import { declaredField, fieldOf } from "../../../placed-schema.js";
import { DIFF_LIMITS } from "../../limits.js";
import type { Pair } from "../../pair-up.js";
import { alwaysHas, isDefaulted, type Node } from "../node.js";
import { argumentsOf, conditionalOf, isConstant, isName, operandsOf } from "./syntax-tree.js";

interface Context extends Pair<Node> {
  /** Whether the old rules guarantee an expression. */
  readonly wasGuaranteed: (expression: Expression) => boolean;
}

function fieldCalled(escaped: string, { schema }: Node): string | undefined {
  return fieldNames(schema).find((name) => celFieldName(name) === escaped);
}

/** Whether it is `has(self.field)` or `has(oldSelf.field)` for a field that no old value has. */
export function testsForNewField(test: Expression, { before, after }: Pair<Node>): boolean {
  if (test.kind !== "select" || test.mode !== "test") return false;
  if (!isName(test.operand, "self") && !isName(test.operand, "oldSelf")) return false;
  const name = fieldCalled(test.field, after);
  return name !== undefined && !fieldOf(before, name) && !isDefaulted(after, name);
}

function scalarOf(node: Expression): JsonValue | undefined {
  if (node.kind !== "literal") return undefined;
  if (typeof node.value === "bigint") return narrowInteger(node.value);
  return typeof node.value === "string" || typeof node.value === "boolean" ? node.value : undefined;
}

/** Whether it compares `self.field` with literals only, none of which the field's old enum has. */
function comparesWithNewValues(test: Expression, operator: "_==_" | "_!=_" | "_in_", { before }: Pair<Node>): boolean {
  const [subject, other] = argumentsOf(test, operator);
  if (subject?.kind !== "select" || subject.mode !== "plain" || !isName(subject.operand, "self") || !other)
    return false;
  if ((operator === "_in_") !== (other.kind === "list")) return false;
  const name = fieldCalled(subject.field, before);
  if (name === undefined || !alwaysHas(before, name)) return false;
  // With a format, CEL may see another value than the enum lists, such as a timestamp.
  const { enum: values = [], format } = declaredField(before, name)?.schema ?? {};
  const compared = other.kind === "list" ? other.items.map(({ value }) => scalarOf(value)) : [scalarOf(other)];
  return !format && values.length > 0 && compared.every((value) => value !== undefined && !values.includes(value));
}

/** Whether the expression as a whole is known to have the outcome, without a look at its operands. */
function isKnownToBe(outcome: boolean, node: Expression, context: Context): boolean {
  if (isConstant(node, outcome)) return true;
  if (outcome) return comparesWithNewValues(node, "_!=_", context) || context.wasGuaranteed(node);
  return (
    testsForNewField(node, context) ||
    comparesWithNewValues(node, "_==_", context) ||
    comparesWithNewValues(node, "_in_", context)
  );
}

/** In CEL, one true operand decides `||` and one false operand decides `&&`, even if another fails. */
function isAlways(outcome: boolean, node: Expression, context: Context, depth: number): boolean {
  if (isKnownToBe(outcome, node, context)) return true;
  if (depth > DIFF_LIMITS.ruleDepth) return false;
  const is = (wanted: boolean, part: Expression): boolean => isAlways(wanted, part, context, depth + 1);
  const agrees = (part: Expression): boolean => is(outcome, part);

  const choice = conditionalOf(node);
  if (choice) return is(false, choice.test) ? agrees(choice.otherwise) : is(true, choice.test) && agrees(choice.then);
  const [disjuncts, conjuncts] = [operandsOf(node, "_||_"), operandsOf(node, "_&&_")];
  if (disjuncts.length > 1) return outcome ? disjuncts.some(agrees) : disjuncts.every(agrees);
  if (conjuncts.length > 1) return outcome ? conjuncts.every(agrees) : conjuncts.some(agrees);
  const [negated] = argumentsOf(node, "!_");
  return negated !== undefined && is(!outcome, negated);
}

/** Examples are `!has(self.new) || ...`, and `!(self.type in ["New"]) || ...`, which guards a union member's rules. */
export function isAlwaysTrue(rule: Expression, context: Context): boolean {
  return isAlways(true, rule, context, 0);
}
