// The shape of a type that the checker gives. It goes back to the syntax wherever the checker confirms the way.
import { sortedBy } from "../../../../core/order.js";
import { isTypeDeclaration, nameOf, type TS, ts } from "../../compiler.js";
import { isHelperLibrary } from "../../sources/helper-packages.js";
import { sortedDeclarations } from "../../sources/program.js";
import { bare, type CheckedSite, has, type Shape, type ShapeContext, type Site, withLayers } from "../shape.js";
import { intersectionShape } from "../trace/intersection.js";
import { originsOf, partOf } from "./parts.js";
import { readType } from "./read-type.js";

/** A union without its `undefined`, in the written order. */
function definedShape(context: ShapeContext, site: CheckedSite, shape: Shape): Shape | undefined {
  if (!has(shape, "union")) return has(shape, "undefined") ? bare({ is: "never" }, site) : undefined;
  const members = shape.body.members
    .map((each) => partOf(site, context.types.defined(context.types.typeOf(each)), each))
    .filter(({ type }) => !(type.flags & ts.TypeFlags.Never));
  const [only] = members;
  if (only && members.length === 1) return withLayers(context.shapeOf(only), shape.layers);
  return { ...shape, body: { ...shape.body, members } };
}

/** The shape of `source`, if that has the site's type. Only an `undefined` may have come or gone on the way. */
export function confirmedShape(context: ShapeContext, site: CheckedSite, source: Site): Shape | undefined {
  const { types } = context;
  const [actual, written] = [site.type, types.typeOf(source)];
  if (types.same(actual, written)) return context.shapeOf(source);
  const [definedActual, definedWritten] = [types.defined(actual), types.defined(written)];
  if (definedWritten !== written && types.same(actual, definedWritten))
    return definedShape(context, site, context.shapeOf(source));
  if (definedActual === actual || !types.same(definedActual, written)) return undefined;
  const members = [source, { node: site.node, type: types.checker.getUndefinedType() }];
  return bare({ is: "union", members, ordered: true }, site);
}

/** The alias, interface, class or enum that the checker remembers the type by, with its arguments. */
function namedShape(context: ShapeContext, site: CheckedSite): Shape | undefined {
  const { node, type } = site;
  const { checker } = context.types;
  const named = (symbol: TS.Symbol | undefined, args: readonly TS.Type[]): Shape | undefined => {
    const declarations = sortedDeclarations(symbol).filter(isTypeDeclaration);
    // One that is declared in a generic function has more parameters than it lists.
    const isUsable = (each: TS.Node): boolean => !ts.findAncestor(each, ts.isFunctionLike) && !isHelperLibrary(each);
    if (declarations.length === 0 || !declarations.every(isUsable)) return undefined;
    return context.declaredShape(
      declarations,
      args.map((each) => partOf(site, each)),
      site,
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

/** An order for the operands of an intersection that nobody wrote, from what they are and not where they are. */
function sortKey({ types }: ShapeContext, type: TS.Type): string {
  const declarations = sortedDeclarations(type.aliasSymbol ?? type.getSymbol());
  const properties = types.checker.getPropertiesOfType(type).map(({ name }) => name);
  const texts = declarations.map((each) => each.getFullText().trim());
  return JSON.stringify([declarations.map(nameOf), properties.sort(), texts, types.checker.typeToString(type)]);
}

function unsourcedShape(context: ShapeContext, site: CheckedSite): Shape {
  const named = namedShape(context, site);
  if (named) return named;
  const { type } = site;
  const isOfObjects = type.isIntersection() && type.types.every(({ flags }) => flags & ts.TypeFlags.Object);
  const operands = isOfObjects ? sortedBy(type.types, (each) => sortKey(context, each)) : [];
  // The whole answers for the markers that may have been lost, so each operand need not.
  const sites = operands.map((each) => partOf(site, each));
  const joined = sites.length > 0 ? intersectionShape(context, site, sites) : undefined;
  return joined
    ? { ...joined, layers: joined.layers.filter(({ role }) => role !== "untraced") }
    : readType(context, site);
}

export function checkedShape(context: ShapeContext, site: CheckedSite): Shape {
  const type = context.types.settled(site.type);
  return settledShape(context, type === site.type ? site : { ...site, type });
}

function settledShape(context: ShapeContext, site: CheckedSite): Shape {
  const confirmed = site.source && confirmedShape(context, site, site.source);
  if (confirmed) return withLayers(confirmed, site.layers ?? []);
  const shape = unsourcedShape(context, site);
  const isDerived =
    originsOf(site).length > 0 && !has(shape, "undefined") && !has(shape, "null") && !has(shape, "never");
  return withLayers(shape, [
    ...(isDerived ? [{ declaration: site.node, role: "untraced" as const, args: [site] }] : []),
    ...(site.layers ?? []),
  ]);
}
