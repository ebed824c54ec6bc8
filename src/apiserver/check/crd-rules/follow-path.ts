// Upstream: none
//
// Follows the path of a column or of the scale subresource through a schema.
import { ownValue, showJson } from "../../../core/json.js";
import type { FieldPath, PathStep } from "../../../core/path.js";
import { didYouMean, type Suggestion, suggestionFor } from "../../../core/suggest.js";
import type { Schema } from "../../../schema/crd.js";
import { EMBEDDED, PRESERVE } from "../../../schema/keywords.js";
import { asSchema, fieldNames, memberSchemaOf } from "../../../schema/walk.js";

/** Where a path ends. Neither field is set if it leads into a value that the schema does not describe. */
export interface PathEnd {
  readonly schema?: Schema;
  readonly deadEnd?: { readonly reason: string; readonly fix?: string; readonly suggestion?: Suggestion };
}

/** What the server adds to a resource's schema. The empty schemas stand for values that are not looked into. */
const IMPLIED_FIELDS: Readonly<Record<string, Schema>> = {
  apiVersion: { type: "string" },
  kind: { type: "string" },
  metadata: {
    type: "object",
    properties: {
      name: { type: "string" },
      generateName: { type: "string" },
      namespace: { type: "string" },
      uid: { type: "string" },
      resourceVersion: { type: "string" },
      generation: { type: "integer" },
      creationTimestamp: { type: "string" },
      deletionTimestamp: { type: "string" },
      deletionGracePeriodSeconds: { type: "integer" },
      labels: {},
      annotations: {},
      finalizers: {},
      ownerReferences: {},
      managedFields: {},
    },
  },
};

function stepInto(schema: Schema, step: PathStep, isResource: boolean): PathEnd {
  if (typeof step !== "string") {
    const items = asSchema(schema.items);
    // A wildcard takes an object's members too.
    if (schema[PRESERVE] || schema.type === "object" || schema.type === undefined) return {};
    return items ? { schema: items } : { deadEnd: { reason: `it takes an item of a value of type ${schema.type}` } };
  }
  const implied = isResource ? ownValue(IMPLIED_FIELDS, step) : undefined;
  const field = implied ?? memberSchemaOf(schema, step);
  if (field) return { schema: field };
  if (schema[PRESERVE] || schema.additionalProperties === true || schema.type === undefined) return {};
  const names = fieldNames(schema);
  const reason = `there is no field ${showJson(step)}`;
  return { deadEnd: { reason, fix: didYouMean(step, names), suggestion: suggestionFor(step, names) } };
}

/** The fields of the schema that a path can go on to. */
export function fieldsForPath(schema: Schema, root: Schema): Readonly<Record<string, Schema>> {
  return { ...schema.properties, ...((schema === root || schema[EMBEDDED]) && IMPLIED_FIELDS) };
}

export function followPath(root: Schema, steps: FieldPath): PathEnd {
  let end: PathEnd = { schema: root };
  for (const step of steps) {
    if (!end.schema) break;
    end = stepInto(end.schema, step, end.schema === root || end.schema[EMBEDDED] === true);
  }
  return end;
}
