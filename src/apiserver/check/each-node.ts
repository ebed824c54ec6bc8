// Upstream: none
//
// A type that many fields use has one schema object, which needs checking only once.
import type { Schema } from "../../schema/crd.js";
import { childCursors, fieldNames, isMetaField, rootCursor, type SchemaCursor } from "../../schema/walk.js";

/** Whether such an object loses data depends on the name of its field, and on whether that is required. */
const isEmptyObject = (schema: Schema): boolean => schema.type === "object" && fieldNames(schema).length === 0;

/**
 * Calls `passes` on each node, parents first, except within a field whose schema has wholly passed before. One with a
 * finding is checked wherever it stands, so that each place is reported.
 */
export function checkEachNode(root: Schema, passed: WeakSet<Schema>, passes: (cursor: SchemaCursor) => boolean): void {
  const check = (cursor: SchemaCursor, inMetaField: boolean): boolean => {
    // Anywhere else, what a schema may hold depends on what is above it.
    const standsAlone =
      cursor.steps[0] === "properties" && !cursor.junctor && !inMetaField && !isEmptyObject(cursor.schema);
    if (standsAlone && passed.has(cursor.schema)) return true;
    let allPass = passes(cursor);
    for (const child of childCursors(cursor)) allPass = check(child, inMetaField || isMetaField(child)) && allPass;
    if (standsAlone && allPass) passed.add(cursor.schema);
    return allPass;
  };
  check(rootCursor(root), false);
}
