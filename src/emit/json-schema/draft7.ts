// Translates a CRD's schema into JSON Schema draft 7. The server validates a resource after it has pruned and
// defaulted it, while an editor sees it as it is written, so this also accounts for those two steps. What draft 7
// cannot express is left out, so that the result accepts too much and not too little.
// docs/reference/outputs.md lists the gaps.
import { applyDefaults } from "../../apiserver/admission/apply-defaults.js";
import { schemaFindings } from "../../apiserver/admission/schema/schema-findings.js";
import { isError } from "../../core/finding.js";
import {
  isJsonList,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  ownValue,
  sameJson,
  withoutUndefined,
} from "../../core/json.js";
import type { CrdVersion, Schema } from "../../schema/crd.js";
import { EMBEDDED, INT_OR_STRING, LIST_TYPE, PRESERVE } from "../../schema/keywords.js";
import { cursorsIn, fieldNames, valueSchemaOf } from "../../schema/walk.js";
import { alternatives, asField, negation, withFieldsByMember } from "./conditions.js";
import { METADATA_FIELDS } from "./object-meta.js";
import { toEcmaScript } from "./pattern.js";

/** Other formats are unknown to draft 7, or mean less there: the server's `uri` and `duration` accept more. */
const SHARED_FORMATS = ["date", "date-time", "ipv4", "ipv6"];

const INTEGER_OR_STRING = [{ type: "integer" }, { type: "string" }];

const nonEmpty = <List extends readonly unknown[]>(list?: List): List | undefined => (list?.length ? list : undefined);

const hasDefault = (schema: Schema | undefined): boolean => (schema?.default ?? null) !== null;

function mapFields({ properties }: Schema, change: (field: Schema, name: string) => JsonValue): JsonObject | undefined {
  return (
    properties && Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, change(field, name)]))
  );
}

function bounds({ minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf }: Schema): JsonObject {
  return {
    [exclusiveMinimum ? "exclusiveMinimum" : "minimum"]: minimum,
    [exclusiveMaximum ? "exclusiveMaximum" : "maximum"]: maximum,
    multipleOf,
  };
}

function stringKeywords({ minLength, maxLength, format = "", pattern }: Schema): JsonObject {
  const rewritten = pattern && toEcmaScript(pattern);
  return {
    minLength,
    maxLength,
    format: SHARED_FORMATS.includes(format) ? format : undefined,
    pattern: rewritten,
    $comment: rewritten === pattern || rewritten ? undefined : `Only the server checks the pattern ${pattern}`,
  };
}

/** A field with a default is always there when the server validates, so it need not be written if that default fits. */
function requiredFields(schema: Schema, declared: Schema): string[] {
  const defaultBreaks = (name: string): boolean => {
    const [field, check] = [ownValue(declared.properties, name), ownValue(schema.properties, name)];
    if (!field || !check || field === check || !hasDefault(field)) return false;
    return schemaFindings(check, applyDefaults(field, field.default ?? null), {}).some(isError);
  };
  const withoutDefault = (schema.required ?? []).filter((name) => !hasDefault(ownValue(declared.properties, name)));
  return [...new Set([...withoutDefault, ...fieldNames(schema).filter(defaultBreaks)])].sort();
}

/** Leaving a check out of a branch of `not` or `oneOf` would make the whole refuse more, not less. */
function translatesInFull(branch: Schema): boolean {
  return cursorsIn(branch).every(({ schema: { format, pattern } }) => !format && (!pattern || toEcmaScript(pattern)));
}

function junctors({ allOf, anyOf, oneOf, not }: Schema, declared: Schema): JsonObject {
  // Null reaches no branch.
  const branch = (schema: Schema): JsonObject => checks(schema, { ...declared, nullable: false });
  const hasKeywords = (schema: JsonObject): boolean => Object.keys(schema).length > 0;
  const negated = not && translatesInFull(not) ? negation(branch(not), declared.type === "object") : {};
  // The node's `type` says this already.
  const isImplied = declared[INT_OR_STRING] && sameJson(anyOf, INTEGER_OR_STRING);
  return withoutUndefined({
    ...negated,
    allOf: nonEmpty([
      ...(allOf ?? []).map(branch).filter(hasKeywords),
      ...(isJsonList(negated.allOf) ? negated.allOf : []),
    ]),
    ...(anyOf?.length && !isImplied ? alternatives(anyOf.map(branch)) : {}),
    oneOf: oneOf?.every(translatesInFull) ? nonEmpty(oneOf.map(branch)) : undefined,
  });
}

/** The server checks null against a plain `enum`, which never matches it, but not against a junctor. */
function choices(schema: Schema, declared: Schema): JsonObject {
  const own = nonEmpty(schema.enum?.filter((value) => value !== null));
  const branches = junctors(schema, declared);
  if (!declared.nullable || own || Object.keys(branches).length === 0) return { enum: own, ...branches };
  // A nullable enum becomes a plain one again, since editors complete from that.
  const listed = schema.allOf?.[0]?.enum;
  if (listed && sameJson(branches, { allOf: [{ enum: listed }] })) return { enum: [...listed, null] };
  return { if: { type: "null" }, else: branches };
}

