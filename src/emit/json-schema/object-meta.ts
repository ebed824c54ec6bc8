// The fields of a resource's metadata, which the server knows without being told. It reads null as absent in each.
import type { JsonObject } from "../../core/json.js";

const orNull = (type: string, rest?: JsonObject): JsonObject => ({ type: [type, "null"], ...rest });

const STRING = orNull("string");
const INTEGER = orNull("integer");
const STRING_MAP = orNull("object", { additionalProperties: STRING });

function listOfObjects(properties: JsonObject): JsonObject {
  return orNull("array", { items: { type: "object", properties, additionalProperties: false } });
}

export const METADATA_FIELDS: Readonly<Record<string, JsonObject>> = {
  annotations: STRING_MAP,
  creationTimestamp: STRING,
  deletionGracePeriodSeconds: INTEGER,
  deletionTimestamp: STRING,
  finalizers: orNull("array", { items: { type: "string" } }),
  generateName: STRING,
  generation: INTEGER,
  labels: STRING_MAP,
  managedFields: orNull("array", { items: { type: "object" } }),
  name: STRING,
  namespace: STRING,
  ownerReferences: listOfObjects({
    apiVersion: STRING,
    blockOwnerDeletion: orNull("boolean"),
    controller: orNull("boolean"),
    kind: STRING,
    name: STRING,
    uid: STRING,
  }),
  resourceVersion: STRING,
  selfLink: STRING,
  uid: STRING,
};
