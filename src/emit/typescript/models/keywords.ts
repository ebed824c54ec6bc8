import { withPlainBounds } from "../../../apiserver/exact-bounds.js";
import { INT_OR_STRING, nodeOf, type ValueType } from "../../../compiler/model/node.js";
import type { SchemaNode } from "../../../compiler/model/resolved.js";
import { isJsonList, isJsonNumber, isJsonObject, isWhole, type JsonValue } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import { childValues, fieldNames, valueSchemaOf } from "../../../schema/walk.js";
import { NOWHERE } from "../comments/comment.js";

/** The type that `generate` will give the node, which decides which tags are allowed on it. */
function valueTypeOf(schema: Schema): ValueType {
  return schema[INT_OR_STRING] === true ? "int-or-string" : (schema.type ?? "any");
}

/** A shallow copy of the node in the compiler's form, for the compiler's checks. Children keep only names and enums. */
export function shallowNode(schema: Schema): SchemaNode {
  const fields = fieldNames(schema).map((name) => {
    const required = { value: schema.required?.includes(name) ?? false, at: NOWHERE };
    return [name, { schema: nodeOf({}, NOWHERE), required, at: NOWHERE }] as const;
  });
  const hasFields = fields.length > 0 || (schema.type === "object" && !valueSchemaOf(schema));
  const items = schema.items && nodeOf({ enum: schema.items.enum?.filter((value) => value !== null) }, NOWHERE);
  return nodeOf(schema, NOWHERE, { items, properties: hasFields ? new Map(fields) : undefined });
}

/** Whether the value has the schema's type, which a tag's value must. A valid CRD's `example` may have another. */
export function conforms(value: JsonValue | undefined, schema: Schema): boolean {
  const type = valueTypeOf(schema);
  if (value === null && type !== "any") return schema.nullable === true && !schema.enum;
  const isInteger = isJsonNumber(value) && isWhole(value);
  const childrenConform = (): boolean =>
    childValues(schema, value ?? null).every((child) => conforms(child.value, child.schema));
  switch (type) {
    case "any":
      return true;
    case "int-or-string":
      return isInteger || typeof value === "string";
    case "integer":
      return isInteger;
    case "number":
      return isJsonNumber(value);
    case "string":
    case "boolean":
      return typeof value === type;
    case "array":
      return isJsonList(value) && childrenConform();
    case "object":
      return isJsonObject(value) && childrenConform();
  }
}

/** The keywords of one node. The type and the tags take those that they express, and the rest go into `@schema`. */
export class Keywords {
  readonly schema: Schema;
  readonly type: ValueType;
  /** The node had the exact forms of its bounds, and `schema` has the plain ones. */
  readonly hasExactBounds: boolean;
  private readonly remaining: Map<string, JsonValue | undefined>;

  constructor(written: Schema) {
    const plain = withPlainBounds(written);
    this.schema = plain ?? written;
    this.hasExactBounds = plain !== undefined;
    this.type = valueTypeOf(written);
    this.remaining = new Map(Object.entries(this.schema));
  }

  /** Removes a keyword and gives its value, unless it is already taken or `canExpress` rejects the value. */
  take<Key extends keyof Schema>(
    key: Key,
    canExpress: (value: Exclude<Schema[Key], undefined>) => boolean = () => true,
  ): Schema[Key] | undefined {
    const value = this.remaining.get(key) as Exclude<Schema[Key], undefined> | undefined;
    if (value === undefined || !canExpress(value)) return undefined;
    this.remaining.delete(key);
    return value;
  }

  /** Puts a keyword into `@schema`. There, null removes a keyword that the TypeScript type would generate. */
  leave(key: keyof Schema, value: JsonValue): void {
    this.remaining.set(key, value);
  }

  rest(): Schema {
    return Object.fromEntries(this.remaining);
  }
}
