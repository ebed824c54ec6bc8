// The form of a type, as the checker gives it.
import { groupBy } from "../../../../core/order.js";
import { isTypeDeclaration, type TS, ts, unionOf } from "../../compiler.js";
import { isLibraryNode, sortedDeclarations } from "../../sources/program.js";
import {
  bare,
  type CheckedRef,
  type Form,
  NO_BINDINGS,
  scalar,
  type ShapeContext,
  type TypeRef,
  type TypeShape,
  unsupported,
} from "../shape.js";
import { builtInShape, notJson } from "../standard-names.js";
import type { SyntaxHints } from "../syntax-hints.js";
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
function unionShape(context: ShapeContext, ref: TypeRef, type: TS.UnionType): TypeShape {
  if (takesAllJson(context, type)) return scalar("Json", ref);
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
  if (brand) return scalar(brand, ref);
  const members = groups.map((parts): CheckedRef => partOf(ref, unionOf(context.types.checker, parts)));
  // The checker's order is not the written one.
  return bare({ is: "union", members, ordered: false }, ref);
}

/** `Date`, or one of the standard library's types that JSON cannot hold. */
function libraryShape(type: TS.Type, ref: TypeRef): TypeShape | undefined {
  const declarations = operandsOf(type).flatMap((part) =>
    sortedDeclarations(part.getSymbol()).filter(isTypeDeclaration).slice(0, 1),
  );
  const declaration = declarations.find(isLibraryNode);
  return declaration && builtInShape(declaration, ref);
}

export function readType(context: ShapeContext, ref: TypeRef, hints: SyntaxHints = {}): TypeShape {
  const { checker } = context.types;
  const type = context.types.typeOf(ref);
  const shaped = (body: Form): TypeShape => bare(body, ref);
  const leaf =
    type.isUnion() && !(type.flags & ts.TypeFlags.Boolean)
      ? unionShape(context, ref, type)
      : leafShape(checker, type, ref);
  if (leaf) return leaf;
  if (!operandsOf(type).every(({ flags }) => flags & (ts.TypeFlags.Object | ts.TypeFlags.NonPrimitive)))
    return unsupported(`${checker.typeToString(type)} is not a concrete type`, "Name the type that you mean.", ref);
  // Objects whose discriminants contradict each other are still an intersection by their flags.
  if (checker.isTypeAssignableTo(type, checker.getNeverType())) return shaped({ is: "never" });
  if (checker.isArrayLikeType(type)) return shaped(listForm(context, ref, hints));
  if (type.getCallSignatures().length > 0 || type.getConstructSignatures().length > 0) return notJson("function", ref);
  return libraryShape(type, ref) ?? shaped(objectForm(context, ref, hints));
}
