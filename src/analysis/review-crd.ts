// All checks on a single CRD: the server's, and then our own.
import { decodeAndCheckCrd } from "../apiserver/check/check-crd.js";
import { FILE_VOCABULARY, type Vocabulary } from "../apiserver/check/vocabulary.js";
import { CATALOGUE } from "../core/catalogue/index.js";
import { type Finding, isError } from "../core/finding.js";
import type { JsonObject } from "../core/json.js";
import type { Release } from "../core/release.js";
import { isAllowable, isAllowableError } from "../core/verdict.js";
import type { Crd } from "../schema/crd.js";
import type { DecodedSchemas } from "../schema/decode/readers.js";
import type { CrdFinding } from "./crd-finding.js";
import { type AcceptedChange, entryFor, isAccepted, orAccept } from "./diff/acceptance.js";
import { bypassFindings } from "./skew/bypassed-rules.js";
import { lossFindings, withLossesAsOne } from "./skew/data-loss.js";
import { type ConversionSetting, withPromisedWebhook } from "./skew/external-conversion.js";

export interface ReviewOptions {
  readonly release?: Release;
  readonly conversion?: ConversionSetting;
  /** A caller whose documents share schema objects passes one for all, and each is then checked once. */
  readonly decoded?: DecodedSchemas;
}

/** `document` may be any JSON. The versions are compared only if the server could accept the CRD. */
export async function reviewCrd(
  document: JsonObject,
  vocabulary: Vocabulary,
  { release, conversion, decoded }: ReviewOptions = {},
): Promise<CrdFinding[]> {
  const checked = await decodeAndCheckCrd(document, vocabulary, release, decoded);
  // The checks make sure of what a decoded CRD may lack: its name, and a schema for each version.
  const crd = checked.crd as Crd | undefined;
  if (!crd) return checked.findings;
  const findings: CrdFinding[] = checked.findings.map((finding) => {
    const [, list, index] = finding.at;
    return { ...finding, version: list === "versions" ? crd.spec.versions[Number(index)]?.name : undefined };
  });
  if (findings.every((finding) => !isError(finding) || isAllowable(finding.code)))
    findings.push(
      ...lossFindings(withPromisedWebhook(crd, conversion), vocabulary),
      ...(await bypassFindings(crd, vocabulary)),
    );
  return findings.map((finding) => ({ ...finding, kind: crd.spec.names.kind }));
}

export interface FileReviewOptions extends ReviewOptions {
  readonly accept?: readonly AcceptedChange[];
  /** Accepts findings by other means than `accept`. */
  readonly isAllowed?: (finding: CrdFinding) => boolean;
}

/** The findings about a CRD document that are not accepted. An error that can be accepted shows its entry. */
export async function reviewCrdFile(document: JsonObject, options: FileReviewOptions): Promise<Finding[]> {
  const { accept, isAllowed } = options;
  const findings = await reviewCrd(document, FILE_VOCABULARY, options);
  const left = findings.filter((each) => !(isAllowable(each.code) && (isAccepted(each, accept) || isAllowed?.(each))));
  return withLossesAsOne(left, FILE_VOCABULARY).map((finding) => {
    const { code, fix = CATALOGUE[code].fix } = finding;
    const step = `add ${entryFor(code, finding)} to accept in crdgen.yaml`;
    return isAllowableError(code) ? { ...finding, fix: orAccept(fix, step) } : finding;
  });
}
