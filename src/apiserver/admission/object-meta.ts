// The server's rules for what stands in `metadata`.
import { isDnsLabel, isDnsSubdomain, isLabelValue, isQualifiedName } from "../../core/names.js";
import type { DocumentPath } from "../../core/path.js";
import { SERVER_LIMITS } from "../limits.js";
import { type Problem, shown } from "./problem.js";

export type OwnerReference = {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly name?: string;
  readonly uid?: string;
  readonly controller?: boolean;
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
};

/** Says what a name must be, unless it is so. A prefix is a `generateName`. */
export type NameRule = (name: string, isPrefix: boolean) => string | undefined;

const WORD = "at most 63 letters, digits, dashes, underscores and dots, with a letter or digit at each end";
const QUALIFIED_NAME = `${WORD}, after an optional prefix such as example.com/`;

export const subdomainName: NameRule = (name, isPrefix) =>
  // The server masks a prefix's last dash, and the character before it too.
  isDnsSubdomain(isPrefix ? name.replace(/.-$/s, "a") : name)
    ? undefined
    : "at most 253 lower-case letters, digits, dashes and dots, with a letter or digit at each end and around each dot";

export const pathSegmentName: NameRule = (name, isPrefix) =>
  /[/%]/.test(name) || (!isPrefix && /^\.\.?$/.test(name))
    ? 'free of "/" and "%", and neither "." nor ".."'
    : undefined;

export function metadataProblem(at: DocumentPath, says: string): Problem {
  return { kind: "metadata", at, says };
}

/** `at` leads to the map of labels. */
function labelProblems(labels: Readonly<Record<string, string>>, at: DocumentPath): Problem[] {
  return Object.entries(labels).flatMap(([key, value]) => {
    if (!isQualifiedName(key)) return [metadataProblem([...at, key], `must have a key of ${QUALIFIED_NAME}`)];
    return isLabelValue(value) ? [] : [metadataProblem([...at, key], `must be ${WORD}, not ${shown(value)}`)];
  });
}

/** `at` leads to the map of annotations. */
function annotationProblems(annotations: Readonly<Record<string, string>>, at: DocumentPath): Problem[] {
  const problems = Object.keys(annotations)
    .filter((key) => !isQualifiedName(key.toLowerCase()))
    .map((key) => metadataProblem([...at, key], `must have a key of ${QUALIFIED_NAME}`));
  const bytes = Buffer.byteLength(Object.entries(annotations).flat().join(""));
  if (bytes > SERVER_LIMITS.annotationBytes)
    problems.push(metadataProblem(at, `must hold at most ${SERVER_LIMITS.annotationBytes} bytes, not ${bytes}`));
  return problems;
}

function finalizerProblems(finalizers: readonly string[], at: DocumentPath): Problem[] {
  const problems = finalizers.flatMap((name, index) =>
    isQualifiedName(name) ? [] : [metadataProblem([...at, index], `must be ${QUALIFIED_NAME}, not ${shown(name)}`)],
  );
  if (finalizers.includes("orphan") && finalizers.includes("foregroundDeletion"))
    problems.push(metadataProblem(at, "must not have both orphan and foregroundDeletion"));
  return problems;
}

function ownerProblems(owners: readonly OwnerReference[], at: DocumentPath): Problem[] {
  const controller = owners.find((owner) => owner.controller);
  return owners.flatMap((owner, index) => {
    const problems = (["kind", "name", "uid"] as const)
      .filter((field) => !owner[field])
      .map((field) => metadataProblem([...at, index, field], "is required"));
    if (!/^(?:[^/]*\/)?[^/]+$/.test(owner.apiVersion ?? ""))
      problems.push(metadataProblem([...at, index, "apiVersion"], "must name a version, as in apps/v1"));
    if (owner.kind === "Event" && /^\/?v1$/.test(owner.apiVersion ?? ""))
      problems.push(metadataProblem([...at, index], "must not be an Event"));
    if (owner.controller && owner !== controller)
      problems.push(metadataProblem([...at, index, "controller"], "may be true for one owner only"));
    return problems;
  });
}

function nameProblems(metadata: Metadata, nameRule: NameRule, at: DocumentPath): Problem[] {
  const problems = (["name", "generateName"] as const).flatMap((field) => {
    const name = metadata[field];
    const demand = name === undefined ? undefined : nameRule(name, field === "generateName");
    return demand === undefined ? [] : [metadataProblem([...at, field], `must be ${demand}, not ${shown(name)}`)];
  });
  if (metadata.namespace !== undefined && !isDnsLabel(metadata.namespace)) {
    const demand = "at most 63 lower-case letters, digits and dashes, with a letter or digit at each end";
    problems.push(metadataProblem([...at, "namespace"], `must be ${demand}, not ${shown(metadata.namespace)}`));
  }
  return problems;
}

/** `at` leads to the metadata. Whether it needs a name is for the caller to say. */
export function metadataProblems(metadata: Metadata, nameRule: NameRule, at: DocumentPath): Problem[] {
  const { generation = 0, labels = {}, annotations = {}, finalizers = [], ownerReferences = [] } = metadata;
  return [
    ...nameProblems(metadata, nameRule, at),
    ...(generation < 0 ? [metadataProblem([...at, "generation"], "must not be negative")] : []),
    ...labelProblems(labels, [...at, "labels"]),
    ...annotationProblems(annotations, [...at, "annotations"]),
    ...finalizerProblems(finalizers, [...at, "finalizers"]),
    ...ownerProblems(ownerReferences, [...at, "ownerReferences"]),
  ];
}
