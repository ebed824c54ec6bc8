// A project whose kind has two versions and a conversion webhook.
export const GUARDED_CRD = "guarded.example.com_kites.yaml";
export const GUARD_FILE = "guarded.example.com_kites.guard.yaml";

export const WEBHOOK = {
  strategy: "Webhook",
  webhook: { conversionReviewVersions: ["v1"], clientConfig: { url: "https://127.0.0.1:9/convert" } },
};

const kite = (version, tags, spec) => `import type { Duration, Int32, Resource, Time } from "crdgen";
  /** @statusSubresource ${tags} */
  export interface Kite extends Resource<"guarded.example.com/${version}"> { spec: Spec; status?: { phase?: string } }
  interface Spec { a?: string; ${spec} }`;

/** `onlyInV1` declares the fields of `spec` that v1beta1 lacks. */
export function guardedFiles(settings = { conversion: WEBHOOK }, onlyInV1 = "g?: string") {
  return {
    "crdgen.yaml": JSON.stringify({ out: "crds", ...settings }),
    "api/v1/kite.ts": kite("v1", "@storageVersion", onlyInV1),
    "api/v1beta1/kite.ts": kite("v1beta1", "", ""),
  };
}
