// Upstream: apiextensions-apiserver/pkg/apiserver/schema/validation.go validateStructuralInvariants
// Upstream: apiextensions-apiserver/pkg/apiserver/schema/validation.go validateStructuralMetadataInvariants
//
// The root and each embedded resource is an object whose apiVersion, kind and metadata belong to the server.
import { EMBEDDED, PRESERVE } from "../../../schema/keywords.js";
import { ancestorsOf, fieldNames, isMetaField, isResource } from "../../../schema/walk.js";
import type { SchemaRule } from "../rule.js";
import { statedKeywords } from "./stated-keywords.js";

const resourceIsObject: SchemaRule = (cursor, report, vocabulary) => {
  const { schema } = cursor;
  if (!isResource(cursor)) return;
  const subject = cursor.parent ? `A value with ${vocabulary.keyword(EMBEDDED)}` : "The root";
  const mayBeUntyped = schema.type === undefined && !schema[EMBEDDED];
  if (schema.type !== "object" && !mayBeUntyped) {
    const fix = vocabulary.either({ file: "Write type: object.", types: "Give it an object type." });
    report("bad-resource-schema", { at: ["type"], message: `${subject} must be an object.`, fix });
  }
  if (schema.additionalProperties !== undefined) {
    const message = `${subject} cannot ${vocabulary.either({ file: "have additionalProperties", types: "be a map" })}.`;
    const fix = `Declare its fields, or keep them all with ${vocabulary.keyword(PRESERVE, true)}.`;
    report("bad-resource-schema", { at: ["additionalProperties"], message, fix });
  }
};

const rootIsNotNullable: SchemaRule = ({ parent, schema }, report) => {
  if (parent || !schema.nullable) return;
  report("bad-resource-schema", { at: ["nullable"], message: "The root cannot be nullable.", fix: "Remove it." });
};

const embeddedResourceHasContent: SchemaRule = ({ schema }, report, vocabulary) => {
  if (!schema[EMBEDDED] || schema[PRESERVE] || fieldNames(schema).length > 0) return;
  report("bad-resource-schema", {
    at: [EMBEDDED],
    message: "This embedded resource has no fields.",
    fix: `Declare its fields, or keep them all with ${vocabulary.keyword(PRESERVE, true)}.`,
  });
};

const metaFieldHasItsType: SchemaRule = (cursor, report) => {
  if (!isMetaField(cursor)) return;
  const [, name] = cursor.steps;
  const type = name === "metadata" ? "object" : "string";
  if (cursor.schema.type === type) return;
  const message = `A resource's ${name} must have the type ${type}.`;
  report("bad-resource-schema", { at: ["type"], message, fix: "Change its type, or leave the field out." });
};

const rootMetadataOnlyChecksNames: SchemaRule = (cursor, report, _vocabulary, release) => {
  if (cursor.parent?.parent || !isMetaField(cursor) || cursor.steps[1] !== "metadata") return;
  const keywords = statedKeywords(cursor.schema, release).filter(
    (each) => !["type", "properties", "default"].includes(each),
  );
  const fields = fieldNames(cursor.schema).filter((name) => name !== "name" && name !== "generateName");
  for (const at of [...keywords.map((keyword) => [keyword]), ...fields.map((name) => ["properties", name])]) {
    const message = `The root's metadata may only restrict name and generateName, so it cannot have ${at.at(-1)}.`;
    report("bad-resource-schema", { at, message, fix: "Remove it: the server knows the rest of metadata." });
  }
};

const noResourceInMetadata: SchemaRule = (cursor, report, vocabulary) => {
  if (!cursor.schema[EMBEDDED] || !ancestorsOf(cursor).some(isMetaField)) return;
  const message = `${vocabulary.keyword(EMBEDDED)} is not allowed within a resource's apiVersion, kind or metadata.`;
  report("bad-resource-schema", { at: [EMBEDDED], message, fix: "Remove it." });
};

const noDefaultInMetadata: SchemaRule = (cursor, report) => {
  if (cursor.schema.default === undefined) return;
  const ancestors = ancestorsOf(cursor);
  const start = ancestors.findIndex(isMetaField);
  if (start === -1) return;
  const isInRoot = start === 1;
  const isInMap = ancestors.slice(start).some(({ steps }) => steps[0] === "additionalProperties");
  if (!isInRoot && !isInMap) return;
  const place = isInRoot ? "the root's apiVersion, kind or metadata" : "the values of a map in a resource's metadata";
  report("bad-default", { at: ["default"], message: `There can be no default in ${place}.`, fix: "Remove it." });
};

export const RESOURCE_RULES = [
  resourceIsObject,
  rootIsNotNullable,
  embeddedResourceHasContent,
  metaFieldHasItsType,
  rootMetadataOnlyChecksNames,
  noResourceInMetadata,
  noDefaultInMetadata,
];
