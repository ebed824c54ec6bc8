// cert-manager fills in the `caBundle` of each object that names a Certificate in this annotation.
import type { Crd } from "./crd.js";

export const INJECT_CA_ANNOTATION = "cert-manager.io/inject-ca-from";

/** A kind's own annotation wins over the setting. */
export function withCaInjection(crd: Crd, certificate: string | undefined): Crd {
  if (certificate === undefined) return crd;
  const annotations = { [INJECT_CA_ANNOTATION]: certificate, ...crd.metadata.annotations };
  return { ...crd, metadata: { ...crd.metadata, annotations } };
}
