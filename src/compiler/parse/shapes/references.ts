// From a name to what it stands for, and the names that stand for nothing.
import { nearMiss } from "../../../core/suggest.js";
import { basesOf, isErrorType, isTypeDeclaration, type TS, ts, typeArgumentsOf } from "../compiler.js";
import { isLibraryNode } from "../sources/program.js";
import { type LookupFailure, referencedName } from "../sources/scope.js";
import { bare, beside, has, type Shape, type ShapeContext, type Site, unsupported, type WrittenSite } from "./shape.js";
import { globalShape } from "./standard-names.js";

function unresolved(failure: LookupFailure, origin: Site): Shape {
  return bare({ is: "error", code: "unresolved-type", ...failure }, origin);
}

function undeclared(context: ShapeContext, name: TS.Node): LookupFailure {
  const written = name.getText();
  const meant = nearMiss(written, ["string", "number", "boolean", ...context.scope.namesAround(name)]);
  const fix =
    meant && meant !== written
      ? `Did you mean ${meant}?`
      : 'Declare it or import it; built-in types come from "crdgen".';
  return { message: `${written} is not declared`, fix };
}

/** The argument of the type parameter that `node` is a plain reference to. */
export function argumentOf({ bindings }: WrittenSite, node: TS.Node): ReturnType<typeof bindings.get> {
  const name = ts.isTypeReferenceNode(node) ? node.typeName : undefined;
  return name && ts.isIdentifier(name) ? bindings.get(name.text) : undefined;
}

export function referenceShape(context: ShapeContext, site: WrittenSite, name: TS.Node): Shape {
  const argument = argumentOf(site, site.node);
  if (argument) return context.shapeOf(argument.site);
  const args = typeArgumentsOf(site.node).map((node) => beside(site, node));
  const { declarations, failure } = context.scope.lookUp(name);
  if (failure) return unresolved(failure, site);
  if (declarations.length > 0) return context.declaredShape(declarations, args, site);

  const common = ts.isIdentifier(name) ? globalShape(context, name.text, args, site) : undefined;
  if (common) return common;
  const globals = context.checker().getSymbolAtLocation(name)?.declarations?.filter(isTypeDeclaration) ?? [];
  if (new Set(globals.filter((each) => !isLibraryNode(each)).map((each) => each.getSourceFile())).size > 1) {
    // Its schema would depend on which of those files are inputs.
    return unsupported(
      `the global ${name.getText()} is declared in several files`,
      "Declare it in one, and import it.",
      site,
    );
  }
  const intrinsic = globals.some((each) => "type" in each && each.type.kind === ts.SyntaxKind.IntrinsicKeyword);
  return globals.length > 0 && !intrinsic ? context.declaredShape(globals, args, site) : shapeByChecker(context, site);
}

/** The checker reads an unknown name as `any`, and would go on to give a wrong answer. This finds such a name. */
export function unresolvedWithin(context: ShapeContext, site: WrittenSite): Shape | undefined {
  const { node } = site;
  const argument = argumentOf(site, node)?.site;
  if (argument) return "type" in argument ? undefined : unresolvedWithin(context, argument);
  const nested = ts.forEachChild(node, (child) => unresolvedWithin(context, beside(site, child)));
  const name = ts.isTypeQueryNode(node) ? node.exprName : referencedName(node);
  if (nested || !name) return nested;
  const { declarations, failure } = context.scope.lookUp(name);
  if (!isErrorType(context.checker().getTypeFromTypeNode(node as TS.TypeNode))) {
    const bases = declarations.flatMap(basesOf).map((base) => context.scope.lookUp(base.expression).failure);
    const unknownBase = bases.find((each) => each !== undefined);
    return unknownBase && unresolved(unknownBase, site);
  }
  if (ts.isTypeQueryNode(node) && !failure?.module) {
    const fix = "Declare it with `as const` or with a type. Of the standard library, only ES5 is known here.";
    return unresolved({ message: `the type of ${name.getText()} cannot be worked out`, fix }, site);
  }
  if (declarations.length === 0) return unresolved(failure ?? undeclared(context, name), site);
  const shape = context.declaredShape(declarations, [], site);
  return has(shape, "error") ? shape : unresolved({ message: `${node.getText()} has a type error` }, site);
}

/** For types with no written structure to follow: `keyof`, `typeof`, template literals. */
export function shapeByChecker(context: ShapeContext, site: WrittenSite): Shape {
  return unresolvedWithin(context, site) ?? context.shapeOf({ node: site.node, type: context.typeOf(site) });
}
