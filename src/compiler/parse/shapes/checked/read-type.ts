// The form of a type, as the checker gives it.
import { groupBy } from "../../../../core/order.js";
import { isTypeDeclaration, type TS, ts, unionOf } from "../../compiler.js";
import { isLibraryNode, sortedDeclarations } from "../../sources/program.js";
import type { Guide } from "../guide.js";
import {
  bare,
  type CheckedSite,
  type Form,
  NO_BINDINGS,
  scalar,
  type Shape,
  type ShapeContext,
  type Site,
  unsupported,
} from "../shape.js";
import { builtInShape, notJson } from "../standard-names.js";
import { operandsOf, sameParts } from "../type-queries.js";
import { brandOf, isStringBased, leafShape } from "./leaves.js";
import { listForm } from "./lists.js";
import { objectForm } from "./objects.js";
import { partOf } from "./parts.js";

/** String, number, true, false, a list and an object. */
const JSON_PARTS = 6;

/** Json contains itself, so a union that takes all of it cannot be written out. */
function takesAllJson({ scope, types }: ShapeContext, type: TS.UnionType): boolean {
  const [node] = scope.authorType("Json");
  if (!node || type.types.length < JSON_PARTS) return false;
  const json = types.typeOf({ node, bindings: NO_BINDINGS });
  const { checker } = types;
  return checker.isTypeAssignableTo(json, type) || sameParts(checker.getNonNullableType(json), types.defined(type));
}

/** The checker spreads `IntOrString` and `Quantity` over a string and a number, which are joined again here. */
function unionShape(context: ShapeContext, site: Site, type: TS.UnionType): Shape {
  if (takesAllJson(context, type)) return scalar("Json", site);
  const groups = [...groupBy(type.types, (part) => String(brandOf(part)))].flatMap(([brand, parts]) => {
    const isWhole =
      (brand === "IntOrString" || brand === "Quantity") &&
      parts.length === 2 &&
      parts.filter(isStringBased).length === 1;
    return isWhole && !parts.flatMap(operandsOf).some((part) => part.isLiteral())
      ? [parts]
      : parts.map((part) => [part]);
  });
  const brand = groups.length === 1 ? brandOf(type.types[0] as TS.Type) : undefined;
  if (brand) return scalar(brand, site);
  const members = groups.map((parts): CheckedSite => partOf(site, unionOf(context.types.checker, parts)));
  // The checker's order is not the written one.
  return bare({ is: "union", members, ordered: false }, site);
}

/** `Date`, or one of the standard library's types that JSON cannot hold. */
function libraryShape(type: TS.Type, site: Site): Shape | undefined {
  const declarations = operandsOf(type).flatMap((part) =>
    sortedDeclarations(part.getSymbol()).filter(isTypeDeclaration).slice(0, 1),
  );
  const declaration = declarations.find(isLibraryNode);
  return declaration && builtInShape(declaration, site);
}

export function readType(context: ShapeContext, site: Site, guide: Guide = {}): Shape {
  const { checker } = context.types;
  const type = context.types.typeOf(site);
  const shaped = (body: Form): Shape => bare(body, site);
  const leaf =
    type.isUnion() && !(type.flags & ts.TypeFlags.Boolean)
      ? unionShape(context, site, type)
      : leafShape(checker, type, site);
  if (leaf) return leaf;
  if (!operandsOf(type).every(({ flags }) => flags & (ts.TypeFlags.Object | ts.TypeFlags.NonPrimitive)))
    return unsupported(`${checker.typeToString(type)} is not a concrete type`, "Name the type that you mean.", site);
  // Objects whose discriminants contradict each other are still an intersection by their flags.
  if (checker.isTypeAssignableTo(type, checker.getNeverType())) return shaped({ is: "never" });
  if (checker.isArrayLikeType(type)) return shaped(listForm(context, site, guide));
  if (type.getCallSignatures().length > 0 || type.getConstructSignatures().length > 0) return notJson("function", site);
  return libraryShape(type, site) ?? shaped(objectForm(context, site, guide));
}
