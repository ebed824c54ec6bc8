import { INT_OR_STRING, nodeOf, type ValueType } from "../../../compiler/model/node.js";
import type { SchemaNode } from "../../../compiler/model/resolved.js";
import { isJsonList, isJsonNumber, isJsonObject, isWhole, type JsonValue, ownValue } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import { NOWHERE } from "../comments/comment.js";

/** The sort of value that `generate` will take the node for, which decides what tags fit it. */
function valueTypeOf(schema: Schema): ValueType {
  return schema[INT_OR_STRING] === true ? "int-or-string" : (schema.type ?? "any");
}

/** The node with no more of its children than their names and enums, to ask the merger what it would make of it. */
export function outlineNode(schema: Schema): SchemaNode {
  const fields = Object.keys(schema.properties ?? {}).map((name) => {
    const required = { value: schema.required?.includes(name) ?? false, at: NOWHERE };
    return [name, { schema: nodeOf({}, NOWHERE), required, at: NOWHERE }] as const;
  });
  const hasFields = fields.length > 0 || (schema.type === "object" && !isJsonObject(schema.additionalProperties));
  const items = schema.items && nodeOf({ enum: schema.items.enum?.filter((value) => value !== null) }, NOWHERE);
  return nodeOf(schema, NOWHERE, { items, properties: hasFields ? new Map(fields) : undefined });
}

/** Whether a tag can hold the value. Its text is read as the schema's type, and the server does not check examples. */
export function conforms(value: JsonValue | undefined, schema: Schema | boolean | undefined): boolean {
  if (typeof schema !== "object") return true;
  const type = valueTypeOf(schema);
  if (value === null && type !== "any") return schema.nullable === true && !schema.enum;
  const isInteger = isJsonNumber(value) && isWhole(value);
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
      return isJsonList(value) && value.every((item) => conforms(item, schema.items));
    case "object":
      return (
        isJsonObject(value) &&
        Object.entries(value).every(([key, member]) =>
          conforms(member, ownValue(schema.properties, key) ?? schema.additionalProperties),
        )
      );
  }
}

/** The keywords of one node. The type and the tags take those that they say; the rest is for `@schema`. */
export class Keywords {
  readonly type: ValueType;
  private readonly unsaid: Map<string, JsonValue | undefined>;

  constructor(readonly schema: Schema) {
    this.type = valueTypeOf(schema);
    this.unsaid = new Map(Object.entries(schema));
  }

  /** The keyword's value, if it is still unsaid and `canSay` it. */
  take<Key extends keyof Schema>(
    key: Key,
    canSay: (value: Exclude<Schema[Key], undefined>) => boolean = () => true,
  ): Schema[Key] | undefined {
    const value = this.unsaid.get(key) as Exclude<Schema[Key], undefined> | undefined;
    if (value === undefined || !canSay(value)) return undefined;
    this.unsaid.delete(key);
    return value;
  }

  /** Null removes a keyword that the type brings. */
  leave(key: keyof Schema, value: JsonValue): void {
    this.unsaid.set(key, value);
  }

  rest(): Schema {
    return Object.fromEntries(this.unsaid);
  }
}
