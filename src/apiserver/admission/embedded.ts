// Objects marked x-kubernetes-embedded-resource, which have an apiVersion, a kind and metadata of their own.
import { isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { isKindName } from "../../core/names.js";
import type { DocumentPath } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import { childrenOf, isResource, mapChildren } from "./children.js";
import { decodeMetadata } from "./decode-metadata.js";
import { metadataProblem, metadataProblems, pathSegmentName } from "./object-meta.js";
import { type Problem, shown } from "./problem.js";

const TYPE_FIELDS = [
  { field: "apiVersion", example: "apps/v1", holds: (text: string) => text !== "" && text.split("/").length <= 2 },
  { field: "kind", example: "Deployment", holds: isKindName },
];

function decodeResourceFields(resource: JsonObject, at: DocumentPath, problems: Problem[]): JsonObject {
  for (const { field } of TYPE_FIELDS) {
    const value = resource[field];
    if (value !== undefined && typeof value !== "string")
      problems.push(metadataProblem([...at, field], `must be a string, not ${shown(value)}`));
  }
  if (resource.metadata === undefined) return resource;
  return { ...resource, metadata: decodeMetadata(resource.metadata, [...at, "metadata"], problems) };
}

/** Decodes each embedded resource in a value. The server does so even in a part that it will ignore. */
export function decodeEmbedded(schema: Schema, value: JsonValue, at: DocumentPath, problems: Problem[]): JsonValue {
  const decoded = isResource(schema) && isJsonObject(value) ? decodeResourceFields(value, at, problems) : value;
  return mapChildren(schema, decoded, (child) =>
    decodeEmbedded(child.schema, child.value, [...at, child.step], problems),
  );
}

function resourceProblems(resource: JsonObject, at: DocumentPath): Problem[] {
  const typeProblems = TYPE_FIELDS.flatMap(({ field, example, holds }): Problem[] => {
    const value = resource[field];
    if (value === undefined)
      return [{ ...metadataProblem([...at, field], "is required in an embedded resource"), keyword: "required" }];
    if (typeof value !== "string" || holds(value)) return [];
    return [metadataProblem([...at, field], `must be a name such as ${example}, not ${shown(value)}`)];
  });
  const metadata = decodeMetadata(resource.metadata, at, []);
  return [...typeProblems, ...metadataProblems(metadata, pathSegmentName, [...at, "metadata"])];
}

export function embeddedProblems(schema: Schema, value: JsonValue, at: DocumentPath = []): Problem[] {
  return [
    ...(isResource(schema) && isJsonObject(value) ? resourceProblems(value, at) : []),
    ...childrenOf(schema, value).flatMap((child) => embeddedProblems(child.schema, child.value, [...at, child.step])),
  ];
}