/** The keywords that validate the value itself. `declared` is the node outside any junctor that declares it. */
function ownChecks(schema: Schema, declared: Schema): JsonObject {
  const { minItems, maxItems, minProperties, maxProperties } = schema;
  const defaults = Object.values(declared.properties ?? {}).filter(hasDefault).length;
  return {
    ...bounds(schema),
    ...stringKeywords(schema),
    ...choices(schema, declared),
    minItems,
    maxItems,
    minProperties: minProperties === undefined ? undefined : Math.max(0, Number(minProperties) - defaults),
    maxProperties,
    required: nonEmpty(requiredFields(schema, declared)),
  };
}

/** A node within a junctor, which checks a value but neither declares nor closes it. */
function checks(schema: Schema, declared: Schema): JsonObject {
  return withoutUndefined({
    ...ownChecks(schema, declared),
    properties: mapFields(schema, (field, name) => asField(checks(field, ownValue(declared.properties, name) ?? {}))),
    items: schema.items && checks(schema.items, declared.items ?? {}),
  });
}

function typeOf(schema: Schema): string | string[] | undefined {
  const types = schema[INT_OR_STRING] ? ["integer", "string"] : schema.type ? [schema.type] : [];
  if (types.length > 0 && schema.nullable && !schema.enum) types.push("null");
  return types.length > 1 ? types : types[0];
}

function otherFields(schema: Schema, preserves: boolean, describe: typeof translate): JsonObject | false | undefined {
  const values = valueSchemaOf(schema);
  if (values) return describe(values);
  return schema.type === "object" && !preserves && !schema.additionalProperties ? false : undefined;
}

/** `preserves` is inherited from a list that preserves unknown fields, as its items then do. */
function translate(schema: Schema, preserves = schema[PRESERVE] === true): JsonObject {
  const { title, description, example, items } = schema;
  const node = withoutUndefined({
    title,
    description,
    default: schema.default,
    examples: example === undefined ? undefined : [example],
    type: typeOf(schema),
    ...ownChecks(schema, schema),
    items: items && translate(items, preserves || undefined),
    uniqueItems: schema[LIST_TYPE] === "set" || undefined,
    properties: mapFields(schema, (field) => translate(field)),
    additionalProperties: otherFields(schema, preserves, translate),
  });
  return withFieldsByMember(schema[EMBEDDED] ? asResource(node, schema) : node);
}

/** For a value that the server prunes and then drops, so that it refuses nothing in it but an unknown field. */
function fieldsOnly(schema: Schema, preserves = schema[PRESERVE] === true): JsonObject {
  const { title, description, items } = schema;
  return withoutUndefined({
    title,
    description,
    items: items && fieldsOnly(items, preserves || undefined),
    properties: mapFields(schema, (field) => fieldsOnly(field)),
    additionalProperties: otherFields(schema, preserves || schema[EMBEDDED] === true, fieldsOnly),
  });
}

const objectAt = (holder: JsonObject, key: string): JsonObject => (isJsonObject(holder[key]) ? holder[key] : {});

/** Adds `apiVersion`, `kind` and `metadata`, which the server keeps whether or not the schema declares them. */
function asResource(node: JsonObject, schema: Schema, constants: Readonly<Record<string, string>> = {}): JsonObject {
  const fields = objectAt(node, "properties");
  const metadata = objectAt(fields, "metadata");
  const identity = ["apiVersion", "kind"];
  const identityField = (name: string): [string, JsonObject] => [
    name,
    withoutUndefined({ type: "string", ...objectAt(fields, name), const: constants[name] }),
  ];
  const properties = {
    ...fields,
    ...Object.fromEntries(identity.map(identityField)),
    metadata: {
      ...metadata,
      type: "object",
      properties: { ...METADATA_FIELDS, ...objectAt(metadata, "properties") },
      additionalProperties: false,
    },
  };
  const needed = identity.filter((name) => name in constants || !hasDefault(schema.properties?.[name]));
  return { ...node, properties, required: [...new Set([...needed, ...requiredFields(schema, schema)])].sort() };
}

/** `identity` has the only values that the resource's `apiVersion` and `kind` can have. */
export function toDraft7(
  { schema: { openAPIV3Schema: root }, subresources }: CrdVersion,
  identity: Readonly<Record<"apiVersion" | "kind", string>>,
): JsonObject {
  const node = asResource(translate(root), root, identity);
  const status = subresources?.status && ownValue(root.properties, "status");
  const properties = { ...objectAt(node, "properties"), ...(status && { status: fieldsOnly(status) }) };
  return { ...node, properties, type: "object" };
}
