// Follows the path of a column or of the scale subresource through a schema.
import { ownValue, showJson } from "../../../core/json.js";
import { didYouMean } from "../../../core/suggest.js";
import type { Schema } from "../../../schema/crd.js";
import { EMBEDDED, PRESERVE } from "../../../schema/keywords.js";
import { asSchema, fieldNames } from "../../../schema/walk.js";

/** A field's name, or some items of a list. */
export type Step = { readonly name: string } | "items";

export interface PathEnd {
  /** Neither is set if the path leads where the schema does not say what there is. */
  readonly schema?: Schema;
  readonly deadEnd?: { readonly reason: string; readonly fix?: string };
}

/** What the server adds to a resource's schema. The empty schemas stand for values that are not looked into. */
const RESOURCE_FIELDS: Readonly<Record<string, Schema>> = {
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

function stepInto(schema: Schema, step: Step, isResource: boolean): PathEnd {
  const values = asSchema(schema.additionalProperties);
  if (step === "items") {
    const items = asSchema(schema.items);
    // A wildcard takes an object's members too.
    if (schema[PRESERVE] || schema.type === "object" || schema.type === undefined) return {};
    return items ? { schema: items } : { deadEnd: { reason: `it takes an item of a value of type ${schema.type}` } };
  }
  const implied = isResource ? ownValue(RESOURCE_FIELDS, step.name) : undefined;
  const field = implied ?? ownValue(schema.properties, step.name) ?? values;
  if (field) return { schema: field };
  if (schema[PRESERVE] || schema.additionalProperties === true || schema.type === undefined) return {};
  const fix = didYouMean(step.name, fieldNames(schema));
  return { deadEnd: { reason: `there is no field ${showJson(step.name)}`, fix } };
}

export function followPath(root: Schema, steps: readonly Step[]): PathEnd {
  let end: PathEnd = { schema: root };
  for (const step of steps) {
    if (!end.schema) break;
    end = stepInto(end.schema, step, end.schema === root || end.schema[EMBEDDED] === true);
  }
  return end;
}
