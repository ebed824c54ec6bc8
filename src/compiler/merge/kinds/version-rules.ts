// What must hold between the versions of one kind.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import { showLocation } from "../../../core/location.js";
import { showPath } from "../../../core/path.js";
import type { ResolvedCrd } from "../../model/resolved.js";
import { findDivergences } from "./divergence.js";
import { factNamed } from "./facts.js";

function oneStorageVersion(crd: ResolvedCrd, report: DiagnosticReporter): void {
  const { kind } = crd;
  const versions = crd.versions.map(({ name, facts }) => ({ name, storage: factNamed(facts, "storage") }));
  const stored = versions.filter(({ storage }) => storage.value);
  const [first, ...others] = stored.length > 0 ? stored : versions;
  if (stored.length === 1 || !first) return;
  const places = stored.map(({ name, storage }) => `${name.value} (${showLocation(storage.at)})`);
  const message =
    stored.length === 0
      ? `${kind.value} has the versions ${versions.map(({ name }) => name.value).join(", ")}, and none is the storage version.`
      : `${kind.value} has more than one storage version: ${places.join(", ")}.`;
  report("storage-version", {
    message,
    at: first.storage.at,
    related: others.map(({ name, storage }) => ({ ...storage.at, message: name.value })),
  });
}

function someVersionServed({ kind, versions }: ResolvedCrd, report: DiagnosticReporter): void {
  const served = versions.map(({ facts }) => factNamed(facts, "served"));
  if (served.some(({ value }) => value)) return;
  report("no-served-version", { message: `No version of ${kind.value} is served.`, at: served[0]?.at });
}

function versionsAlike({ kind, versions }: ResolvedCrd, report: DiagnosticReporter): void {
  const divergences = findDivergences(versions);
  const [first] = divergences;
  if (!first) return;
  const paths = new Set(divergences.map(({ path }) => showPath(path))).size;
  const values = first.values.map(({ value, version }) => `${value} in ${version}`).join(", ");
  const more = paths > 1 ? ` They differ in this way at ${paths} paths in all.` : "";
  report("version-divergence", {
    message: `The versions of ${kind.value} differ in the ${first.aspect} of ${showPath(first.path) || "the root"}: ${values}.${more}`,
    at: first.values.find(({ value }) => value !== first.values[0]?.value)?.at,
    path: first.path,
  });
}

export const VERSION_RULES = [oneStorageVersion, someVersionServed, versionsAlike];
