// The root and each embedded resource is an object whose apiVersion, kind and metadata belong to the server.
import { EMBEDDED, PRESERVE } from "../../../schema/keywords.js";
import { ancestorsOf, fieldNames, isMetaField, isResource } from "../../../schema/walk.js";
import type { SchemaRule } from "../rule.js";
import { statedKeywords } from "./stated-keywords.js";

const resourceIsObject: SchemaRule = (site, flag, terms) => {
  const { schema } = site;
  if (!isResource(site)) return;
  const subject = site.parent ? `A value with ${terms.keyword(EMBEDDED)}` : "The root";
  const mayBeUntyped = schema.type === undefined && !schema[EMBEDDED];
  if (schema.type !== "object" && !mayBeUntyped) {
    const fix = terms.either({ file: "Write type: object.", types: "Give it an object type." });
    flag("bad-resource-schema", { at: ["type"], message: `${subject} must be an object.`, fix });
  }
  if (schema.additionalProperties !== undefined) {
    const message = `${subject} cannot ${terms.either({ file: "have additionalProperties", types: "be a map" })}.`;
    const fix = `Declare its fields, or keep them all with ${terms.keyword(PRESERVE, true)}.`;
    flag("bad-resource-schema", { at: ["additionalProperties"], message, fix });
  }
};

const rootIsNotNullable: SchemaRule = ({ parent, schema }, flag) => {
  if (parent || !schema.nullable) return;
  flag("bad-resource-schema", { at: ["nullable"], message: "The root cannot be nullable.", fix: "Remove it." });
};

const embeddedResourceHasContent: SchemaRule = ({ schema }, flag, terms) => {
  if (!schema[EMBEDDED] || schema[PRESERVE] || fieldNames(schema).length > 0) return;
  flag("bad-resource-schema", {
    at: [EMBEDDED],
    message: "This embedded resource has no fields.",
    fix: `Declare its fields, or keep them all with ${terms.keyword(PRESERVE, true)}.`,
  });
};

const metaFieldHasItsType: SchemaRule = (site, flag) => {
  if (!isMetaField(site)) return;
  const [, name] = site.steps;
  const type = name === "metadata" ? "object" : "string";
  if (site.schema.type === type) return;
  const message = `A resource's ${name} must have the type ${type}.`;
  flag("bad-resource-schema", { at: ["type"], message, fix: "Change its type, or leave the field out." });
};

const rootMetadataOnlyChecksNames: SchemaRule = (site, flag) => {
  if (site.parent?.parent || !isMetaField(site) || site.steps[1] !== "metadata") return;
  const keywords = statedKeywords(site.schema).filter((each) => !["type", "properties", "default"].includes(each));
  const fields = fieldNames(site.schema).filter((name) => name !== "name" && name !== "generateName");
  for (const at of [...keywords.map((keyword) => [keyword]), ...fields.map((name) => ["properties", name])]) {
    const message = `The root's metadata may only restrict name and generateName, so it cannot have ${at.at(-1)}.`;
    flag("bad-resource-schema", { at, message, fix: "Remove it: the server knows the rest of metadata." });
  }
};

const noResourceInMetadata: SchemaRule = (site, flag, terms) => {
  if (!site.schema[EMBEDDED] || !ancestorsOf(site).some(isMetaField)) return;
  const message = `${terms.keyword(EMBEDDED)} cannot stand within a resource's apiVersion, kind or metadata.`;
  flag("bad-resource-schema", { at: [EMBEDDED], message, fix: "Remove it." });
};

const noDefaultInMetadata: SchemaRule = (site, flag) => {
  if (site.schema.default === undefined) return;
  const lineage = ancestorsOf(site);
  const start = lineage.findIndex(isMetaField);
  if (start === -1) return;
  const isInRoot = start === 1;
  const isInMap = lineage.slice(start).some(({ steps }) => steps[0] === "additionalProperties");
  if (!isInRoot && !isInMap) return;
  const place = isInRoot ? "the root's apiVersion, kind or metadata" : "the values of a map in a resource's metadata";
  flag("bad-default", { at: ["default"], message: `There can be no default in ${place}.`, fix: "Remove it." });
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
