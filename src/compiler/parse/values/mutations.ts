// A `const` fixes only which object a name has. This finds the names whose object a file goes on to change.
import { remembered } from "../../../core/memoize.js";
import { type TS, ts } from "../compiler.js";
import { childrenOf, reach } from "../sources/reach.js";

const { SyntaxKind } = ts;
const MUTATING_METHOD = /^(?:push|pop|shift|unshift|splice|sort|reverse|fill)$/;

const isAccess = (node: TS.Node): node is TS.AccessExpression =>
  ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);

/** The object that `a.b = 1`, `a.b++`, `delete a.b`, `a.push(1)` or `Object.assign(a, b)` changes. */
function changedBy(node: TS.Node): TS.Node | undefined {
  const ownerOf = (target: TS.Node): TS.Node | undefined => (isAccess(target) ? target.expression : undefined);
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken;
    return kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment ? ownerOf(node.left) : undefined;
  }
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node))
    return [SyntaxKind.PlusPlusToken, SyntaxKind.MinusMinusToken].includes(node.operator)
      ? ownerOf(node.operand)
      : undefined;
  if (ts.isDeleteExpression(node)) return ownerOf(node.expression);
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return undefined;
  if (node.expression.getText() === "Object.assign") return node.arguments[0];
  return MUTATING_METHOD.test(node.expression.name.text) ? node.expression.expression : undefined;
}

function rootNameOf(node: TS.Node | undefined): string[] {
  if (!node) return [];
  const hasInner = isAccess(node) || ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node);
  return hasInner ? rootNameOf(node.expression) : ts.isIdentifier(node) ? [node.text] : [];
}

const changedNames = new WeakMap<TS.SourceFile, ReadonlySet<string>>();

export function isChangedIn(file: TS.SourceFile, name: string): boolean {
  const find = (): Set<string> =>
    new Set([...reach([file], childrenOf)].flatMap((node) => rootNameOf(changedBy(node))));
  return remembered(changedNames, file, find).has(name);
}
