// Whether one CEL expression is true whenever another is, as far as their logical operators show it.
import { dottedName, type Expression } from "../../../../apiserver/cel/syntax/expression.js";
import { DIFF_LIMITS } from "../../limits.js";
import { conditionalOf, isConstant, keyOf, operandsOf } from "./syntax-tree.js";

/** Turns `a == b` into `b == a`, and likewise `!=`, where each operand is a field or a literal. */
function mirrored(node: Expression): Expression {
  if (node.kind !== "call" || !["_==_", "_!=_"].includes(node.name)) return node;
  const isPlain = (operand: Expression): boolean => operand.kind === "literal" || dottedName(operand) !== undefined;
  return node.args.every(isPlain) ? { ...node, args: node.args.toReversed() } : node;
}

/** `false` also where it cannot be told. In CEL, `a || b` is true if one operand is, even if the other fails. */
export function implies(premise: Expression, conclusion: Expression, depth = 0): boolean {
  if (isConstant(conclusion, true) || [premise, mirrored(premise)].map(keyOf).includes(keyOf(conclusion))) return true;
  if (depth > DIFF_LIMITS.ruleDepth) return false;
  const holds = (a: Expression, b: Expression): boolean => implies(a, b, depth + 1);

  const [cases, goals] = [operandsOf(premise, "_||_"), operandsOf(conclusion, "_&&_")];
  if (cases.length > 1) return cases.every((each) => holds(each, conclusion));
  if (goals.length > 1) return goals.every((each) => holds(premise, each));
  const [facts, alternatives] = [operandsOf(premise, "_&&_"), operandsOf(conclusion, "_||_")];
  if (alternatives.length > 1 && alternatives.some((each) => holds(premise, each))) return true;
  if (facts.length > 1) return facts.some((each) => holds(each, conclusion));

  const [old, now] = [conditionalOf(premise), conditionalOf(conclusion)];
  if (!old || !now || keyOf(old.test) !== keyOf(now.test)) return false;
  return holds(old.then, now.then) && holds(old.otherwise, now.otherwise);
}
