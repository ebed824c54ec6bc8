import type { Schema } from "../../schema/crd.js";
import { EMBEDDED } from "../../schema/keywords.js";

/** A root schema marked as a resource's, so that its `apiVersion`, `kind` and `metadata` need no declaration. */
export function asResource(schema: Schema): Schema {
  return { ...schema, [EMBEDDED]: true };
}

export function isEmbeddedResource(schema: Schema): boolean {
  return schema[EMBEDDED] === true;
}
