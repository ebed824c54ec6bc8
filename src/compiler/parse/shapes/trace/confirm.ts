import { unionOf } from "../../compiler.js";
import type { Layer, Shape, ShapeContext, Site, UnionForm } from "../shape.js";

/** The union of `members`, if the checker confirms that it is the type of `site`. */
export function confirmedUnion(
  { types }: ShapeContext,
  site: Site,
  { members, ordered }: Omit<UnionForm, "is">,
  layers: readonly Layer[] = [],
): Shape | undefined {
  const union = unionOf(
    types.checker,
    members.map((each) => types.typeOf(each)),
  );
  return types.same(union, types.typeOf(site))
    ? { body: { is: "union", members, ordered }, origin: site, layers }
    : undefined;
}
