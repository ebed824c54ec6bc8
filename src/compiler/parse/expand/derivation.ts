// The syntax that a derived type is made from, and the user's declarations that hold it.
import type { RelatedPlace } from "../../../core/diagnostic.js";
import { isTypeDeclaration, type TS, ts, typeParametersOf } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { originsOf } from "../shapes/checked/parts.js";
import { isProperty } from "../shapes/fields.js";
import { argumentOf, isCarried, type MarkerSource, type TypeRef } from "../shapes/shape.js";
import { reach, typedChildrenOf } from "../sources/reach.js";
import { isPackageFile } from "../sources/source-set.js";

export function isKeyof(node: TS.Node): node is TS.TypeOperatorNode {
  return ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.KeyOfKeyword;
}

type Assignment = TS.ExpressionStatement & { readonly expression: TS.BinaryExpression };

export function isAssignment(node: TS.Node): node is Assignment {
  const expression = ts.isExpressionStatement(node) ? node.expression : undefined;
  return (
    !!expression && ts.isBinaryExpression(expression) && expression.operatorToken.kind === ts.SyntaxKind.EqualsToken
  );
}

/** Finds the statement `f.a = ...` from the node that the checker lists as the declaration of `f.a`. */
function assignmentOf(node: TS.Node): Assignment | undefined {
  if (ts.isSourceFile(node)) return undefined;
  const whole = ts.isBinaryExpression(node.parent) && node.parent.left === node ? node.parent : node;
  return isAssignment(whole.parent) && whole.parent.expression === whole ? whole.parent : undefined;
}

/** The children that can contribute values to a node's type. The operand of `keyof` and a conditional's test cannot. */
export function valueChildrenOf(node: TS.Node): TS.Node[] {
  if (isKeyof(node)) return [];
  if (ts.isSatisfiesExpression(node)) return [node.expression];
  // In `const { a } = b`, the value of `a` comes from `b`.
  if (ts.isBindingElement(node)) return [node.parent.parent, ...(node.initializer ? [node.initializer] : [])];
  // A callback's parameter without a written type has one from the call.
  if (ts.isParameter(node) && !node.type && ts.isCallExpression(node.parent.parent))
    return [node.parent.parent, ...typedChildrenOf(node)];
  const assignment = assignmentOf(node);
  if (assignment) return [assignment, assignment.expression.right];
  // A type's parameter constraints are checked separately. A function's are followed, since its arguments are inferred.
  const isKeysOrTest = ts.isTypeParameterDeclaration(node) && !ts.isFunctionLike(node.parent);
  const test = ts.isConditionalTypeNode(node) ? node.extendsType : isKeysOrTest ? node.constraint : undefined;
  return typedChildrenOf(node).filter((child) => child !== test);
}

/** The syntax of the references, and of the arguments that it uses. */
export function syntaxOf(refs: readonly TypeRef[], childrenOf = valueChildrenOf): TS.Node[] {
  const all = new Set(refs);
  for (const ref of all) {
    const next =
      "type" in ref
        ? originsOf(ref)
        : ref.bindings.size === 0
          ? []
          : [...reach([ref.node], childrenOf)].flatMap((node) => argumentOf(ref, node)?.ref ?? []);
    for (const each of next) all.add(each);
  }
  return [...all].flatMap((ref) => ("type" in ref ? [] : [ref.node]));
}

export function isInGeneric(node: TS.Node): boolean {
  return ts.findAncestor(node, (each) => "typeParameters" in each && each.typeParameters !== undefined) !== undefined;
}

export function isUsersOwn({ sources }: ParseRun, node: TS.Node): boolean {
  return sources.has(node) && !isPackageFile(node.getSourceFile().fileName);
}

/**
 * The user's fields and types that derive a value, where an `@allow` for its lost markers can be written. `refs` are
 * what it is derived from, and `markerSources` are the declarations that name it, innermost first.
 */
export function derivingPlaces(
  run: ParseRun,
  refs: readonly TypeRef[],
  markerSources: readonly MarkerSource[] = [],
): RelatedPlace[] {
  const isNamed = (node: TS.Node): boolean => isTypeDeclaration(node) && typeParametersOf(node).length === 0;
  const carried = markerSources.filter(isCarried);
  const last = carried.findIndex(({ declaration }) => isNamed(declaration));
  const naming = last === -1 ? carried : carried.slice(0, last + 1);
  const holders = syntaxOf([...refs, ...naming.flatMap(({ args }) => args)])
    .filter((node) => !isInGeneric(node))
    .flatMap((node) => ts.findAncestor(node, (each) => isProperty(each) || isTypeDeclaration(each)) ?? []);
  return [...new Set([...naming.map(({ declaration }) => declaration).filter(isNamed), ...holders])]
    .filter((node) => isUsersOwn(run, node))
    .map((node) => ({ ...run.sources.locate(node), message: "derived here" }));
}
