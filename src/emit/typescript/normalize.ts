// Normalizes a CRD: removes what a cluster or a generator added, and gives equivalent spellings one form. The types
// are written from this form, and the round trip is compared in it.
import { ROOT_FIELDS } from "../../compiler/model/api.js";
import { canonicalText, fromCanonicalText, sameJson, withoutUndefined } from "../../core/json.js";
import { compareText, sortedBy } from "../../core/order.js";
import { type Crd, type CrdNames, type CrdVersion, type Schema, SCHEMA_KEYWORDS } from "../../schema/crd.js";
import { LAST_APPLIED } from "../../schema/keywords.js";
import { mapSchema } from "../../schema/walk.js";

const TOOL_ANNOTATIONS = [LAST_APPLIED, "controller-gen.kubebuilder.io/version"];

/** How Kubernetes' own texts on `apiVersion` and `kind` start. The server publishes them whatever a CRD says. */
const STOCK_DESCRIPTION = /^(?:APIVersion defines the versioned schema|Kind is a string value representing)/;

const ABSENT_WHEN_EMPTY: readonly (keyof Schema)[] = [
  "properties",
  "required",
  "description",
  "nullable",
  "uniqueItems",
  "exclusiveMinimum",
  "exclusiveMaximum",
];

/** The object without those of `keys` that are false, zero or empty, which the server reads as absent. */
function withoutEmpty<Holder extends object>(holder: Holder, ...keys: readonly (keyof Holder)[]): Holder {
  const isEmpty = (value: unknown): boolean => !value || (typeof value === "object" && Object.keys(value).length === 0);
  const kept = Object.entries(holder).filter(([key, value]) => !(keys.includes(key as keyof Holder) && isEmpty(value)));
  return withoutUndefined(Object.fromEntries(kept)) as Holder;
}

export function normalizeNode(node: Schema): Schema {
  return withoutEmpty<Schema>(
    { ...node, required: [...new Set(node.required)].sort(compareText) },
    ...ABSENT_WHEN_EMPTY,
  );
}

/** Every resource has the three root fields, whether or not its schema names them. */
function normalizeRoot(root: Schema): Schema {
  const fixed = [...ROOT_FIELDS].map(([name, type]) => {
    const { description = "", ...schema } = root.properties?.[name] ?? { type };
    const isStock = name === "metadata" || STOCK_DESCRIPTION.test(description);
    return [name, isStock ? schema : { ...schema, description }] as const;
  });
  return mapSchema({ ...root, properties: { ...root.properties, ...Object.fromEntries(fixed) } }, normalizeNode);
}

function normalizeVersion(version: CrdVersion): CrdVersion {
  const { served = false, storage = false, additionalPrinterColumns: columns } = version as Partial<CrdVersion>;
  const rewritten = {
    ...version,
    served,
    storage,
    schema: { ...version.schema, openAPIV3Schema: normalizeRoot(version.schema.openAPIV3Schema) },
    additionalPrinterColumns: columns?.map((column) => withoutEmpty(column, "priority", "description", "format")),
  };
  return withoutEmpty(rewritten, "deprecated", "subresources", "additionalPrinterColumns", "selectableFields");
}

function normalizeNames(names: CrdNames): CrdNames {
  const rewritten = {
    ...names,
    singular: names.singular === names.kind.toLowerCase() ? undefined : names.singular,
    listKind: names.listKind === `${names.kind}List` ? undefined : names.listKind,
    shortNames: [...new Set(names.shortNames)],
    categories: [...new Set(names.categories)],
  };
  return withoutEmpty(rewritten, "singular", "listKind", "shortNames", "categories");
}

/** Drops `status`, and the metadata that belongs to one cluster's copy, such as its UID. */
export function withoutClusterState({ apiVersion, kind, metadata, spec }: Crd): Crd {
  const { name, labels, annotations } = metadata;
  return { apiVersion, kind, metadata: withoutUndefined({ name, labels, annotations }), spec };
}

/** Drops unknown keywords, which no type or tag can express. The round trip then reports each as a loss. */
export function withKnownKeywords(crd: Crd): Crd {
  const prune = (node: Schema): Schema =>
    Object.fromEntries(Object.entries(node).filter(([key]) => SCHEMA_KEYWORDS.includes(key as keyof Schema)));
  const versions = crd.spec.versions.map((version) => ({
    ...version,
    schema: { ...version.schema, openAPIV3Schema: mapSchema(version.schema.openAPIV3Schema, prune) },
  }));
  return { ...crd, spec: { ...crd.spec, versions } };
}

export function normalizeCrd(crd: Crd): Crd {
  const { metadata, spec } = crd;
  const annotations = Object.entries(metadata.annotations ?? {}).filter(([key]) => !TOOL_ANNOTATIONS.includes(key));
  const rewrittenSpec: Crd["spec"] & { preserveUnknownFields?: boolean } = {
    ...spec,
    names: normalizeNames(spec.names),
    conversion: sameJson(spec.conversion, { strategy: "None" }) ? undefined : spec.conversion,
    versions: sortedBy(spec.versions, ({ name }) => name).map(normalizeVersion),
  };
  const rewritten: Crd = {
    ...crd,
    metadata: withoutEmpty({ ...metadata, annotations: Object.fromEntries(annotations) }, "labels", "annotations"),
    spec: withoutEmpty(rewrittenSpec, "conversion", "preserveUnknownFields"),
  };
  // Sorts the keys, so that the types do not depend on the order in which a file has them.
  return fromCanonicalText(canonicalText(rewritten)) as Crd;
}
