// CRDs for the commands that take them either as files or as TypeScript sources.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { globSync } from "tinyglobby";
import type { SourceOptions } from "../generate/options.js";
import type { Manifest } from "../manifests/parse-manifests.js";
import { isCrdManifest, readManifests } from "../manifests/read-manifests.js";
import { locateInSources } from "../merge/locate.js";
import type { Crd } from "../model/crd.js";
import { diagnostic, type Diagnostic } from "../model/diagnostic.js";
import { showDocumentPath, type Locate } from "../model/document-path.js";
import { outlineFlaws, withoutNulls } from "./crd-outline.js";

export interface LoadedCrd {
  readonly crd: Crd;
  /** Into the YAML file, or into the TypeScript. */
  readonly locate: Locate;
}

/** The CRDs among the manifests. One that lacks a part is reported and left out; other kinds are passed over. */
export function crdsAmong(manifests: readonly Manifest[], diagnostics: Diagnostic[]): LoadedCrd[] {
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

/** A TypeScript file, or a folder that has one. */
export function holdsSources(cwd: string, path: string): boolean {
  const absolute = resolve(cwd, path);
  if (statSync(absolute, { throwIfNoEntry: false })?.isDirectory() !== true) return /\.[cm]?ts$/.test(path);
  return globSync("**/*.{ts,mts,cts}", { cwd: absolute, ignore: "**/node_modules/**" }).length > 0;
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
  const fromFiles = crdsAmong(await readManifests(cwd, files, diagnostics), diagnostics);
  if (sources.length === 0) return fromFiles;
  const { compile } = await import("../generate/compile.js");
  const { allow, maxDescriptionLength } = sourceOptions;
  // No text is needed, and printing is the dearest step.
  const compiled = await compile({ cwd, paths: sources, allow, maxDescriptionLength, print: () => "" });
  diagnostics.push(...compiled.diagnostics.filter(({ severity }) => severity === "error"));
  return [
    ...fromFiles,
    ...compiled.files.map(({ crd, resolved }): LoadedCrd => ({
      crd,
      locate: (path) => locateInSources(resolved, path),
    })),
  ];
}
