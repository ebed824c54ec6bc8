// A CRD's metadata follows the rules for any object's, and its name follows from its spec.
import type { Reporter } from "../../../core/finding.js";
import { ownValue, showJson } from "../../../core/json.js";
import type { DecodedCrd } from "../../../schema/decode/decode-crd.js";
import { decodeMetadata } from "../../admission/decode-metadata.js";
import { type Metadata, metadataProblems, subdomainName } from "../../admission/object-meta.js";
import { describeProblem, type Problem, subjectOf } from "../../admission/problem.js";
import type { Rule } from "../rule.js";
import type { Terms } from "../terms.js";
import { urlParts } from "./url.js";

const APPROVAL = "api-approved.kubernetes.io";

function flagProblems(
  code: "undecodable-crd" | "bad-crd-metadata",
  problems: readonly Problem[],
  flag: Reporter,
): void {
  for (const problem of problems) {
    const message = describeProblem(problem, `The CRD's ${subjectOf(problem, "metadata")}`);
    flag(code, { at: problem.at, message, fix: problem.fix });
  }
}

function checkName({ name, generateName }: Metadata, { group, names }: DecodedCrd["spec"], flag: Reporter): void {
  // Without these there is no right name, and their own rules say so.
  if (group === "" || names.plural === "") return;
  const wanted = `${names.plural}.${group}`;
  if (name !== wanted) {
    const written = name === undefined ? "but it has none" : `not ${showJson(name)}`;
    const message = `A CRD's name must be its plural and its group, ${written}.`;
    flag("bad-crd-metadata", { at: ["metadata", "name"], message, fix: `Name it ${wanted}.` });
  }
  if (generateName !== undefined && generateName !== wanted) {
    const message = "A CRD's name cannot be generated.";
    flag("bad-crd-metadata", { at: ["metadata", "generateName"], message, fix: "Remove generateName." });
  }
}

function checkApproval({ annotations }: Metadata, group: string, flag: Reporter, terms: Terms): void {
  if (!/(?:^|\.)(?:k8s|kubernetes)\.io$/.test(group)) return;
  const approval = ownValue(annotations, APPROVAL);
  if (approval !== undefined && (approval.startsWith("unapproved") || urlParts(approval))) return;
  const annotation = terms.either({ file: `the annotation ${APPROVAL}`, types: `@annotation ${APPROVAL}=...` });
  flag("missing-approval", {
    at: approval === undefined ? ["spec", "group"] : ["metadata", "annotations", APPROVAL],
    message: `The group ${group} belongs to Kubernetes, so its CRDs need a valid ${APPROVAL}.`,
    fix: `Use a group of your own, or give ${annotation} the URL of the approval, or a text that starts with "unapproved".`,
  });
}

export const metadataIsValid: Rule<DecodedCrd> = (crd, flag, terms) => {
  const undecodable: Problem[] = [];
  const metadata = decodeMetadata(crd.metadata, ["metadata"], undecodable);
  flagProblems("undecodable-crd", undecodable, flag);
  // The server overwrites these two before it validates.
  const kept = { ...metadata, namespace: undefined, generation: undefined };
  flagProblems("bad-crd-metadata", metadataProblems(kept, subdomainName, ["metadata"]), flag);
  checkName(metadata, crd.spec, flag);
  checkApproval(metadata, crd.spec.group, flag, terms);
};
