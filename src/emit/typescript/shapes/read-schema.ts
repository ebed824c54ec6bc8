// From a schema to the type and tags that say it.
import type { ElementStep } from "../../../compiler/markers/marker.js";
import { isJsonObject } from "../../../core/json.js";
import { sortedBy } from "../../../core/order.js";
import type { Schema, SchemaType } from "../../../schema/crd.js";
import { constraintTags, noteTags, rawTags } from "./constraints.js";
import { Keywords } from "./keywords.js";
import { enumTags, takeLeaf } from "./leaves.js";
import { ruleTags } from "./rules.js";
import type { Form, ShapeTable, Value } from "./shape.js";

function takeFields(keywords: Keywords, table: ShapeTable): Form | undefined {
  const properties = keywords.take("properties");
  if (!properties) return undefined;
  const required = new Set(keywords.take("required"));
  const undeclared = [...required].filter((name) => !Object.hasOwn(properties, name));
  if (undeclared.length > 0) keywords.leave("required", undeclared);
  const fields = sortedBy(Object.entries(properties), ([name]) => name).map(([name, schema]) => ({
    name,
    required: required.has(name),
    value: readSchema(schema, table),
  }));
  return { is: "object", fields };
}

function takeElement(keywords: Keywords, is: ElementStep, table: ShapeTable): Form | undefined {
  const element = keywords.take(is === "items" ? is : "additionalProperties", isJsonObject);
  return isJsonObject(element) ? { is, element: readSchema(element, table) } : undefined;
}

function takeContainer(keywords: Keywords, table: ShapeTable): Form | undefined {
  const mayBe = (type: SchemaType): boolean => keywords.type === type || keywords.type === "any";
  const object = mayBe("object") ? (takeFields(keywords, table) ?? takeElement(keywords, "values", table)) : undefined;
  const form = object ?? (mayBe("array") ? takeElement(keywords, "items", table) : undefined);
  if (form && !keywords.take("type")) keywords.leave("type", null);
  return form;
}

export function readSchema(schema: Schema, table: ShapeTable): Value {
  const keywords = new Keywords(schema);
  const description = keywords.take("description");
  // The server refuses null beside a plain enum, and `| null` would mend that: such a node keeps its flag in @schema.
  const nullable = keywords.take("nullable", () => !schema.enum) ?? false;
  const notes = noteTags(keywords);
  const container = takeContainer(keywords, table);
  const { form, tags } = container ? { form: container, tags: [] } : takeLeaf(keywords);
  const said = [...tags, ...enumTags(keywords), ...constraintTags(keywords), ...ruleTags(keywords)];
  const constraints = [...said, ...rawTags(keywords.rest())];
  return form.is === "object"
    ? { shape: table.intern(form), nullable, description, constraints, notes }
    : { shape: table.intern(form, constraints), nullable, description, constraints: [], notes };
}
