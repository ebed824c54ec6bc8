// The keywords of a schema and their types. The last few are decoded by the server, and then refused by its validation.
import { isJsonList, isJsonObject } from "../../core/json.js";
import {
  anything,
  boolean,
  byMode,
  essential,
  integer,
  listOf,
  mapOf,
  number,
  pointer,
  type Reader,
  record,
  reportWrongType,
  serverOnly,
  text,
  zeroed,
} from "./readers.js";

export const schema: Reader = {
  zero: {},
  read(value, context) {
    const sharing = typeof value === "object" && value !== null ? context.sharing : undefined;
    const before = sharing?.findings;
    const copy = sharing?.decoded.get(value as object) ?? KEYWORDS.read(value, context);
    // A schema with a finding is decoded again at every use, so that each place is reported.
    if (sharing?.findings === before) sharing?.decoded.set(value as object, copy);
    return copy;
  },
};

/** In the server, a keyword that takes several JSON types has its own decoder, which drops unknown keys. */
const pruningSchema: Reader = {
  zero: {},
  read: (value, context) => schema.read(value, { ...context, mode: "pruning" }),
};

const schemaOrBoolean: Reader = {
  zero: false,
  presence: "pointer",
  read(value, context) {
    if (typeof value === "boolean") return value;
    if (context.mode === "essentials") return schema.read(value, context);
    return isJsonObject(value)
      ? pruningSchema.read(value, context)
      : reportWrongType(value, "a schema, true or false", context);
  },
};

/** The server reads any other value, even an empty list, as no value. */
function schemaOrListOf(item: Reader): Reader {
  return {
    zero: null,
    read(value, context) {
      if (isJsonObject(value)) return pruningSchema.read(value, context);
      return isJsonList(value) && value.length > 0 ? listOf(item).read(value, context) : undefined;
    },
  };
}

const rule = record({
  rule: essential(zeroed(text)),
  message: text,
  messageExpression: text,
  reason: serverOnly(pointer(text)),
  fieldPath: text,
  optionalOldSelf: pointer(boolean),
});

const count = byMode({ server: integer(64), essentials: number });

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
  items: byMode({ server: schemaOrListOf(pruningSchema), essentials: schema }),
  minItems: count,
  maxItems: count,
  uniqueItems: serverOnly(boolean),
  properties: mapOf(schema),
  additionalProperties: schemaOrBoolean,
  required: listOf(text),
  minProperties: count,
  maxProperties: count,
  allOf: listOf(schema),
  anyOf: listOf(schema),
  oneOf: listOf(schema),
  not: schema,
  "x-kubernetes-preserve-unknown-fields": pointer(boolean),
  "x-kubernetes-embedded-resource": boolean,
  "x-kubernetes-int-or-string": boolean,
  "x-kubernetes-list-type": pointer(text),
  "x-kubernetes-list-map-keys": listOf(text),
  "x-kubernetes-map-type": pointer(text),
  "x-kubernetes-validations": listOf(rule),
  id: serverOnly(text),
  $schema: serverOnly(text),
  $ref: serverOnly(pointer(text)),
  definitions: serverOnly(mapOf(schema)),
  dependencies: serverOnly(mapOf(schemaOrListOf(text))),
  patternProperties: serverOnly(mapOf(schema)),
  additionalItems: serverOnly(schemaOrBoolean),
});
