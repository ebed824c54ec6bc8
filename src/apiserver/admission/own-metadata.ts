// Upstream: apiserver/pkg/registry/rest/create.go BeforeCreate
// Upstream: apiserver/pkg/registry/rest/update.go BeforeUpdate
// Upstream: apimachinery/pkg/api/validation/objectmeta.go ValidateObjectMetaAccessorUpdate
//
// The metadata of the resource in a request. The client sets some of its fields, and the server the others.
import { canonicalText, withoutUndefined } from "../../core/json.js";
import { showBriefly, type ValueFinding } from "../value-finding.js";
import { type Metadata, metadataFinding, metadataFindings, pathSegmentName, subdomainName } from "./object-meta.js";

const AT = ["metadata"];
const MOST_PREFIX_LENGTH = 58;
/** A placeholder for the five characters that the server draws at random. */
const NAME_SUFFIX = "xxxxx";

/** The fields that a client sets. An object of a cluster-scoped kind loses its namespace. */
export function clientMetadata(metadata: Metadata, isNamespaced: boolean): Metadata {
  const { name, generateName, labels, annotations, finalizers, ownerReferences } = metadata;
  const namespace = isNamespaced ? metadata.namespace : undefined;
  // The server keeps one of several equal owners.
  const owners = ownerReferences && [
    ...new Map(ownerReferences.map((owner) => [canonicalText(owner), owner])).values(),
  ];
  return withoutUndefined({ name, generateName, namespace, labels, annotations, finalizers, ownerReferences: owners });
}

export function withGeneratedName(metadata: Metadata): Metadata {
  if (metadata.name !== undefined || metadata.generateName === undefined) return metadata;
  return { ...metadata, name: metadata.generateName.slice(0, MOST_PREFIX_LENGTH) + NAME_SUFFIX };
}

export function createMetadataFindings(metadata: Metadata): ValueFinding[] {
  const findings = metadataFindings(metadata, subdomainName, AT);
  if (metadata.name !== undefined) return findings;
  const unnamed = metadataFinding([...AT, "name"], "is required");
  return [{ ...unnamed, keyword: "required", fix: "Give it a name or a generateName." }, ...findings];
}

/** `sent` is all that the client sent, and `kept` is its `clientMetadata`. */
export function updateMetadataFindings(sent: Metadata, kept: Metadata, old: Metadata): ValueFinding[] {
  const findings = metadataFindings(kept, pathSegmentName, AT);
  const report = (field: string, message: string): unknown => findings.push(metadataFinding([...AT, field], message));
  if (sent.uid !== undefined && old.uid !== undefined && sent.uid !== old.uid)
    report("uid", `must stay ${showBriefly(old.uid)}, not ${showBriefly(sent.uid)}`);
  if (old.deletionTimestamp === undefined) {
    for (const field of ["deletionTimestamp", "deletionGracePeriodSeconds"] as const)
      if (sent[field] !== undefined) report(field, "is set by a delete, and cannot be set by an update");
  } else {
    for (const added of kept.finalizers?.filter((name) => !old.finalizers?.includes(name)) ?? [])
      report("finalizers", `cannot gain ${showBriefly(added)} while the object is being deleted`);
  }
  return findings;
}
