import { X509Certificate } from "node:crypto";
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import type { Crd } from "../../schema/crd.js";
import type { LoadedCrd } from "../inputs/load-crds.js";

export const CA_BUNDLE = ["spec", "conversion", "webhook", "clientConfig", "caBundle"];

const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g;

function isCertificate(pem: string): boolean {
  try {
    new X509Certificate(pem);
    return true;
  } catch {
    return false;
  }
}

/**
 * A dry run of a new CRD passes with such a bundle, though the CRD would not be served. This is no error yet, because
 * an injector may replace the bundle while `apply` waits.
 */
export function reportBadCaBundle({ locate }: LoadedCrd, desired: Crd, report: DiagnosticReporter): void {
  const caBundle = desired.spec.conversion?.webhook?.clientConfig?.caBundle;
  if (!caBundle || Buffer.from(caBundle, "base64").toString().match(PEM_CERTIFICATE)?.some(isCertificate)) return;
  const message = `The caBundle of ${desired.metadata.name} holds no certificate, so the server cannot call its webhook.`;
  report("bad-ca-bundle", { message, at: locate(CA_BUNDLE), path: CA_BUNDLE });
}
