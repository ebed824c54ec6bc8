// Resolves a type reference to the shape of the type that it names.
import { isTypeDeclaration, type TS, ts, typeArgumentsOf } from "../compiler.js";
import { isSchemaLibrary } from "../sources/helper-packages.js";
import { isLibraryNode } from "../sources/program.js";
import { isClassBase } from "../sources/reach.js";
import { type ShapeContext, type TypeShape, withBindingsOf, type WrittenRef } from "./shape.js";
import { globalShape } from "./standard-names.js";
import { unresolved } from "./unresolved.js";

/** `Uppercase` and the like have no definition but the checker's own code. */
function isIntrinsic(declaration: TS.Node): boolean {
  return ts.isTypeAliasDeclaration(declaration) && declaration.type.kind === ts.SyntaxKind.IntrinsicKeyword;
}

/** Returns undefined where there is no declaration that is worth following. */
export function referenceShape(context: ShapeContext, ref: WrittenRef, name: TS.Node): TypeShape | undefined {
  const args = typeArgumentsOf(ref.node).map((node) => withBindingsOf(ref, node));
  const { declarations: own, failure } = context.scope.lookUp(name);
  if (failure?.module) return unresolved(failure, ref);
  if (isClassBase(ref.node) && !own.some(ts.isClassDeclaration) && !ts.isIdentifier(name)) return undefined;
  if (failure) return unresolved(failure, ref);

  const [first] = own;
  const common =
    ts.isIdentifier(name) && (!first || isLibraryNode(first)) ? globalShape(context, name.text, args, ref) : undefined;
  if (common) return common;
  const declarations = first ? own : context.program.declarationsOf(name).filter(isTypeDeclaration);
  if (isClassBase(ref.node) && !declarations.some(ts.isClassDeclaration)) return undefined;
  const isOpaque = declarations.length === 0 || declarations.some((each) => isIntrinsic(each) || isSchemaLibrary(each));
  return isOpaque ? undefined : context.declaredShape(declarations, args, ref);
}
