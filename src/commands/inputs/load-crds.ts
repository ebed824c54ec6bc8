// CRDs for the commands that take them either as files or as TypeScript sources.
import { basename, resolve } from "node:path";
import { locateInSources } from "../../compiler/merge/locate.js";
import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { isSourceName } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { sameJson } from "../../core/json.js";
import { groupBy } from "../../core/order.js";
import { type Locate, showPath } from "../../core/path.js";
import { hasErrors } from "../../core/verdict.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import { isCrdManifest, readManifests } from "../../host/manifests/read-manifests.js";
import type { Crd } from "../../schema/crd.js";
import { outlineFlaws, withoutNulls } from "../../schema/decode/crd-outline.js";
import type { SourceOptions } from "../generate/options.js";

export interface LoadedCrd {
  readonly crd: Crd;
  /** Into the YAML file, or into the TypeScript. */
  readonly locate: Locate;
}

/** The CRDs among the manifests. One that lacks a part is reported and left out; other kinds are passed over. */
function crdsAmong(manifests: readonly Manifest[], diagnostics: Diagnostic[]): LoadedCrd[] {
  return manifests.filter(isCrdManifest).flatMap(({ value, locate }) => {
    const [flaw] = outlineFlaws(value);
    if (!flaw) return [{ crd: withoutNulls(value) as Crd, locate }];
    const path = showPath(flaw.path);
    diagnostics.push(
      diagnostic("malformed-crd", {
        message: `This CRD's ${path} must be ${flaw.needs}.`,
        at: locate(flaw.path),
        path,
      }),
    );
    return [];
  });
}

function isFolder(host: Host, path: string): boolean {
  return host.kindOf(resolve(host.cwd, path)) === "folder";
}

/** A TypeScript file, or a folder that has one other than a test. */
function holdsSources(host: Host, path: string): boolean {
  if (!isFolder(host, path)) return /\.[cm]?ts$/.test(path);
  return host.filesUnder(resolve(host.cwd, path)).some((file) => isSourceName(basename(file)));
}

export async function crdsInFiles(
  host: Host,
  paths: readonly string[],
  diagnostics: Diagnostic[],
): Promise<LoadedCrd[]> {
  return crdsAmong(await readManifests(host, paths, diagnostics), diagnostics);
}

async function crdsInSources(
  host: Host,
  paths: readonly string[],
  diagnostics: Diagnostic[],
  { allow, maxDescriptionLength }: SourceOptions,
): Promise<LoadedCrd[]> {
  const { compile } = await import("../generate/compile.js");
  // No text is needed, and printing is the dearest step.
  const compiled = await compile(host, { paths, allow, maxDescriptionLength, print: () => "" });
  const errors = compiled.diagnostics.filter(({ severity }) => severity === "error");
  if (errors.some(({ code }) => code === "no-kinds")) {
    // A folder of CRD files may have a script among them.
    const folders = paths.filter((path) => isFolder(host, path));
    const beside = await crdsInFiles(host, folders, diagnostics);
    if (beside.length > 0) return beside;
  }
  diagnostics.push(...errors);
  return compiled.files.map(({ crd, resolved }) => ({ crd, locate: (path) => locateInSources(resolved, path) }));
}

/**
 * Of `sourceOptions`, what shapes a CRD is used; the types' warnings are `generate`'s to show.
 * Finding no CRD is for the caller to judge.
 */
export async function loadCrds(
  host: Host,
  paths: readonly string[],
  diagnostics: Diagnostic[],
  sourceOptions: SourceOptions = {},
): Promise<LoadedCrd[]> {
  const sources = paths.filter((path) => holdsSources(host, path));
  const files = paths.filter((path) => !sources.includes(path));
  return [
    ...(await crdsInFiles(host, files, diagnostics)),
    ...(sources.length > 0 ? await crdsInSources(host, sources, diagnostics, sourceOptions) : []),
  ];
}

/** For a command that needs at least one CRD, and one state of each. Copies that agree count once. */
export function distinctCrds(
  loaded: readonly LoadedCrd[],
  paths: readonly string[],
  diagnostics: Diagnostic[],
): LoadedCrd[] {
  if (loaded.length === 0 && !hasErrors(diagnostics)) {
    diagnostics.push(diagnostic("no-crds", { message: `There is no CRD in ${paths.join(", ") || "the paths"}.` }));
  }
  return [...groupBy(loaded, ({ crd }) => crd.metadata.name)].map(([name, [first, ...copies]]) => {
    const rival = copies.find(({ crd }) => !sameJson(crd, first.crd));
    if (!rival) return first;
    diagnostics.push(
      diagnostic("crd-given-twice", {
        message: `There are two different CRDs named ${name}.`,
        at: rival.locate(["metadata", "name"]),
        related: [{ ...first.locate(["metadata", "name"]), message: "The other is here." }],
      }),
    );
    return first;
  });
}

export async function loadDistinctCrds(
  host: Host,
  paths: readonly string[],
  diagnostics: Diagnostic[],
  sourceOptions: SourceOptions = {},
): Promise<LoadedCrd[]> {
  return distinctCrds(await loadCrds(host, paths, diagnostics, sourceOptions), paths, diagnostics);
}
