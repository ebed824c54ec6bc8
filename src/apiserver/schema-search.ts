// Upstream: none
import type { Schema } from "../schema/crd.js";
import { asSchema, valueSchemaOf } from "../schema/walk.js";

/**
 * Makes a test of whether a schema, or one below it, `matches`. It lets a walk skip the rest of a value. Junctors are
 * not searched, since they declare nothing.
 */
export function schemaSearch(matches: (schema: Schema) => boolean): (schema: Schema) => boolean {
  const answers = new WeakMap<Schema, boolean>();
  return function search(schema): boolean {
    let answer = answers.get(schema);
    if (answer === undefined) {
      const children = [...Object.values(schema.properties ?? {}), asSchema(schema.items), valueSchemaOf(schema)];
      answer = matches(schema) || children.some((child) => child !== undefined && search(child));
      answers.set(schema, answer);
    }
    return answer;
  };
}
