// A schema as the server prunes by it, with the fields that it has without declaring them, and its place in the CRD.
import { ownValue } from "../core/json.js";
import { type DocumentPath, EACH, type PathStep } from "../core/path.js";
import type { Schema } from "../schema/crd.js";
import { EMBEDDED, INT_OR_STRING, PRESERVE, RESOURCE_FIELDS } from "../schema/keywords.js";
import { childCursors, rootCursor } from "../schema/walk.js";

export interface PlacedSchema {
  readonly schema: Schema;
  /** The path of the schema in the CRD. */
  readonly at: DocumentPath;
}

const ANYTHING: Schema = { nullable: true, [PRESERVE]: true };
const TEXT: Schema = { type: "string" };
const TEXT_MAP: Schema = { type: "object", additionalProperties: TEXT };
const METADATA_FIELDS: Schema["properties"] = {
  name: TEXT,
  generateName: TEXT,
  namespace: TEXT,
  labels: TEXT_MAP,
  annotations: TEXT_MAP,
  finalizers: { type: "array", items: TEXT },
};

/** A resource has these fields whether its schema says so or not, and its metadata is not pruned by the schema. */
function asResource(schema: Schema, required: readonly string[]): Schema {
  const own = schema.properties?.metadata;
  const metadata: Schema = {
    type: "object",
    ...own,
    [PRESERVE]: true,
    properties: { ...METADATA_FIELDS, ...own?.properties },
  };
  return {
    ...schema,
    properties: { apiVersion: TEXT, kind: TEXT, ...schema.properties, metadata },
    required: [...required, ...(schema.required ?? [])],
  };
}

function placed(written: Schema, at: DocumentPath): PlacedSchema {
  const schema = written[EMBEDDED] ? asResource(written, ["apiVersion", "kind"]) : written;
  if (schema.additionalProperties !== true) return { schema, at };
  // With `true`, any value is valid, but an object is pruned empty.
  return { schema: { ...schema, additionalProperties: { nullable: true } }, at };
}

/** `at` is the path of the version in the CRD. */
export function rootSchema(schema: Schema, at: DocumentPath): PlacedSchema {
  return placed(asResource(schema, RESOURCE_FIELDS), [...at, "schema", "openAPIV3Schema"]);
}

export function declaredField({ schema, at }: PlacedSchema, name: string): PlacedSchema | undefined {
  const field = ownValue(schema.properties, name);
  return field && placed(field, [...at, "properties", name]);
}

/** The schema of the fields that are not declared. Returns undefined if the server drops or refuses them. */
export function otherFields({ schema, at }: PlacedSchema): PlacedSchema | undefined {
  const values = schema.additionalProperties;
  if (values === undefined) return schema[PRESERVE] ? placed(ANYTHING, [...at, PRESERVE]) : undefined;
  return typeof values === "object" ? placed(values, [...at, "additionalProperties"]) : undefined;
}

/** The schema of a field, declared or not. The default of a map's values is left out, since it adds no key. */
export function fieldOf(parent: PlacedSchema, name: string): PlacedSchema | undefined {
  const declared = declaredField(parent, name);
  if (declared) return declared;
  const other = otherFields(parent);
  return other && { ...other, schema: { ...other.schema, default: undefined } };
}

/** The schema of the items. On a list, `x-kubernetes-preserve-unknown-fields` applies to its items. */
export function itemsOf({ schema, at }: PlacedSchema): PlacedSchema {
  const items = schema.items ?? { nullable: true };
  return placed(schema[PRESERVE] ? { ...items, [PRESERVE]: true } : items, [...at, "items"]);
}

export interface ChildPair {
  readonly step: PathStep;
  /** The child in each of the two schemas. It is absent where that schema prunes it. */
  readonly children: readonly (PlacedSchema | undefined)[];
}

/** Each field, item or map value that either schema declares, with what the other says of it. */
export function childPairs(first: PlacedSchema, second: PlacedSchema): ChildPair[] {
  const declared = [first, second]
    .flatMap(({ schema }) => childCursors(rootCursor(schema)))
    .filter(({ junctor }) => junctor === undefined);
  const distinct = new Map(declared.map(({ steps }) => [steps.join("."), steps]));
  return [...distinct.values()].map(([keyword, name]) => {
    const childOf = (parent: PlacedSchema): PlacedSchema | undefined =>
      typeof name === "string" ? fieldOf(parent, name) : keyword === "items" ? itemsOf(parent) : otherFields(parent);
    return { step: name ?? EACH, children: [childOf(first), childOf(second)] };
  });
}

export function showType(schema: Schema): string {
  return schema[INT_OR_STRING] ? "integer or string" : schema.type || "any";
}
