// The keys of a schema, with those that the server reads only in order to refuse them.
import { isJsonList, isJsonObject } from "../../core/json.js";
import {
  anything,
  boolean,
  distinct,
  filled,
  integer,
  listOf,
  mapOf,
  number,
  type Reader,
  record,
  refuse,
  text,
} from "./readers.js";

export const schema: Reader = { zero: {}, read: (value, cursor) => KEYWORDS.read(value, cursor) };

/** A key that takes several JSON types has a decoder of its own, which does not look for unknown keys. */
const lenient: Reader = { zero: {}, read: (value, cursor) => schema.read(value, { ...cursor, isStrict: false }) };

const schemaOrBoolean: Reader = {
  zero: false,
  presence: "distinct",
  read(value, cursor) {
    if (typeof value === "boolean") return value;
    return isJsonObject(value) ? lenient.read(value, cursor) : refuse(value, "a schema, true or false", cursor);
  },
};

/** Anything else, an empty list included, is read as no value. */
function schemaOrListOf(item: Reader): Reader {
  return {
    zero: null,
    read(value, cursor) {
      if (isJsonObject(value)) return lenient.read(value, cursor);
      return isJsonList(value) && value.length > 0 ? listOf(item).read(value, cursor) : undefined;
    },
  };
}

const rule = record({
  rule: filled(text),
  message: text,
  messageExpression: text,
  reason: distinct(text),
  fieldPath: text,
  optionalOldSelf: distinct(boolean),
});

const count = integer(64);

const KEYWORDS: Reader = record({
  type: text,
  format: text,
  title: text,
  description: text,
  default: anything,
  example: anything,
  externalDocs: record({ description: text, url: text }),
  nullable: boolean,
  enum: listOf(anything),
  minimum: number,
  maximum: number,
  exclusiveMinimum: boolean,
  exclusiveMaximum: boolean,
  multipleOf: number,
  minLength: count,
  maxLength: count,
  pattern: text,
  items: schemaOrListOf(lenient),
  minItems: count,
  maxItems: count,
  uniqueItems: boolean,
  properties: mapOf(schema),
  additionalProperties: schemaOrBoolean,
  required: listOf(text),
  minProperties: count,
  maxProperties: count,
  allOf: listOf(schema),
  anyOf: listOf(schema),
  oneOf: listOf(schema),
  not: schema,
  "x-kubernetes-preserve-unknown-fields": distinct(boolean),
  "x-kubernetes-embedded-resource": boolean,
  "x-kubernetes-int-or-string": boolean,
  "x-kubernetes-list-type": distinct(text),
  "x-kubernetes-list-map-keys": listOf(text),
  "x-kubernetes-map-type": distinct(text),
  "x-kubernetes-validations": listOf(rule),
  id: text,
  $schema: text,
  $ref: distinct(text),
  definitions: mapOf(schema),
  dependencies: mapOf(schemaOrListOf(text)),
  patternProperties: mapOf(schema),
  additionalItems: schemaOrBoolean,
});
