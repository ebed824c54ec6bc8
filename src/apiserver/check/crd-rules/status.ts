// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/v1/types.go CustomResourceDefinitionStatus
//
// The server discards the status of a new CRD, but decodes it first. A CRD that was read from a cluster has one.
import type { DocumentPath } from "../../../core/path.js";
import type { DecodedStatus } from "../../../schema/decode/decode-crd.js";
import { hasFeature } from "../../features.js";
import type { Rule } from "../rule.js";

export const statusIsKnown: Rule<DecodedStatus> = (status, report, _vocabulary, release) => {
  if (hasFeature(release, "observedCrdGeneration")) return;
  const check = ({ observedGeneration }: DecodedStatus, at: DocumentPath): void => {
    if (observedGeneration === undefined) return;
    const message = 'The server knows no key "observedGeneration" here.';
    report("undecodable-crd", { at: [...at, "observedGeneration"], message, fix: "Remove it." });
  };
  check(status, []);
  status.conditions?.forEach((condition, index) => check(condition, ["conditions", index]));
};
