// Upstream: apimachinery/pkg/api/validation/objectmeta.go ValidateObjectMetaAccessor
// Upstream: apimachinery/pkg/apis/meta/v1/validation/validation.go ValidateLabels, ValidateManagedFields
// The server's rules for `metadata`.
import { isAnnotationKey, isDnsLabel, isDnsSubdomain, isLabelValue, isQualifiedName } from "../../core/names.js";
import type { DocumentPath } from "../../core/path.js";
import { SERVER_LIMITS } from "../limits.js";
import { showBriefly, type ValueFinding } from "../value-finding.js";

export type OwnerReference = {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly name?: string;
  readonly uid?: string;
  readonly controller?: boolean;
};

type ManagedFieldsEntry = {
  readonly manager?: string;
  readonly operation?: string;
  readonly fieldsType?: string;
  readonly subresource?: string;
};

/** The fields that have rules, as `decodeMetadata` gives them: of the right types, and absent when empty. */
export type Metadata = {
  readonly name?: string;
  readonly generateName?: string;
  readonly namespace?: string;
  readonly uid?: string;
  readonly generation?: number | bigint;
  readonly deletionTimestamp?: string;
  readonly deletionGracePeriodSeconds?: number | bigint;
  readonly labels?: Readonly<Record<string, string>>;
  readonly annotations?: Readonly<Record<string, string>>;
  readonly finalizers?: readonly string[];
  readonly ownerReferences?: readonly OwnerReference[];
  readonly managedFields?: readonly ManagedFieldsEntry[];
};

/** Returns undefined for a valid name, and else what a name must be. `isPrefix` is set for a `generateName`. */
export type NameRule = (name: string, isPrefix: boolean) => string | undefined;

/** A character that Go does not count as printable. */
export const UNPRINTABLE = /(?! )[\p{C}\p{Z}]/u;

const WORD = "at most 63 letters, digits, dashes, underscores and dots, with a letter or digit at each end";
const QUALIFIED_NAME = `${WORD}, after an optional prefix such as example.com/`;

export const subdomainName: NameRule = (name, isPrefix) =>
  // Before it checks a prefix, the server replaces a last dash, and the character before it, with a letter.
  isDnsSubdomain(isPrefix ? name.replace(/.-$/s, "a") : name)
    ? undefined
    : "at most 253 lower-case letters, digits, dashes and dots, with a letter or digit at each end and around each dot";

export const pathSegmentName: NameRule = (name, isPrefix) =>
  /[/%]/.test(name) || (!isPrefix && /^\.\.?$/.test(name))
    ? 'free of "/" and "%", and neither "." nor ".."'
    : undefined;

export function metadataFinding(at: DocumentPath, message: string): ValueFinding {
  return { code: "metadata-violation", at, message };
}

/** `at` leads to the map of labels. */
function labelFindings(labels: Readonly<Record<string, string>>, at: DocumentPath): ValueFinding[] {
  return Object.entries(labels).flatMap(([key, value]) => {
    if (!isQualifiedName(key)) return [metadataFinding([...at, key], `must have a key of ${QUALIFIED_NAME}`)];
    return isLabelValue(value) ? [] : [metadataFinding([...at, key], `must be ${WORD}, not ${showBriefly(value)}`)];
  });
}

/** `at` leads to the map of annotations. */
function annotationFindings(annotations: Readonly<Record<string, string>>, at: DocumentPath): ValueFinding[] {
  const findings = Object.keys(annotations)
    .filter((key) => !isAnnotationKey(key))
    .map((key) => metadataFinding([...at, key], `must have a key of ${QUALIFIED_NAME}`));
  const bytes = Buffer.byteLength(Object.entries(annotations).flat().join(""));
  if (bytes > SERVER_LIMITS.annotationBytes)
    findings.push(metadataFinding(at, `must hold at most ${SERVER_LIMITS.annotationBytes} bytes, not ${bytes}`));
  return findings;
}

