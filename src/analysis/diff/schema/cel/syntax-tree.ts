// Decides whether two rules, or two parts of rules, are the same expression.
import { fingerprint, Uint, type Value } from "../../../../apiserver/cel/evaluation/values.js";
import { OWN_LIMITS } from "../../../../apiserver/cel/limits.js";
import { CompileProblem } from "../../../../apiserver/cel/problems.js";
import { bridge } from "../../../../apiserver/cel/syntax/bridge.js";
import { childrenOf, type Expression } from "../../../../apiserver/cel/syntax/expression.js";
import { parseExpression } from "../../../../apiserver/cel/syntax/parse.js";

/** Returns undefined for a rule that does not parse, or that is too large with its macros written out. */
export function parseRule(text: string): Expression | undefined {
  try {
    const tree = parseExpression(text);
    const nodes = [tree];
    for (const node of nodes) {
      if (nodes.push(...childrenOf<unknown>(node)) > OWN_LIMITS.expressionNodes) return undefined;
    }
    return tree;
  } catch (error) {
    if (error instanceof CompileProblem) return undefined;
    throw error;
  }
}

function literalKey(value: Value): unknown[] {
  if (value instanceof Uint) return ["uint", String(value.value)];
  if (value instanceof Uint8Array) return ["bytes", value.join()];
  if (typeof value === "object") return ["object", fingerprint(value)];
  return [typeof value, Object.is(value, -0) ? "-0" : String(value)];
}

/** All that a node holds besides its children and its offset. */
export function attributesOf(node: Expression): readonly unknown[] {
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

/** Equal for two rules that differ only in their spaces, their comments and their choice of quotes. */
export function ruleIdentity(text: string): string {
  const tree = parseRule(text);
  return tree ? `${bridge(text).source.replace(/[\s'"]/g, "")} ${keyOf(tree)}` : text;
}
