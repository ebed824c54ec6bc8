import { withoutUndefined } from "../../core/json.js";
import type { Located } from "../../core/location.js";
import type { Crd, CrdVersion, Schema } from "../../schema/crd.js";
import type { ResolvedCrd, ResolvedVersion, SchemaNode } from "../model/resolved.js";
import { shortenDescription } from "./schema/shorten.js";
import { schemaWriter } from "./schema/to-schema.js";

function listOf<Value>(facts: readonly Located<Value>[]): Value[] | undefined {
  return facts.length > 0 ? facts.map(({ value }) => value) : undefined;
}

function mapOf(facts: ReadonlyMap<string, Located<string>>): Record<string, string> | undefined {
  return facts.size > 0 ? Object.fromEntries([...facts].map(([key, { value }]) => [key, value])) : undefined;
}

function toVersion(version: ResolvedVersion, write: (node: SchemaNode) => Schema): CrdVersion {
  const subresources = withoutUndefined({
    status: version.statusSubresource && {},
    scale: version.scaleSubresource?.value,
  });
  return withoutUndefined({
    name: version.name.value,
    served: version.served.value,
    storage: version.storage.value,
    deprecated: version.deprecated && true,
    deprecationWarning: version.deprecated?.value,
    // The server drops these when they are zero or empty.
    additionalPrinterColumns: listOf(version.columns)?.map((column) =>
      withoutUndefined({
        ...column,
        priority: column.priority || undefined,
        description: column.description || undefined,
        format: column.format || undefined,
      }),
    ),
    selectableFields: listOf(version.selectableFields)?.map((jsonPath) => ({ jsonPath })),
    subresources: Object.keys(subresources).length > 0 ? subresources : undefined,
    schema: { openAPIV3Schema: write(version.schema) },
  });
}

export function toDocument(crd: ResolvedCrd, maxDescriptionLength?: number): Crd {
  const write = schemaWriter((text) =>
    maxDescriptionLength === undefined ? text : shortenDescription(text, maxDescriptionLength),
  );
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: withoutUndefined({
      name: `${crd.plural.value}.${crd.group.value}`,
      labels: mapOf(crd.labels),
      annotations: mapOf(crd.annotations),
    }),
    spec: withoutUndefined({
      group: crd.group.value,
      scope: crd.scope.value,
      names: withoutUndefined({
        kind: crd.kind.value,
        listKind: crd.listKind.value,
        plural: crd.plural.value,
        singular: crd.singular.value,
        shortNames: listOf(crd.shortNames),
        categories: listOf(crd.categories),
      }),
      conversion: crd.conversion?.value,
      versions: crd.versions.map((version) => toVersion(version, write)),
    }),
  };
}
