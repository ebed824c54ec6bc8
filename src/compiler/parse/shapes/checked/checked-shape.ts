// The shape of a type that the checker computed. Its written syntax is used wherever the checker confirms that it has
// the same type.
import { sortedBy } from "../../../../core/order.js";
import { isTypeDeclaration, nameOf, type TS, ts } from "../../compiler.js";
import { isHelperLibrary } from "../../sources/helper-packages.js";
import { sortedDeclarations } from "../../sources/program.js";
import {
  bare,
  type CheckedRef,
  has,
  type ShapeContext,
  type TypeRef,
  type TypeShape,
  withMarkerSources,
} from "../shape.js";
import { intersectionShape } from "../trace/intersection.js";
import { originsOf, partOf } from "./parts.js";
import { readType } from "./read-type.js";

/** A union without its `undefined`, in the written order. */
function definedShape(context: ShapeContext, ref: CheckedRef, shape: TypeShape): TypeShape | undefined {
  if (!has(shape, "union")) return has(shape, "undefined") ? bare({ is: "never" }, ref) : undefined;
  const members = shape.body.members
    .map((each) => partOf(ref, context.types.defined(context.types.typeOf(each)), each))
    .filter(({ type }) => !(type.flags & ts.TypeFlags.Never));
  const [only] = members;
  if (only && members.length === 1) return withMarkerSources(context.shapeOf(only), shape.markerSources);
  return { ...shape, body: { ...shape.body, members } };
}

/** The shape of `source`, if it has the same type as `ref`, apart from an added or removed `undefined`. */
export function confirmedShape(context: ShapeContext, ref: CheckedRef, source: TypeRef): TypeShape | undefined {
  const { types } = context;
  const [actual, written] = [ref.type, types.typeOf(source)];
  if (types.same(actual, written)) return context.shapeOf(source);
  const [definedActual, definedWritten] = [types.defined(actual), types.defined(written)];
  if (definedWritten !== written && types.same(actual, definedWritten))
    return definedShape(context, ref, context.shapeOf(source));
  if (definedActual === actual || !types.same(definedActual, written)) return undefined;
  const members = [source, { node: ref.node, type: types.checker.getUndefinedType() }];
  return bare({ is: "union", members, ordered: true }, ref);
}

/** The alias, interface, class or enum that the checker remembers the type by, with its arguments. */
function namedShape(context: ShapeContext, ref: CheckedRef): TypeShape | undefined {
  const { node, type } = ref;
  const { checker } = context.types;
  const named = (symbol: TS.Symbol | undefined, args: readonly TS.Type[]): TypeShape | undefined => {
    const declarations = sortedDeclarations(symbol).filter(isTypeDeclaration);
    // One that is declared in a generic function has more parameters than it lists.
    const isUsable = (each: TS.Node): boolean => !ts.findAncestor(each, ts.isFunctionLike) && !isHelperLibrary(each);
    if (declarations.length === 0 || !declarations.every(isUsable)) return undefined;
    return context.declaredShape(
      declarations,
      args.map((each) => partOf(ref, each)),
      ref,
    );
  };
  if (type.flags & ts.TypeFlags.EnumLiteral && type.isUnion()) return named(type.symbol, []);
  const isInside = type.aliasSymbol?.declarations?.some((alias) => ts.findAncestor(node, (each) => each === alias));
  const aliased = isInside ? undefined : named(type.aliasSymbol, type.aliasTypeArguments ?? []);
  if (aliased || !(type.flags & ts.TypeFlags.Object) || checker.isArrayType(type) || checker.isTupleType(type))
    return aliased;
  const { objectFlags, target } = type as TS.TypeReference;
  if (!(objectFlags & ts.ObjectFlags.Reference))
    return objectFlags & ts.ObjectFlags.ClassOrInterface ? named(type.symbol, []) : undefined;
  return named(
    type.symbol,
    checker.getTypeArguments(type as TS.TypeReference).slice(0, target.typeParameters?.length ?? 0),
  );
}

/** Orders the operands of a computed intersection by their content, so that the order does not depend on file paths. */
function sortKey({ types }: ShapeContext, type: TS.Type): string {
  const declarations = sortedDeclarations(type.aliasSymbol ?? type.getSymbol());
  const properties = types.checker.getPropertiesOfType(type).map(({ name }) => name);
  const texts = declarations.map((each) => each.getFullText().trim());
  return JSON.stringify([declarations.map(nameOf), properties.sort(), texts, types.checker.typeToString(type)]);
}

function unsourcedShape(context: ShapeContext, ref: CheckedRef): TypeShape {
  const named = namedShape(context, ref);
  if (named) return named;
  const { type } = ref;
  const isOfObjects = type.isIntersection() && type.types.every(({ flags }) => flags & ts.TypeFlags.Object);
  const operands = isOfObjects ? sortedBy(type.types, (each) => sortKey(context, each)) : [];
  // Lost markers are checked once for the whole intersection, so the operands' "untraced" entries are removed.
  const refs = operands.map((each) => partOf(ref, each));
  const joined = refs.length > 0 ? intersectionShape(context, ref, refs) : undefined;
  return joined
    ? { ...joined, markerSources: joined.markerSources.filter(({ role }) => role !== "untraced") }
    : readType(context, ref);
}

export function checkedShape(context: ShapeContext, ref: CheckedRef): TypeShape {
  const type = context.types.unwrapped(ref.type);
  return unwrappedShape(context, type === ref.type ? ref : { ...ref, type });
}

function unwrappedShape(context: ShapeContext, ref: CheckedRef): TypeShape {
  const confirmed = ref.source && confirmedShape(context, ref, ref.source);
  if (confirmed) return withMarkerSources(confirmed, ref.markerSources ?? []);
  const shape = unsourcedShape(context, ref);
  const isDerived =
    originsOf(ref).length > 0 && !has(shape, "undefined") && !has(shape, "null") && !has(shape, "never");
  return withMarkerSources(shape, [
    ...(isDerived ? [{ declaration: ref.node, role: "untraced" as const, args: [ref] }] : []),
    ...(ref.markerSources ?? []),
  ]);
}
