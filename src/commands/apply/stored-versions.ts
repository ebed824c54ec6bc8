import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { isDns1035Label } from "../../core/names.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import type { LiveCrd } from "./live-crd.js";

/** The server refuses this too, but says neither why nor what to do. Gives whether a stored version is missing. */
export function reportStoredVersions({ crd, locate }: LoadedCrd, live: LiveCrd, report: DiagnosticReporter): boolean {
  const { name } = crd.metadata;
  const { versions } = crd.spec;
  const missing = (live.status?.storedVersions ?? []).filter(
    (stored) => !versions.some((each) => each.name === stored),
  );
  // The name goes into a shell command and the server has not validated it yet, so it is validated here.
  const storage = versions.find((version) => version.storage && isDns1035Label(version.name))?.name ?? "NEW_VERSION";
  for (const version of missing) {
    const steps = [
      `1. Apply a CRD that still has ${version}, with ${storage} as its storage version.`,
      `2. Rewrite every object: kubectl get ${name} -A -o json | kubectl replace -f -`,
      `3. kubectl patch crd ${name} --subresource=status --type=merge -p '{"status":{"storedVersions":["${storage}"]}}'`,
      "4. Apply this file again.",
    ];
    report("version-still-stored", {
      message: `${name} cannot lose ${version}: it is in status.storedVersions, so objects may be stored in it, and they could no longer be read.`,
      at: locate(["spec", "versions"]),
      detail: steps.join("\n"),
    });
  }
  return missing.length > 0;
}
