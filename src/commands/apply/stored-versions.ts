import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { isDns1035Label } from "../../core/names.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import type { LiveCrd } from "./live-crd.js";

/** The server refuses this too, but says neither why nor what to do. Returns whether a stored version is missing. */
export function reportStoredVersions({ crd, locate }: LoadedCrd, live: LiveCrd, report: DiagnosticReporter): boolean {
  const { name } = crd.metadata;
  const { versions } = crd.spec;
  const missing = (live.status?.storedVersions ?? []).filter(
    (stored) => !versions.some((each) => each.name === stored),
  );
  // The server has not validated this name yet, so it could be any text.
  const storage = versions.find((version) => version.storage && isDns1035Label(version.name))?.name ?? "NEW_VERSION";
  for (const version of missing) {
    const steps = [
      `1. Apply a CRD that still has ${version}, with ${storage} as its storage version.`,
      `2. Rewrite the objects: crdgen migrate ${name}`,
      `3. Apply a CRD in which ${version} is not served, and run that command again, for their managedFields.`,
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
