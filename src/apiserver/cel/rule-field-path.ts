// Upstream: apiextensions-apiserver/pkg/apiserver/schema/cel/validation.go ValidFieldPath
import { ownValue } from "../../core/json.js";
import { suggestChoice, type Suggestion, suggestionFor } from "../../core/suggest.js";
import type { Schema } from "../../schema/crd.js";
import { valueSchemaOf } from "../../schema/walk.js";

/** After a dot, quoted text is one name, which keeps its quotes. */
const STEP = /\.('.*?(?<!\\)'|'.*|[^.[\]]+)|\['((?:\\[abfnrtv'\\]|[^'\\])*)'\]/y;
const ESCAPES: Readonly<Record<string, string>> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

export type FollowedPath =
  { keys: string[]; problem?: undefined } | { keys?: undefined; problem: string; fix: string; suggestion?: Suggestion };

/** Follows a rule's `fieldPath`, such as `.limits['example.com/gpu']`, from the schema that has the rule. */
export function followFieldPath(text: string, from: Schema): FollowedPath {
  const keys: string[] = [];
  let schema = from;
  for (let offset = 0; offset < text.length; offset = STEP.lastIndex) {
    STEP.lastIndex = offset;
    const [, plain, quoted] = STEP.exec(text) ?? [];
    const key = plain ?? quoted?.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
    if (key === undefined) {
      return { problem: "is not a path", fix: "Write it as in .name or ['a.b']. It cannot lead into a list." };
    }
    const names = Object.keys(schema.properties ?? {});
    const isMap = names.length === 0 && schema.additionalProperties !== undefined;
    const next = isMap ? (valueSchemaOf(schema) ?? {}) : ownValue(schema.properties, key);
    if (next === undefined)
      return {
        problem: `leads to no field ${key}`,
        fix: suggestChoice(key, names),
        suggestion: suggestionFor(key, names),
      };
    keys.push(key);
    schema = next;
  }
  return { keys };
}
