import type { JsonValue } from "../../core/json.js";
import type { Schema } from "../../schema/crd.js";
import type { Problem } from "./problem.js";

const known = new WeakMap<Schema, boolean>();

function hasRules(schema: Schema): boolean {
  const { properties = {}, items, additionalProperties } = schema;
  const found =
    known.get(schema) ??
    (Boolean(schema["x-kubernetes-validations"]?.length) ||
      [...Object.values(properties), items, additionalProperties].some(
        (child) => typeof child === "object" && hasRules(child),
      ));
  known.set(schema, found);
  return found;
}

/** Runs the CEL rules in a schema. The code for that is loaded only if there are any. */
export async function ruleProblems(
  schema: Schema,
  value: JsonValue,
  old: JsonValue | undefined,
  options: { readonly isResourceRoot: boolean; readonly ratchet: boolean },
): Promise<Problem[]> {
  if (!hasRules(schema)) return [];
  const { runRules } = await import("../cel/run-rules.js");
  return runRules(schema, value, old, options).map(({ at, message, ratcheted, uncertain }) => ({
    kind: "rule",
    at,
    says: message,
    ratcheted,
    uncertain,
  }));
}
