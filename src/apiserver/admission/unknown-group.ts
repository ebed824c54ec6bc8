// Upstream: none
// An object whose group no CRD has belongs to Kubernetes or to another project, or has a typo in its apiVersion.
import type { Finding } from "../../core/finding.js";
import { nearMiss } from "../../core/suggest.js";
import { BUILT_IN_KINDS, isSettingsGroup } from "./built-in-groups.js";
import { type Identity, showIdentity } from "./identity.js";

export type KindsByGroup = ReadonlyMap<string, readonly string[]>;

const isNear = (word: string, meant: string): boolean => word === meant || nearMiss(word, [meant]) !== undefined;

/**
 * Real groups are often two letters apart, such as those under `k8s.io` and `x-k8s.io`. So each label is compared
 * separately, and a short one allows one typo. Otherwise only the dots and dashes may differ, or the last label be
 * absent.
 */
export function isNearGroup(written: string, meant: string): boolean {
  const [labels, meantLabels] = [written.split("."), meant.split(".")];
  const letters = (group: string): string => group.replace(/[^a-z\d]/gi, "").toLowerCase();
  if (letters(written) === letters(meant) || written === meantLabels.slice(0, -1).join(".")) return true;
  return (
    labels.length === meantLabels.length &&
    nearMiss(written, [meant]) !== undefined &&
    labels.every((label, index) => isNear(label, meantLabels[index] ?? ""))
  );
}

/** The kind must match too, or `sqs.services.k8s.aws` would count as a typo for `sns.services.k8s.aws`. */
function groupMeant({ group, version, kind }: Identity, known: KindsByGroup): string | undefined {
  // An apiVersion without a slash may be a group that lacks its version.
  const written = group || version;
  const isMeant = ([name, kinds]: readonly [string, readonly string[]]): boolean =>
    name !== "" && isNearGroup(written, name) && kinds.some((each) => isNear(kind, each));
  return [...known].find(isMeant)?.[0];
}

/** Returns undefined for an object of Kubernetes' own. */
export function unknownGroupFinding(identity: Identity, ofCrds: KindsByGroup): Finding | undefined {
  const { apiVersion, group, version, kind } = identity;
  const builtIn = group !== "" || apiVersion === "v1" ? BUILT_IN_KINDS.get(group) : undefined;
  if (builtIn?.includes(kind) || isSettingsGroup(group)) return undefined;

  const at = ["apiVersion"];
  const ofKind = [...ofCrds].find(([, kinds]) => kinds.includes(kind))?.[0];
  const suggest = (meant: string): string =>
    `Did you mean ${meant}/${/^v\d+(?:[a-z]+\d+)?$/.test(version) ? version : "VERSION"}?`;
  // No CRD can be in one of Kubernetes' groups, or in a group without a dot.
  const canBeCustom = builtIn === undefined && group.includes(".");
  const near = builtIn ? undefined : (groupMeant(identity, ofCrds) ?? groupMeant(identity, BUILT_IN_KINDS));
  const meant = near ?? (canBeCustom ? undefined : ofKind);
  if (meant !== undefined) {
    const message = `${kind} is not served in ${apiVersion}, but the group ${meant} is known.`;
    const otherwise = canBeCustom ? ` If ${group} is meant, add its CRD to --crds.` : "";
    return { code: "misspelt-group", at, path: at, message, fix: suggest(meant) + otherwise };
  }
  if (builtIn) return undefined;
  const message = `${showIdentity(identity)} is skipped: no CRD has the group of ${apiVersion}.`;
  const similar = ofKind ?? nearMiss(group || apiVersion, ofCrds.keys());
  const fix = similar && `${suggest(similar)} If not, add its CRD to --crds, or pass --allow document-skipped.`;
  return { code: "document-skipped", at, message, fix };
}
