// The schema of each built-in scalar type, as controller-gen writes it. Only a Duration's pattern is an addition.
import type { Schema } from "../../schema/crd.js";
import type { ScalarName } from "./api.js";
import { DURATION_PATTERN } from "./duration.js";
import { INT_OR_STRING, PRESERVE } from "./node.js";

const INT_OR_STRING_SCHEMA: Schema = { [INT_OR_STRING]: true, anyOf: [{ type: "integer" }, { type: "string" }] };

export const QUANTITY_PATTERN = String.raw`^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`;

export const SCALARS: Readonly<Record<ScalarName, Schema>> = {
  string: { type: "string" },
  boolean: { type: "boolean" },
  number: { type: "number" },
  Integer: { type: "integer" },
  Int32: { type: "integer", format: "int32" },
  Int64: { type: "integer", format: "int64" },
  Time: { type: "string", format: "date-time" },
  Duration: { type: "string", pattern: DURATION_PATTERN },
  Bytes: { type: "string", format: "byte" },
  Quantity: { ...INT_OR_STRING_SCHEMA, pattern: QUANTITY_PATTERN },
  IntOrString: INT_OR_STRING_SCHEMA,
  unknown: { [PRESERVE]: true },
  Json: { [PRESERVE]: true },
  RawExtension: { type: "object", [PRESERVE]: true },
};
