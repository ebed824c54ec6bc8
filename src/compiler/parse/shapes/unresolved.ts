// Finds names that do not resolve. The checker reads one as `any`, and would go on to give a wrong answer.
import { nearMiss } from "../../../core/suggest.js";
import { basesOf, isErrorType, type TS, ts } from "../compiler.js";
import { isClassBase, reach } from "../sources/reach.js";
import { type LookupFailure, referencedName } from "../sources/scope.js";
import {
  argumentOf,
  bare,
  has,
  NO_BINDINGS,
  type ShapeContext,
  type TypeRef,
  type TypeShape,
  withBindingsOf,
  type WrittenRef,
} from "./shape.js";

export function unresolved(failure: LookupFailure, origin: TypeRef): TypeShape {
  return bare({ is: "error", code: "unresolved-type", ...failure }, origin);
}

export function isUnresolved(shape: TypeShape): boolean {
  return has(shape, "error") && shape.body.code !== "unsupported-type";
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

/** A type whose base is unknown has no error of its own. It only lacks members. */
function unknownBaseOf(context: ShapeContext, declarations: readonly TS.Node[]): LookupFailure | undefined {
  const { scope, types } = context;
  const bases = reach(declarations.flatMap(basesOf), (base) =>
    scope.lookUp((base as TS.ExpressionWithTypeArguments).expression).declarations.flatMap(basesOf),
  );
  for (const base of bases as Set<TS.ExpressionWithTypeArguments>) {
    const { failure } = scope.lookUp(base.expression);
    if (failure?.module) return failure;
    if (!isClassBase(base) && isErrorType(types.checker.getTypeFromTypeNode(base)))
      return failure ?? undeclared(context, base.expression);
  }
  return undefined;
}

/** The error for the first unresolved name in a type, or in the type arguments that it uses. */
export function unresolvedWithin(
  context: ShapeContext,
  ref: WrittenRef,
  searched = new Set<TypeRef>(),
): TypeShape | undefined {
  const { node } = ref;
  const argument = argumentOf(ref, node)?.ref;
  if (argument && ("type" in argument || searched.has(argument))) return undefined;
  if (argument) return unresolvedWithin(context, argument, searched.add(argument));
  const nested = ts.forEachChild(node, (child) => unresolvedWithin(context, withBindingsOf(ref, child), searched));
  const name = ts.isTypeQueryNode(node) ? node.exprName : referencedName(node);
  if (nested || !name || ts.isConstTypeReference(node)) return nested;
  const { declarations, failure } = context.scope.lookUp(name);
  if (!isErrorType(context.types.typeOf({ node, bindings: NO_BINDINGS }))) {
    const unknownBase = unknownBaseOf(context, declarations);
    return unknownBase && unresolved(unknownBase, ref);
  }
  if (ts.isTypeQueryNode(node) && !failure?.module) {
    const fix = "Declare it with a type. The globals of Node and of browsers are not known here.";
    return unresolved({ message: `the type of ${name.getText()} cannot be worked out`, fix }, ref);
  }
  if (declarations.length === 0) return unresolved(failure ?? undeclared(context, name), ref);
  const shape = context.declaredShape(declarations, [], ref);
  return has(shape, "error") ? shape : unresolved({ message: `${node.getText()} has a type error` }, ref);
}
