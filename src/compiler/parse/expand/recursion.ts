// Detects recursive types.
import { isTypeDeclaration, nameOf, ts } from "../compiler.js";
import type { ShapeContext, TypeRef, TypeShape } from "../shapes/shape.js";

/** Compares by syntax where it can. Only nested uses of one generic type need the checker. */
function sameRef(context: ShapeContext, a: TypeRef, b: TypeRef): boolean {
  if (a === b) return true;
  if ("type" in a || "type" in b) return "type" in a && "type" in b && a.type === b.type;
  if (a.node !== b.node) return false;
  return [...a.bindings].every(([name, { ref }]) => {
    const other = b.bindings.get(name)?.ref;
    return other !== undefined && (other === ref || context.types.typeOf(other) === context.types.typeOf(ref));
  });
}

/** The positions of `shape` among the `enclosing` shapes, when an object or a list lies in between. */
export function earlierVisits(context: ShapeContext, enclosing: readonly TypeShape[], shape: TypeShape): number[] {
  const lastContainer = enclosing.findLastIndex(({ body }) => body.is !== "union");
  return enclosing.flatMap((each, index) => {
    const isRepeat =
      each.body === shape.body ||
      (index <= lastContainer && each.body.is === shape.body.is && sameRef(context, each.origin, shape.origin));
    return isRepeat ? [index] : [];
  });
}

/** As in `Section > Page > Section`. */
export function cycleName(cycle: readonly TypeShape[]): string {
  const named = cycle.flatMap(
    ({ markerSources }) =>
      markerSources.findLast(
        ({ declaration, role }) =>
          role !== "untraced" && (isTypeDeclaration(declaration) || ts.isVariableDeclaration(declaration)),
      ) ?? [],
  );
  const names = named.map(({ declaration }) => nameOf(declaration));
  return [...names, names[0] ?? "an unnamed type"].join(" > ");
}
