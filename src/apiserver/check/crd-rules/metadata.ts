// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go ValidateCustomResourceDefinition
// Upstream: apiextensions-apiserver/pkg/apihelpers/helpers.go GetAPIApprovalState
//
// A CRD's metadata follows the rules for any object's, and its name follows from its spec.
import type { Reporter } from "../../../core/finding.js";
import { ownValue, showJson } from "../../../core/json.js";
import { showPath } from "../../../core/path.js";
import type { Release } from "../../../core/release.js";
import type { DecodedCrd } from "../../../schema/decode/decode-crd.js";
import { decodeMetadata } from "../../admission/decode-metadata.js";
import { type Metadata, metadataFindings, subdomainName } from "../../admission/object-meta.js";
import { sentenceAbout, type ValueFinding } from "../../value-finding.js";
import type { Rule } from "../rule.js";
import type { Vocabulary } from "../vocabulary.js";
import { urlParts } from "./url.js";

const APPROVAL = "api-approved.kubernetes.io";

function reportAs(
  code: "undecodable-crd" | "bad-crd-metadata",
  findings: readonly ValueFinding[],
  report: Reporter,
): void {
  for (const finding of findings) {
    const message = sentenceAbout(`The CRD's ${showPath(finding.at)}`, finding);
    report(code, { at: finding.at, message, fix: finding.fix });
  }
}

function checkName({ name, generateName }: Metadata, { group, names }: DecodedCrd["spec"], report: Reporter): void {
  // The name is made of these two, and other rules report it if one is missing.
  if (group === "" || names.plural === "") return;
  const wanted = `${names.plural}.${group}`;
  if (name !== wanted) {
    const written = name === undefined ? "but it has none" : `not ${showJson(name)}`;
    const message = `A CRD's name must be its plural and its group, ${written}.`;
    report("bad-crd-metadata", { at: ["metadata", "name"], message, fix: `Name it ${wanted}.` });
  }
  if (generateName !== undefined && generateName !== wanted) {
    const message = "A CRD's name cannot be generated.";
    report("bad-crd-metadata", { at: ["metadata", "generateName"], message, fix: "Remove generateName." });
  }
}

function checkApproval(
  { annotations }: Metadata,
  group: string,
  report: Reporter,
  vocabulary: Vocabulary,
  release: Release,
): void {
  if (!/(?:^|\.)(?:k8s|kubernetes)\.io$/.test(group)) return;
  const approval = ownValue(annotations, APPROVAL);
  if (approval !== undefined && (approval.startsWith("unapproved") || urlParts(approval, release))) return;
  const annotation = vocabulary.either({ file: `the annotation ${APPROVAL}`, types: `@annotation ${APPROVAL}=...` });
  report("missing-approval", {
    at: approval === undefined ? ["spec", "group"] : ["metadata", "annotations", APPROVAL],
    message: `The group ${group} belongs to Kubernetes, so its CRDs need a valid ${APPROVAL}.`,
    fix: `Use a group of your own, or give ${annotation} the URL of the approval, or a text that starts with "unapproved".`,
  });
}

export const metadataIsValid: Rule<DecodedCrd> = (crd, report, vocabulary, release) => {
  const undecodable: ValueFinding[] = [];
  const metadata = decodeMetadata(crd.metadata, ["metadata"], undecodable);
  reportAs("undecodable-crd", undecodable, report);
  // The server overwrites these before it validates.
  const kept = { ...metadata, namespace: undefined, generation: undefined, managedFields: undefined };
  reportAs("bad-crd-metadata", metadataFindings(kept, subdomainName, ["metadata"]), report);
  checkName(metadata, crd.spec, report);
  checkApproval(metadata, crd.spec.group, report, vocabulary, release);
};
