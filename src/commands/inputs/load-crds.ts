// CRDs for the commands that take them either as files or as TypeScript sources.
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { globSync } from "tinyglobby";
import type { SourceOptions } from "../generate/options.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import { isCrdManifest, readManifests } from "../../host/manifests/read-manifests.js";
import { locateInSources } from "../../compiler/merge/locate.js";
import type { Crd } from "../../schema/crd.js";
import { diagnostic, type Diagnostic } from "../../core/diagnostic.js";
import { showDocumentPath, type Locate } from "../../core/path.js";
import { sameJson } from "../../core/json.js";
import { groupBy } from "../../core/order.js";
import { hasErrors } from "../../core/verdict.js";
import { outlineFlaws, withoutNulls } from "../../schema/decode/crd-outline.js";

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
    const path = showDocumentPath(flaw.path);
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

function isFolder(cwd: string, path: string): boolean {
  const absolute = resolve(cwd, path);
  return existsSync(absolute) && statSync(absolute).isDirectory();
}

/** A TypeScript file, or a folder that has one other than a test. */
function holdsSources(cwd: string, path: string): boolean {
  if (!isFolder(cwd, path)) return /\.[cm]?ts$/.test(path);
  const ignore = ["**/node_modules/**", "**/*.{test,spec}.{ts,mts,cts}"];
  return globSync("**/*.{ts,mts,cts}", { cwd: resolve(cwd, path), ignore }).length > 0;
}

export async function crdsInFiles(
  cwd: string,
  paths: readonly string[],
  diagnostics: Diagnostic[],
): Promise<LoadedCrd[]> {
  return crdsAmong(await readManifests(cwd, paths, diagnostics), diagnostics);
}

async function crdsInSources(
  cwd: string,
  paths: readonly string[],
  diagnostics: Diagnostic[],
  { allow, maxDescriptionLength }: SourceOptions,
): Promise<LoadedCrd[]> {
  const { compile } = await import("../generate/compile.js");
  // No text is needed, and printing is the dearest step.
  const compiled = await compile({ cwd, paths, allow, maxDescriptionLength, print: () => "" });
  const errors = compiled.diagnostics.filter(({ severity }) => severity === "error");
  if (errors.some(({ code }) => code === "no-kinds")) {
    // A folder of CRD files may have a script among them.
    const folders = paths.filter((path) => isFolder(cwd, path));
    const beside = await crdsInFiles(cwd, folders, diagnostics);
    if (beside.length > 0) return beside;
  }
  diagnostics.push(...errors);
  return compiled.files.map(({ crd, resolved }) => ({ crd, locate: (path) => locateInSources(resolved, path) }));
}

/**
 * `cwd` is a real path. Of `sourceOptions`, what shapes a CRD is used; the types' warnings are `generate`'s to show.
 * Finding no CRD is for the caller to judge.
 */
export async function loadCrds(
  cwd: string,
  paths: readonly string[],
  diagnostics: Diagnostic[],
  sourceOptions: SourceOptions = {},
): Promise<LoadedCrd[]> {
  const sources = paths.filter((path) => holdsSources(cwd, path));
  const files = paths.filter((path) => !sources.includes(path));
  return [
    ...(await crdsInFiles(cwd, files, diagnostics)),
    ...(sources.length > 0 ? await crdsInSources(cwd, sources, diagnostics, sourceOptions) : []),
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
  cwd: string,
  paths: readonly string[],
  diagnostics: Diagnostic[],
  sourceOptions: SourceOptions = {},
): Promise<LoadedCrd[]> {
  return distinctCrds(await loadCrds(cwd, paths, diagnostics, sourceOptions), paths, diagnostics);
}
