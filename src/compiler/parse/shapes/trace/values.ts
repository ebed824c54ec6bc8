// type Spec = typeof defaults; // where const defaults: MachineSpec = { ... }
//
// Follows a value to the type that is written for it, through variables, casts and calls.
import { type TS, ts } from "../../compiler.js";
import { declarationsNamedBy, reach } from "../../sources/reach.js";
import type { ShapeContext } from "../shape.js";

/** The one node that a value has its type from. */
function stepFrom(context: ShapeContext, node: TS.Node): TS.Node | undefined {
  if (ts.isAssertionExpression(node)) return ts.isConstTypeReference(node.type) ? node.expression : node.type;
  if (ts.isParenthesizedExpression(node) || ts.isSatisfiesExpression(node) || ts.isNonNullExpression(node))
    return node.expression;
  if (ts.isCallExpression(node)) return context.types.checker.getResolvedSignature(node)?.declaration?.type;
  if (ts.isShorthandPropertyAssignment(node)) return node.name;
  if (ts.isPropertyAssignment(node)) return node.initializer;
  if (ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isPropertyDeclaration(node))
    return node.type ?? node.initializer;
  if (ts.isSetAccessor(node)) return node.parameters[0]?.type;
  if (ts.isPropertySignature(node) || ts.isGetAccessor(node)) return node.type;
  if (!ts.isTypeQueryNode(node) && !ts.isIdentifier(node)) return undefined;
  // A property is not followed, because the markers in its own comment would be skipped.
  return declarationsNamedBy(context, node).find((each) => ts.isVariableDeclaration(each) || ts.isParameter(each));
}

/** The written type that a declaration, an expression or a `typeof` probably has. The checker has yet to confirm it. */
export function annotationOf(context: ShapeContext, start: TS.Node): TS.Node | undefined {
  const isAnnotation = (node: TS.Node): boolean => node !== start && ts.isTypeNode(node);
  const way = reach([start], (node) => {
    const next = isAnnotation(node) ? undefined : stepFrom(context, node);
    return next ? [next] : [];
  });
  return [...way].find(isAnnotation);
}
