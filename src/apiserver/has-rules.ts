import type { Schema } from "../schema/crd.js";
import { VALIDATIONS } from "../schema/keywords.js";
import { asSchema, valueSchemaOf } from "../schema/walk.js";

const answers = new WeakMap<Schema, boolean>();

/** Whether there is a CEL rule on this schema or below it. The server allows none inside a junctor. */
export function hasRules(schema: Schema): boolean {
  let answer = answers.get(schema);
  if (answer === undefined) {
    const children = [...Object.values(schema.properties ?? {}), asSchema(schema.items), valueSchemaOf(schema)];
    answer = Boolean(schema[VALIDATIONS]?.length) || children.some((child) => child !== undefined && hasRules(child));
    answers.set(schema, answer);
  }
  return answer;
}
