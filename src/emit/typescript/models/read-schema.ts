// Reads a schema as the TypeScript type and the tags that express it.
import type { ElementStep } from "../../../compiler/markers/marker.js";
import type { SchemaNode } from "../../../compiler/model/resolved.js";
import type { Schema, SchemaType } from "../../../schema/crd.js";
import { elementCursor, fieldCursors, rootCursor, type SchemaCursor } from "../../../schema/walk.js";
import { annotationTags, constraintTags, rawTags } from "./constraints.js";
import { Keywords } from "./keywords.js";
import { enumTags, takeLeaf } from "./leaves.js";
import { ruleTags } from "./rules.js";
import type { Form, ModelTable, Value } from "./type-model.js";

function takeFields(
  cursor: SchemaCursor,
  keywords: Keywords,
  table: ModelTable,
  source?: SchemaNode,
): Form | undefined {
  const properties = keywords.take("properties");
  if (!properties) return undefined;
  const required = new Set(keywords.take("required"));
  const undeclared = [...required].filter((name) => !Object.hasOwn(properties, name));
  if (undeclared.length > 0) keywords.leave("required", undeclared);
  const fields = fieldCursors(cursor).map(([name, field]) => {
    const { schema, deprecated } = source?.properties?.get(name) ?? {};
    return { name, required: required.has(name), value: readNode(field, table, schema), deprecated };
  });
  return { is: "object", fields, declared: source?.declared };
}

function takeElement(
  cursor: SchemaCursor,
  keywords: Keywords,
  is: ElementStep,
  table: ModelTable,
  source?: SchemaNode,
): Form | undefined {
  const keyword = is === "items" ? is : "additionalProperties";
  const element = elementCursor(cursor, keyword);
  if (!element) return undefined;
  keywords.take(keyword);
  return { is, element: readNode(element, table, source?.[is]) };
}

function takeContainer(
  cursor: SchemaCursor,
  keywords: Keywords,
  table: ModelTable,
  source?: SchemaNode,
): Form | undefined {
  const mayBe = (type: SchemaType): boolean => keywords.type === type || keywords.type === "any";
  const object = mayBe("object")
    ? (takeFields(cursor, keywords, table, source) ?? takeElement(cursor, keywords, "values", table, source))
    : undefined;
  const form = object ?? (mayBe("array") ? takeElement(cursor, keywords, "items", table, source) : undefined);
  if (form && !keywords.take("type")) keywords.leave("type", null);
  return form;
}

function readNode(cursor: SchemaCursor, table: ModelTable, source?: SchemaNode): Value {
  const { schema } = cursor;
  const keywords = new Keywords(schema);
  const description = keywords.take("description");
  // Beside a plain enum the server refuses null, but `| null` would generate a schema that accepts it. So such a
  // node keeps `nullable` in @schema.
  const nullable = keywords.take("nullable", () => !schema.enum) ?? false;
  const annotations = annotationTags(keywords);
  const container = takeContainer(cursor, keywords, table, source);
  const { form, tags } = container ? { form: container, tags: [] } : takeLeaf(keywords);
  const expressed = [...tags, ...enumTags(keywords), ...constraintTags(keywords), ...ruleTags(keywords)];
  const constraints = [...expressed, ...rawTags(keywords.rest())];
  return form.is === "object"
    ? { model: table.intern(form), schema, nullable, description, constraints, annotations }
    : { model: table.intern(form, constraints), schema, nullable, description, constraints: [], annotations };
}

/** `source` is the node that the schema was generated from, if there is one. */
export function readSchema(schema: Schema, table: ModelTable, source?: SchemaNode): Value {
  return readNode(rootCursor(schema), table, source);
}
