// Upstream: none
//
// A type that many fields use has one schema object, which needs checking only once.
import { remembered } from "../../core/memoize.js";
import type { Schema } from "../../schema/crd.js";
import { childCursors, isMetaField, rootCursor, type SchemaCursor } from "../../schema/walk.js";

/**
 * For each schema that passed in full, the contexts in which it did, since a rule may look at a field's name and
 * `required`.
 */
export type PassedSchemas = WeakMap<Schema, Set<string>>;

function declarationOf({ parent, steps: [, name] }: SchemaCursor): string {
  return `${name}${parent?.schema.required?.includes(String(name)) ? "!" : "?"}`;
}

/**
 * Calls `passes` on each node, parents first, skipping fields whose schema has already passed in full. A schema with a
 * finding is checked at every use, so that each place is reported.
 */
export function checkEachNode(root: Schema, passed: PassedSchemas, passes: (cursor: SchemaCursor) => boolean): void {
  const check = (cursor: SchemaCursor, inMetaField: boolean): boolean => {
    // Anywhere else, what a schema may hold depends on what is above it.
    const isContextFree = cursor.steps[0] === "properties" && !cursor.junctor && !inMetaField;
    if (isContextFree && passed.get(cursor.schema)?.has(declarationOf(cursor))) return true;
    let allPass = passes(cursor);
    for (const child of childCursors(cursor)) allPass = check(child, inMetaField || isMetaField(child)) && allPass;
    if (isContextFree && allPass) remembered(passed, cursor.schema, () => new Set()).add(declarationOf(cursor));
    return allPass;
  };
  check(rootCursor(root), false);
}
