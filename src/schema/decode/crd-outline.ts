// The least that a CRD must have for a command to work with it. Whether the server would take it is for `check`.
import { isJsonList, isJsonNumber, isJsonObject, type JsonObject, type JsonValue, ownValue } from "../../core/json.js";
import type { DocumentPath } from "../../core/path.js";

export interface Flaw {
  readonly path: DocumentPath;
  readonly needs: string;
}

type Outline = (value: JsonValue | undefined, path: DocumentPath) => Flaw[];

function scalar(needs: string, fits: (value: unknown) => boolean): Outline {
  return (value, path) => (fits(value) ? [] : [{ path, needs }]);
}

const text = scalar("text", (value) => typeof value === "string");
const flag = scalar("true or false", (value) => typeof value === "boolean");
const number = scalar("a number", isJsonNumber);
const anything: Outline = () => [];

function listOf(item: Outline): Outline {
  return (value, path) =>
    isJsonList(value) ? value.flatMap((each, index) => item(each, [...path, index])) : [{ path, needs: "a list" }];
}

function mapOf(member: Outline): Outline {
  return (value, path) =>
    isJsonObject(value)
      ? Object.entries(value).flatMap(([key, each]) => member(each, [...path, key]))
      : [{ path, needs: "a map" }];
}

/** An optional part may also be null. */
function parts(required: Record<string, Outline>, optional: Record<string, Outline> = {}): Outline {
  return (value, path) => {
    if (!isJsonObject(value)) return [{ path, needs: "a map" }];
    const given = Object.entries(value).filter(([, part]) => part !== null);
    return [
      ...Object.entries(required).flatMap(([key, outline]) => outline(value[key], [...path, key])),
      ...given.flatMap(([key, part]) => ownValue(optional, key)?.(part, [...path, key]) ?? []),
    ];
  };
}

function each(outline: Outline, ...keys: string[]): Record<string, Outline> {
  return Object.fromEntries(keys.map((key) => [key, outline]));
}

const schema: Outline = (value, path) => SCHEMA(value, path);

const SCHEMA = parts(
  {},
  {
    ...each(text, "type", "format", "pattern", "description", "title"),
    ...each(text, "x-kubernetes-list-type", "x-kubernetes-map-type"),
    ...each(flag, "nullable", "exclusiveMinimum", "exclusiveMaximum", "x-kubernetes-int-or-string"),
    ...each(flag, "x-kubernetes-preserve-unknown-fields", "x-kubernetes-embedded-resource"),
    ...each(number, "minimum", "maximum", "multipleOf", "minLength", "maxLength"),
    ...each(number, "minItems", "maxItems", "minProperties", "maxProperties"),
    ...each(listOf(text), "required", "x-kubernetes-list-map-keys"),
    ...each(listOf(schema), "allOf", "anyOf", "oneOf"),
    ...each(schema, "items", "not"),
    enum: listOf(anything),
    properties: mapOf(schema),
    additionalProperties: (value, path) => (typeof value === "boolean" ? [] : schema(value, path)),
    externalDocs: parts({}, each(text, "url", "description")),
    "x-kubernetes-validations": listOf(
      parts({ rule: text }, { ...each(text, "message", "messageExpression", "fieldPath"), optionalOldSelf: flag }),
    ),
  },
);

const VERSION = parts(
  { name: text, schema: parts({ openAPIV3Schema: schema }) },
  {
    ...each(flag, "served", "storage", "deprecated"),
    deprecationWarning: text,
    subresources: parts({}, { status: parts({}), scale: parts(each(text, "specReplicasPath", "statusReplicasPath")) }),
    additionalPrinterColumns: listOf(parts(each(text, "name", "type", "jsonPath"), { description: text })),
    selectableFields: listOf(parts({ jsonPath: text })),
  },
);

const NAMES = parts(each(text, "kind", "plural"), {
  ...each(text, "singular", "listKind"),
  ...each(listOf(text), "shortNames", "categories"),
});

const CRD = parts({
  apiVersion: scalar("apiextensions.k8s.io/v1", (value) => value === "apiextensions.k8s.io/v1"),
  metadata: parts({ name: text }, each(mapOf(anything), "labels", "annotations")),
  spec: parts(
    { group: text, scope: text, names: NAMES, versions: listOf(VERSION) },
    { conversion: parts({}, { strategy: text, webhook: parts({}) }) },
  ),
});

export function outlineFlaws(crd: JsonObject): Flaw[] {
  return CRD(crd, []);
}

/** The server reads a null as absent, as in the `creationTimestamp: null` of older generators. Data keeps its nulls. */
export function withoutNulls(value: JsonValue, areNames = false): JsonValue {
  if (isJsonList(value)) return value.map((item) => withoutNulls(item));
  if (!isJsonObject(value)) return value;
  const isData = (key: string): boolean => !areNames && (key === "default" || key === "example" || key === "enum");
  const entries = Object.entries(value).flatMap(([key, member]) =>
    member === null || member === undefined
      ? []
      : [[key, isData(key) ? member : withoutNulls(member, !areNames && key === "properties")] as const],
  );
  return Object.fromEntries(entries);
}
