// The least that a CRD must have for a command to work with it. Whether the server would take it is for `check`.
import type { DocumentPath } from "../model/document-path.js";
import { isJsonList, isJsonObject, ownValue, type JsonObject, type JsonValue } from "../model/json.js";

export interface Flaw {
  readonly path: DocumentPath;
  readonly needs: string;
}

const SORTS = {
  text: (value) => typeof value === "string",
  "a map": isJsonObject,
  "a list": isJsonList,
} satisfies Record<string, (value: JsonValue | undefined) => boolean>;

function flawAt(
  root: JsonValue | undefined,
  path: DocumentPath,
  needs: keyof typeof SORTS,
  prefix: DocumentPath = [],
): Flaw[] {
  const value = path.reduce((parent, key) => (isJsonObject(parent) ? ownValue(parent, String(key)) : undefined), root);
  return SORTS[needs](value) ? [] : [{ path: [...prefix, ...path], needs }];
}

function schemaFlaws(schema: JsonValue | undefined, path: DocumentPath): Flaw[] {
  if (!isJsonObject(schema)) return [{ path, needs: "a map" }];
  const within = (child: JsonValue | undefined, ...steps: DocumentPath): Flaw[] =>
    schemaFlaws(child, [...path, ...steps]);
  return Object.entries(schema).flatMap(([keyword, value]) => {
    if (value === null) return [];
    if (keyword === "items" || keyword === "not") return within(value, keyword);
    if (keyword === "additionalProperties") return typeof value === "boolean" ? [] : within(value, keyword);
    if (keyword === "properties") {
      return isJsonObject(value)
        ? Object.entries(value).flatMap(([name, each]) => within(each, keyword, name))
        : within(value, keyword);
    }
    if (/^(?:allOf|anyOf|oneOf|x-kubernetes-validations)$/.test(keyword) && isJsonList(value))
      return value.flatMap((each, index) => within(each, keyword, index));
    if (/^(?:allOf|anyOf|oneOf|enum|required|x-kubernetes-(?:validations|list-map-keys))$/.test(keyword))
      return flawAt(schema, [keyword], "a list", path);
    return /^(?:type|format|pattern|description|title|rule)$/.test(keyword)
      ? flawAt(schema, [keyword], "text", path)
      : [];
  });
}

export function outlineFlaws(crd: JsonObject): Flaw[] {
  if (crd.apiVersion !== "apiextensions.k8s.io/v1") return [{ path: ["apiVersion"], needs: "apiextensions.k8s.io/v1" }];
  const texts = ["metadata.name", "spec.group", "spec.scope", "spec.names.kind", "spec.names.plural"];
  const versions = isJsonObject(crd.spec) && isJsonList(crd.spec.versions) ? crd.spec.versions : [];
  return [
    ...texts.flatMap((path) => flawAt(crd, path.split("."), "text")),
    ...flawAt(crd, ["spec", "versions"], "a list"),
    ...versions.flatMap((version, index) => {
      const path = ["spec", "versions", index];
      const schema = isJsonObject(version) && isJsonObject(version.schema) ? version.schema.openAPIV3Schema : undefined;
      return [
        ...flawAt(version, ["name"], "text", path),
        ...schemaFlaws(schema, [...path, "schema", "openAPIV3Schema"]),
      ];
    }),
  ];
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
