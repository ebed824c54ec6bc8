// All that is said of one CRD by itself: the server's checks, and then our own.
import { checkCrd } from "../apiserver/check/check-crd.js";
import type { Terms } from "../apiserver/check/terms.js";
import { type Finding, isError } from "../core/finding.js";
import { isJsonList, isJsonObject, type JsonObject } from "../core/json.js";
import type { Release } from "../core/release.js";
import { isAllowable } from "../core/verdict.js";
import { decodeUsableCrd } from "../schema/decode/decode-crd.js";
import { skewWarnings } from "./skew/skew-warning.js";

function skewOf(document: JsonObject, terms: Terms): Finding[] {
  // Decoding copies the whole document, which the many CRDs with one version or a webhook need not pay for.
  const { versions, conversion } = isJsonObject(document.spec) ? document.spec : {};
  const hasWebhook = isJsonObject(conversion) && conversion.strategy === "Webhook";
  if (hasWebhook || !isJsonList(versions) || versions.length < 2) return [];
  const crd = decodeUsableCrd(document, () => undefined);
  return crd ? skewWarnings(crd, terms) : [];
}

/** `document` may be any JSON. The versions are compared only if the server could accept the CRD. */
export async function reviewCrd(document: JsonObject, terms: Terms, release?: Release): Promise<Finding[]> {
  const findings = await checkCrd(document, terms, release);
  const isRefused = findings.some((finding) => isError(finding) && !isAllowable(finding.code));
  return isRefused ? findings : [...findings, ...skewOf(document, terms)];
}
