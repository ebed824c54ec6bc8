import type { Schema } from "../../schema/crd.js";
import { isJsonObject, present } from "../../core/json.js";

/** The schema with `change` made to each of its nodes, innermost first. */
export function rewriteSchema(schema: Schema, change: (node: Schema) => Schema): Schema {
  const { properties, items, additionalProperties: values, not, allOf, anyOf, oneOf } = schema;
  const rewrite = (child: Schema): Schema => rewriteSchema(child, change);
  const fields = properties && Object.entries(properties).map(([name, each]) => [name, rewrite(each)] as const);
  const node = {
    ...schema,
    properties: fields && Object.fromEntries(fields),
    items: items && rewrite(items),
    additionalProperties: isJsonObject(values) ? rewrite(values) : values,
    not: not && rewrite(not),
    allOf: allOf?.map(rewrite),
    anyOf: anyOf?.map(rewrite),
    oneOf: oneOf?.map(rewrite),
  };
  return change(present(node));
}