function finalizerFindings(finalizers: readonly string[], at: DocumentPath): ValueFinding[] {
  const findings = finalizers.flatMap((name, index) =>
    isQualifiedName(name)
      ? []
      : [metadataFinding([...at, index], `must be ${QUALIFIED_NAME}, not ${showBriefly(name)}`)],
  );
  if (finalizers.includes("orphan") && finalizers.includes("foregroundDeletion"))
    findings.push(metadataFinding(at, "must not have both orphan and foregroundDeletion"));
  return findings;
}

function ownerFindings(owners: readonly OwnerReference[], at: DocumentPath): ValueFinding[] {
  const controller = owners.find((owner) => owner.controller);
  return owners.flatMap((owner, index) => {
    const findings = (["kind", "name", "uid"] as const)
      .filter((field) => !owner[field])
      .map((field) => metadataFinding([...at, index, field], "is required"));
    if (!/^(?:[^/]*\/)?[^/]+$/.test(owner.apiVersion ?? ""))
      findings.push(metadataFinding([...at, index, "apiVersion"], "must name a version, as in apps/v1"));
    if (owner.kind === "Event" && /^\/?v1$/.test(owner.apiVersion ?? ""))
      findings.push(metadataFinding([...at, index], "must not be an Event"));
    if (owner.controller && owner !== controller)
      findings.push(metadataFinding([...at, index, "controller"], "may be true for one owner only"));
    return findings;
  });
}

/** These count only in an embedded resource, since the server writes an object's own. */
function managedFieldsFindings(entries: readonly ManagedFieldsEntry[], at: DocumentPath): ValueFinding[] {
  return entries.flatMap(({ operation, fieldsType = "FieldsV1", manager = "", subresource = "" }, index) => {
    const checks = [
      ["operation", "Apply or Update", operation === "Apply" || operation === "Update"],
      ["fieldsType", "FieldsV1", fieldsType === "FieldsV1"],
      [
        "manager",
        "at most 128 bytes of printable text",
        Buffer.byteLength(manager) <= 128 && !UNPRINTABLE.test(manager),
      ],
      ["subresource", "at most 256 bytes", Buffer.byteLength(subresource) <= 256],
    ] as const;
    return checks.flatMap(([field, wanted, holds]) =>
      holds ? [] : [metadataFinding([...at, index, field], `must be ${wanted}`)],
    );
  });
}

function nameFindings(metadata: Metadata, nameRule: NameRule, at: DocumentPath): ValueFinding[] {
  const findings = (["name", "generateName"] as const).flatMap((field) => {
    const name = metadata[field];
    const requirement = name === undefined ? undefined : nameRule(name, field === "generateName");
    return requirement === undefined
      ? []
      : [metadataFinding([...at, field], `must be ${requirement}, not ${showBriefly(name)}`)];
  });
  if (metadata.namespace !== undefined && !isDnsLabel(metadata.namespace)) {
    const requirement = "at most 63 lower-case letters, digits and dashes, with a letter or digit at each end";
    findings.push(
      metadataFinding([...at, "namespace"], `must be ${requirement}, not ${showBriefly(metadata.namespace)}`),
    );
  }
  return findings;
}

/** `at` leads to the metadata. A missing name is not reported here. */
export function metadataFindings(metadata: Metadata, nameRule: NameRule, at: DocumentPath): ValueFinding[] {
  const { generation = 0, labels = {}, annotations = {}, finalizers = [], ownerReferences = [] } = metadata;
  return [
    ...nameFindings(metadata, nameRule, at),
    ...(generation < 0 ? [metadataFinding([...at, "generation"], "must not be negative")] : []),
    ...labelFindings(labels, [...at, "labels"]),
    ...annotationFindings(annotations, [...at, "annotations"]),
    ...finalizerFindings(finalizers, [...at, "finalizers"]),
    ...ownerFindings(ownerReferences, [...at, "ownerReferences"]),
    ...managedFieldsFindings(metadata.managedFields ?? [], [...at, "managedFields"]),
  ];
}
