// An object that the source has no field for, such as `spec.container` when `spec.image` becomes
// `spec.container.image`. It vanishes with the last converted field in it, though no client has removed it.
import type { JsonValue } from "../../core/json.js";
import { EACH, type FieldPath, startsWith } from "../../core/path.js";
import { ANYTHING, layoutAt, type SchemaLayout, withDefaults } from "./layout.js";
import { type Move, movedPath, reversed } from "./moves.js";
import { memberOf } from "./values.js";

/** Says what creates each one. A function may also leave an object out on purpose, as for one member of a union. */
export type ImpliedParents = ReadonlyMap<SchemaLayout, "move" | "function">;

export function findImpliedParents(
  source: SchemaLayout,
  target: SchemaLayout,
  moves: readonly Move[],
  hasFunction: boolean,
): ImpliedParents {
  const parents = new Map<SchemaLayout, "move" | "function">();
  const movesBack = reversed(moves);
  const visit = ({ fields, element }: SchemaLayout, above: FieldPath): void => {
    for (const [name, field] of fields) {
      const path = [...above, name];
      if (field.schema.type === "object" && !layoutAt(source, movedPath(movesBack, path))) {
        if (moves.some(({ to }) => startsWith(to, path))) parents.set(field, "move");
        else if (hasFunction) parents.set(field, "function");
      }
      visit(field, path);
    }
    if (element && element !== ANYTHING) visit(element, [...above, EACH]);
  };
  visit(target, []);
  return parents;
}

export function lacksRequiredField(layout: SchemaLayout, object: JsonValue): boolean {
  const defaulted = withDefaults(layout, object);
  return layout.schema.required?.some((name) => memberOf(defaulted, name) === undefined) === true;
}
