// All that is said of one CRD by itself: the server's checks, and then our own.
import { decodeAndCheckCrd } from "../apiserver/check/check-crd.js";
import type { Terms } from "../apiserver/check/terms.js";
import { type Finding, isError } from "../core/finding.js";
import type { JsonObject } from "../core/json.js";
import type { Release } from "../core/release.js";
import { isAllowable } from "../core/verdict.js";
import type { Crd } from "../schema/crd.js";
import type { DecodedSchemas } from "../schema/decode/readers.js";
import { skewWarnings } from "./skew/skew-warning.js";

/** `document` may be any JSON. The versions are compared only if the server could accept the CRD. */
export async function reviewCrd(
  document: JsonObject,
  terms: Terms,
  release?: Release,
  decoded?: DecodedSchemas,
): Promise<Finding[]> {
  const { findings, crd } = await decodeAndCheckCrd(document, terms, release, decoded);
  const isRefused = findings.some((finding) => isError(finding) && !isAllowable(finding.code));
  // The checks have made sure of what a decoded CRD may lack: its name, and a schema for each version.
  return !crd || isRefused ? findings : [...findings, ...skewWarnings(crd as Crd, terms)];
}
