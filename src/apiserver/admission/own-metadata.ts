// The metadata of the resource that is sent, of which a part is the server's to set.
import { canonicalText, withoutUndefined } from "../../core/json.js";
import { type Metadata, metadataProblem, metadataProblems, pathSegmentName, subdomainName } from "./object-meta.js";
import { type Problem, shown } from "./problem.js";

const AT = ["metadata"];
const MOST_PREFIX_LENGTH = 58;
/** Stands for the five characters that the server draws at random. */
const NAME_SUFFIX = "xxxxx";

/** What a client decides. An object of a cluster-scoped kind loses its namespace. */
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

export function createMetadataProblems(metadata: Metadata): Problem[] {
  const problems = metadataProblems(metadata, subdomainName, AT);
  if (metadata.name !== undefined) return problems;
  const unnamed = metadataProblem([...AT, "name"], "is required");
  return [{ ...unnamed, keyword: "required", fix: "Give it a name or a generateName." }, ...problems];
}

/** `sent` is all that the client sent, and `kept` is its `clientMetadata`. */
export function updateMetadataProblems(sent: Metadata, kept: Metadata, old: Metadata): Problem[] {
  const problems = metadataProblems(kept, pathSegmentName, AT);
  const refuse = (field: string, says: string): unknown => problems.push(metadataProblem([...AT, field], says));
  if (sent.uid !== undefined && old.uid !== undefined && sent.uid !== old.uid)
    refuse("uid", `must stay ${shown(old.uid)}, not ${shown(sent.uid)}`);
  if (old.deletionTimestamp === undefined) {
    for (const field of ["deletionTimestamp", "deletionGracePeriodSeconds"] as const)
      if (sent[field] !== undefined) refuse(field, "is set by a delete, and cannot be set by an update");
  } else {
    for (const added of kept.finalizers?.filter((name) => !old.finalizers?.includes(name)) ?? [])
      refuse("finalizers", `cannot gain ${shown(added)} while the object is being deleted`);
  }
  return problems;
}
