// Walks from a type to all the syntax that it is made from, through names and across files.
import { type TS, ts } from "../compiler.js";
import type { Program } from "./program.js";
import { referencedName, type Scope } from "./scope.js";

export interface Names {
  readonly scope: Scope;
  readonly program: Program;
}

/** What a class extends is a value, such as a call to a mixin. */
export function isClassBase(node: TS.Node): boolean {
  const clause = ts.isExpressionWithTypeArguments(node) ? node.parent : undefined;
  return (
    clause !== undefined &&
    ts.isHeritageClause(clause) &&
    clause.token === ts.SyntaxKind.ExtendsKeyword &&
    ts.isClassLike(clause.parent)
  );
}

/** The declarations of the type, or of the value, that a node refers to. */
export function declarationsNamedBy({ scope, program }: Names, node: TS.Node): readonly TS.Node[] {
  const name = referencedName(node);
  if (name && !isClassBase(node)) return scope.lookUp(name).declarations;
  const value = ts.isTypeQueryNode(node) ? node.exprName : ts.isImportTypeNode(node) ? node.qualifier : undefined;
  if (value) return program.declarationsOf(value);
  if (ts.isPropertyAccessExpression(node) && !isInTypeName(node)) return program.declarationsOf(node.name);
  return ts.isIdentifier(node) && isValueUse(node) ? program.declarationsOf(node) : [];
}

function isInTypeName(node: TS.Node): boolean {
  const owner = ts.findAncestor(
    node.parent,
    (each) => !ts.isPropertyAccessExpression(each) && !ts.isQualifiedName(each),
  );
  return owner !== undefined && ts.isTypeNode(owner) && !isClassBase(owner);
}

function isValueUse(node: TS.Identifier): boolean {
  const isOwnName = "name" in node.parent && node.parent.name === node;
  return isOwnName ? ts.isShorthandPropertyAssignment(node.parent) : !isInTypeName(node);
}

export function childrenOf(node: TS.Node): TS.Node[] {
  const children: TS.Node[] = [];
  ts.forEachChild(node, (child) => void children.push(child));
  return children;
}

/** The children of a node, without the body of a function that states what it returns. */
export function typedChildrenOf(node: TS.Node): TS.Node[] {
  if (ts.isSourceFile(node) || ts.isModuleDeclaration(node)) return [];
  const unused = ts.isFunctionLike(node) && node.type && "body" in node ? node.body : undefined;
  const overridden = ts.isVariableDeclaration(node) && node.type ? node.initializer : undefined;
  return childrenOf(node).filter((child) => child !== unused && child !== overridden);
}

/** Each node that `next` leads to from the roots, once. It does not recurse, since types can nest without limit. */
export function reach(roots: readonly TS.Node[], next: (node: TS.Node) => readonly TS.Node[]): Set<TS.Node> {
  const reached = new Set(roots);
  for (const node of reached) for (const each of next(node)) reached.add(each);
  return reached;
}
