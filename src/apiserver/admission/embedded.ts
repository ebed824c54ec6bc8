// Upstream: apiextensions-apiserver/pkg/apiserver/schema/objectmeta/algorithm.go CoerceWithOptions
// Upstream: apiextensions-apiserver/pkg/apiserver/schema/objectmeta/validation.go validateEmbeddedResource
//
// Objects marked x-kubernetes-embedded-resource, which have an apiVersion, a kind and metadata of their own.
import { isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { isKindName } from "../../core/names.js";
import type { DocumentPath } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import { childValues, mapChildValues } from "../../schema/walk.js";
import { schemaSearch } from "../schema-search.js";
import { showBriefly, showMistyped, type ValueFinding } from "../value-finding.js";
import { decodeMetadata } from "./decode-metadata.js";
import { metadataFinding, metadataFindings, pathSegmentName } from "./object-meta.js";
import { isEmbeddedResource } from "./resource-schema.js";

const TYPE_FIELDS = [
  { field: "apiVersion", example: "apps/v1", holds: (text: string) => text !== "" && text.split("/").length <= 2 },
  { field: "kind", example: "Deployment", holds: isKindName },
];

const hasEmbeddedResource = schemaSearch(isEmbeddedResource);

function decodeResourceFields(resource: JsonObject, at: DocumentPath, findings: ValueFinding[]): JsonObject {
  for (const { field } of TYPE_FIELDS) {
    const value = resource[field];
    if (value !== undefined && typeof value !== "string")
      findings.push(metadataFinding([...at, field], `must be a string, not ${showMistyped(value)}`));
  }
  if (resource.metadata === undefined) return resource;
  return { ...resource, metadata: decodeMetadata(resource.metadata, [...at, "metadata"], findings) };
}

/** Decodes each embedded resource in a value. The server does so even in a part that it will ignore. */
export function decodeEmbedded(
  schema: Schema,
  value: JsonValue,
  at: DocumentPath,
  findings: ValueFinding[],
): JsonValue {
  if (!hasEmbeddedResource(schema)) return value;
  const decoded = isEmbeddedResource(schema) && isJsonObject(value) ? decodeResourceFields(value, at, findings) : value;
  return mapChildValues(schema, decoded, (child) =>
    decodeEmbedded(child.schema, child.value, [...at, child.step], findings),
  );
}

function resourceFindings(resource: JsonObject, at: DocumentPath): ValueFinding[] {
  const typeFindings = TYPE_FIELDS.flatMap(({ field, example, holds }): ValueFinding[] => {
    const value = resource[field];
    if (value === undefined)
      return [{ ...metadataFinding([...at, field], "is required in an embedded resource"), keyword: "required" }];
    if (typeof value !== "string" || holds(value)) return [];
    return [metadataFinding([...at, field], `must be a name such as ${example}, not ${showBriefly(value)}`)];
  });
  const metadata = decodeMetadata(resource.metadata, at, []);
  return [...typeFindings, ...metadataFindings(metadata, pathSegmentName, [...at, "metadata"])];
}

export function embeddedFindings(schema: Schema, value: JsonValue, at: DocumentPath = []): ValueFinding[] {
  if (!hasEmbeddedResource(schema)) return [];
  return [
    ...(isEmbeddedResource(schema) && isJsonObject(value) ? resourceFindings(value, at) : []),
    ...childValues(schema, value).flatMap((child) => embeddedFindings(child.schema, child.value, [...at, child.step])),
  ];
}
