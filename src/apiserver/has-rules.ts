import type { Schema } from "../schema/crd.js";
import { VALIDATIONS } from "../schema/keywords.js";
import { childCursors, rootCursor } from "../schema/walk.js";

const answers = new WeakMap<Schema, boolean>();

/** Whether there is a CEL rule on this schema or below it. The server allows none inside a junctor. */
export function hasRules(schema: Schema): boolean {
  let answer = answers.get(schema);
  if (answer === undefined) {
    answer =
      Boolean(schema[VALIDATIONS]?.length) ||
      childCursors(rootCursor(schema)).some((child) => !child.junctor && hasRules(child.schema));
    answers.set(schema, answer);
  }
  return answer;
}
