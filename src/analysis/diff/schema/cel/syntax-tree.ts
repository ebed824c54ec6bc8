// What a comparison of rules reads from their syntax trees.
import { Uint, type Value } from "../../../../apiserver/cel/evaluation/values.js";
import { OWN_LIMITS } from "../../../../apiserver/cel/limits.js";
import { CompileProblem } from "../../../../apiserver/cel/problems.js";
import { childrenOf, type Expression } from "../../../../apiserver/cel/syntax/expression.js";
import { parseExpression } from "../../../../apiserver/cel/syntax/parse.js";

export interface ParsedRule {
  readonly tree: Expression;
  /** Every node of the tree. */
  readonly nodes: readonly Expression[];
}

/** Gives nothing for a rule that does not parse, or that is too large with its macros written out. */
export function parseRule(text: string): ParsedRule | undefined {
  try {
    const tree = parseExpression(text);
    const nodes = [tree];
    for (const node of nodes) {
      if (nodes.push(...childrenOf<unknown>(node)) > OWN_LIMITS.expressionNodes) return undefined;
    }
    return { tree, nodes };
  } catch (error) {
    if (error instanceof CompileProblem) return undefined;
    throw error;
  }
}

export function isName(node: Expression, name: string): boolean {
  return node.kind === "name" && node.name === name;
}

export function isConstant(node: Expression, value: boolean): boolean {
  return node.kind === "literal" && node.value === value;
}

/** The arguments of a call of the function or operator, such as `_==_`. Any other node has none. */
export function argumentsOf(node: Expression, name: string): readonly Expression[] {
  return node.kind === "call" && node.name === name ? node.args : [];
}

/** The operands of a chain of `||` or of `&&`. Any other node is its own only operand. */
export function operandsOf(node: Expression, operator: "_||_" | "_&&_"): readonly Expression[] {
  const args = argumentsOf(node, operator);
  return args.length > 0 ? args.flatMap((each) => operandsOf(each, operator)) : [node];
}

/** The parts of `test ? then : otherwise`. */
export function conditionalOf(node: Expression): Record<"test" | "then" | "otherwise", Expression> | undefined {
  const [test, then, otherwise] = argumentsOf(node, "_?_:_");
  return test && then && otherwise ? { test, then, otherwise } : undefined;
}

function literalKey(value: Value): unknown[] {
  if (value instanceof Uint) return ["uint", String(value.value)];
  if (value instanceof Uint8Array) return ["bytes", value.join()];
  if (typeof value === "object") return ["null"];
  return [typeof value, Object.is(value, -0) ? "-0" : String(value)];
}

/** All that a node holds besides its children and its offset. */
function attributesOf(node: Expression): readonly unknown[] {
  switch (node.kind) {
    case "literal":
      return literalKey(node.value);
    case "name":
    case "let":
      return [node.name];
    case "select":
      return [node.field, node.mode];
    case "call":
      return [node.name, node.isMethod];
    case "list":
      return node.items.map(({ optional }) => optional);
    case "map":
      return node.entries.map(({ optional }) => optional);
    case "loop":
      return node.variables;
  }
}

const keys = new WeakMap<Expression, string>();

/** A text that is equal for two trees exactly when they are the same expression. */
export function keyOf(node: Expression): string {
  const key =
    keys.get(node) ??
    `${node.kind}${JSON.stringify(attributesOf(node))}(${childrenOf<unknown>(node).map(keyOf).join()})`;
  keys.set(node, key);
  return key;
}
