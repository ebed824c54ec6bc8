import { FILE_VOCABULARY } from "../../apiserver/check/vocabulary.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { isError, locateFindings } from "../../core/finding.js";
import { releaseOf, type ReleaseOptions } from "../../core/release.js";
import type { LoadedCrd } from "../inputs/load-crds.js";

/**
 * Why the release that the user named would refuse the CRD. The connected cluster may be newer than their oldest one.
 */
export async function releaseErrors({ crd, locate }: LoadedCrd, options: ReleaseOptions): Promise<Diagnostic[]> {
  if (options.kubernetes === undefined) return [];
  const { checkCrd } = await import("../../apiserver/check/check-crd.js");
  const findings = await checkCrd(crd, FILE_VOCABULARY, releaseOf(options));
  return locateFindings(findings.filter(isError), locate);
}
