import type { Schema } from "../../schema/crd.js";
import { elementSchemaOf } from "../../schema/walk.js";

const answers = new WeakMap<Schema, boolean>();

/** Whether there is a rule on this schema or below it. Most of a real schema has none, and is not walked. */
export function holdsRules(schema: Schema): boolean {
  let answer = answers.get(schema);
  if (answer === undefined) {
    const element = elementSchemaOf(schema);
    const children = element ? [element] : Object.values(schema.properties ?? {});
    answer = Boolean(schema["x-kubernetes-validations"]?.length) || children.some(holdsRules);
    answers.set(schema, answer);
  }
  return answer;
}
