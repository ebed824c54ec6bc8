// type Result = NonEmpty<"a" | "b">; // where NonEmpty<T> = T extends "" ? never : T
//
// Conditional, mapped, indexed and intersection types distribute over a union. The members are traced one by one, and
// the result is used only if the checker agrees.
import { unionOf } from "../../compiler.js";
import type { MarkerSource, ShapeContext, TypeRef, TypeShape, UnionForm } from "../shape.js";

/** The union of `members`, if the checker confirms that it is the type of `ref`. */
export function confirmedUnion(
  { types }: ShapeContext,
  ref: TypeRef,
  { members, ordered }: Omit<UnionForm, "is">,
  markerSources: readonly MarkerSource[] = [],
): TypeShape | undefined {
  const union = unionOf(
    types.checker,
    members.map((each) => types.typeOf(each)),
  );
  return types.same(union, types.typeOf(ref))
    ? { body: { is: "union", members, ordered }, origin: ref, markerSources }
    : undefined;
}
