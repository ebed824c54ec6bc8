// Upstream: apiextensions-apiserver/pkg/apiserver/schema/pruning/algorithm.go PruneWithOptions
import type { Schema } from "../../schema/crd.js";
import { EMBEDDED } from "../../schema/keywords.js";

const resourceSchemas = new WeakMap<Schema, Schema>();

/** A root schema marked as a resource's, so that its `apiVersion`, `kind` and `metadata` need no declaration. */
export function asResource(schema: Schema): Schema {
  const marked = resourceSchemas.get(schema) ?? { ...schema, [EMBEDDED]: true };
  resourceSchemas.set(schema, marked);
  return marked;
}

export function isEmbeddedResource(schema: Schema): boolean {
  return schema[EMBEDDED] === true;
}
