import { isAccepted } from "../../analysis/diff/acceptance.js";
import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import type { Host } from "../../core/host.js";
import { sameJson } from "../../core/json.js";
import { isDnsSubdomain } from "../../core/names.js";
import { groupBy, sortedBy } from "../../core/order.js";
import type { Locate } from "../../core/path.js";
import { resolve } from "../../core/portable-path.js";
import { applySeverityPolicy, escalate, hasErrors } from "../../core/verdict.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import { isCrdManifest, readManifests, STANDARD_INPUT } from "../../host/manifests/read-manifests.js";
import { selectFiles } from "../../host/manifests/select-files.js";
import { DEFAULT_OUT } from "../../project/options.js";
import { memberOf } from "../../runtime/conversion/values.js";
import { crdsAmong, distinctCrds, type LoadedCrd } from "../inputs/load-crds.js";
import { guardedBy, type GuardObject, showGuardObject } from "./guard-objects.js";
import type { ApplyOptions } from "./options.js";

export interface LoadedGuardObject {
  readonly object: GuardObject;
  readonly locate: Locate;
}

export interface Input extends LoadedCrd {
  /** Policies come before their bindings. */
  readonly guard: readonly LoadedGuardObject[];
  /** Whether the CRD was found in a folder, which would hold its guard too if it had one. */
  readonly isFromFolder: boolean;
}

const NAME = ["metadata", "name"];

/** The objects of guards, each once. One that is malformed or has no CRD is reported and left out. */
function guardObjectsAmong(
  manifests: readonly Manifest[],
  crds: readonly LoadedCrd[],
  diagnostics: Diagnostic[],
): LoadedGuardObject[] {
  const found: LoadedGuardObject[] = [];
  for (const { value, locate } of manifests) {
    const [guarded, name] = [guardedBy(value), memberOf(value.metadata, "name")];
    if (guarded === undefined) continue;
    const report = (message: string, fix?: string): void =>
      void diagnostics.push(diagnostic("bad-guard", { message, at: locate(NAME), fix }));
    if (typeof name !== "string" || !isDnsSubdomain(name)) report("This object of a guard has no valid name.");
    else if (crds.some(({ crd }) => crd.metadata.name === guarded))
      found.push({ object: value as GuardObject, locate });
    else
      report(
        `${name} guards ${JSON.stringify(guarded)}, which is not among the CRDs.`,
        "Name the CRD's file too, or delete the guard's.",
      );
  }
  const sorted = sortedBy(found, ({ object }) => showGuardObject(object));
  return [...groupBy(sorted, ({ object }) => showGuardObject(object))].map(([shown, [first, ...copies]]) => {
    const different = copies.find(({ object }) => !sameJson(object, first.object));
    if (different) {
      const related = [{ ...first.locate(NAME), message: "The other is here." }];
      const details = {
        at: different.locate(NAME),
        related,
        fix: "Name a file or folder that holds only one of them.",
      };
      diagnostics.push(
        diagnostic("bad-guard", { message: `There are two different objects for ${shown}.`, ...details }),
      );
    }
    return first;
  });
}

/** A warning about a file matters only if something in it is applied. */
function readingDiagnostics(
  found: readonly Diagnostic[],
  manifests: readonly Manifest[],
  options: ApplyOptions,
): Diagnostic[] {
  const applied = manifests.filter((each) => isCrdManifest(each) || guardedBy(each.value) !== undefined);
  const files = new Set(applied.map(({ locate }) => locate([]).file));
  const matters = ({ severity, code, file = "" }: Diagnostic): boolean =>
    severity === "error" || (files.has(file) && !isAccepted({ code }, options.accept));
  return applySeverityPolicy(escalate(found.filter(matters)), options);
}

/** The CRDs to apply, each once, sorted by name. */
export async function readInputs(host: Host, options: ApplyOptions, diagnostics: Diagnostic[]): Promise<Input[]> {
  const paths = options.files ?? [options.out ?? DEFAULT_OUT];
  const found: Diagnostic[] = [];
  const manifests = await readManifests(host, selectFiles(host, paths, options, found).files, found);
  diagnostics.push(...readingDiagnostics(found, manifests, options));
  const loaded = distinctCrds(crdsAmong(manifests, diagnostics), paths, diagnostics);
  for (const { crd, locate } of loaded.filter(({ crd }) => !isDnsSubdomain(crd.metadata.name))) {
    const message = `"${crd.metadata.name}" cannot be a CRD's name, which is its plural, a dot and its group.`;
    diagnostics.push(diagnostic("malformed-crd", { message, at: locate(NAME), path: NAME }));
  }
  const guards = hasErrors(diagnostics) ? [] : guardObjectsAmong(manifests, loaded, diagnostics);
  const named = paths.map((path) => resolve(host.cwd, path));
  return sortedBy(loaded, ({ crd }) => crd.metadata.name).map((source) => {
    const { file } = source.locate([]);
    return {
      ...source,
      guard: guards.filter(({ object }) => guardedBy(object) === source.crd.metadata.name),
      isFromFolder: file !== STANDARD_INPUT && !named.includes(resolve(host.cwd, file)),
    };
  });
}
