// CRDs for the commands that take them either as files or as TypeScript sources.
import { withPromisedWebhook } from "../../analysis/skew/external-conversion.js";
import type { Acceptance } from "../../compiler/acceptance/acceptance.js";
import { locateInSources } from "../../compiler/merge/locate.js";
import type { ResolvedCrd } from "../../compiler/model/resolved.js";
import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { isSourceName } from "../../core/file-path.js";
import { collectFindings, type Finding, locateFindings } from "../../core/finding.js";
import type { Host } from "../../core/host.js";
import { sameJson } from "../../core/json.js";
import { groupBy } from "../../core/order.js";
import type { Locate } from "../../core/path.js";
import { basename, resolve } from "../../core/portable-path.js";
import { hasErrors } from "../../core/verdict.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import { isCrdManifest, readManifests } from "../../host/manifests/read-manifests.js";
import { type ExcludeOptions, selectFiles } from "../../host/manifests/select-files.js";
import type { SourceOptions } from "../../project/options.js";
import type { Crd } from "../../schema/crd.js";
import { decodeUsableCrd } from "../../schema/decode/decode-crd.js";

export interface LoadedCrd {
  readonly crd: Crd;
  /** Finds a part of the CRD in its YAML file, or in the TypeScript that it was generated from. */
  readonly locate: Locate;
  /** What the sources say beyond the CRD, if it comes from sources. */
  readonly resolved?: ResolvedCrd;
  /** The `@allow` tags of those sources. */
  readonly acceptance?: Acceptance;
}

export interface LoadOptions extends SourceOptions, ExcludeOptions {}

type InFiles = (paths: readonly string[]) => Promise<LoadedCrd[]>;

/** The CRDs among the manifests. A malformed one is reported and left out. Other kinds are skipped. */
export function crdsAmong(manifests: readonly Manifest[], diagnostics: Diagnostic[]): LoadedCrd[] {
  return manifests.filter(isCrdManifest).flatMap(({ value, locate }) => {
    const findings: Finding[] = [];
    const crd = decodeUsableCrd(value, collectFindings(findings));
    diagnostics.push(...locateFindings(findings, locate));
    return crd ? [{ crd, locate }] : [];
  });
}

function isFolder(host: Host, path: string): boolean {
  return host.kindOf(resolve(host.cwd, path)) === "folder";
}

/** Whether the path is a TypeScript file, or a folder with one that is not a test. */
function holdsSources(host: Host, path: string): boolean {
  if (!isFolder(host, path)) return /\.[cm]?ts$/.test(path);
  return host.filesUnder(resolve(host.cwd, path)).some((file) => isSourceName(basename(file)));
}

export async function crdsInFiles(
  host: Host,
  paths: readonly string[],
  diagnostics: Diagnostic[],
  options: ExcludeOptions,
  select = selectFiles,
): Promise<LoadedCrd[]> {
  const { files } = select(host, paths, options, diagnostics);
  return crdsAmong(await readManifests(host, files, diagnostics), diagnostics);
}

async function crdsInSources(
  host: Host,
  paths: readonly string[],
  diagnostics: Diagnostic[],
  { allow, accept, maxDescriptionLength, conversion, injectCaFrom, kubernetes }: SourceOptions,
  inFiles: InFiles,
): Promise<LoadedCrd[]> {
  const { Compiler } = await import("../../project/compiler.js");
  const compiled = await new Compiler().check(host, {
    paths,
    allow,
    accept,
    maxDescriptionLength,
    conversion,
    injectCaFrom,
    kubernetes,
  });
  const errors = compiled.diagnostics.filter(({ severity }) => severity === "error");
  if (errors.some(({ code }) => code === "no-kinds")) {
    // A folder of CRD files may have a script among them.
    const folders = paths.filter((path) => isFolder(host, path));
    const beside = await inFiles(folders);
    if (beside.length > 0) return beside;
  }
  diagnostics.push(...errors);
  return compiled.crds.map(({ crd, resolved }) => ({
    crd,
    resolved,
    acceptance: compiled.acceptance,
    locate: (path) => locateInSources(resolved, path),
  }));
}

/**
 * Only the `options` that change a CRD or its verdict are used, and `conversion: external` is assumed to be true.
 * Warnings about the types are left out, since `generate` shows them. Finding no CRD is not an error here.
 */
export async function loadCrds(
  host: Host,
  paths: readonly string[],
  diagnostics: Diagnostic[],
  options: LoadOptions = {},
  select = selectFiles,
): Promise<LoadedCrd[]> {
  const inFiles: InFiles = (given) => crdsInFiles(host, given, diagnostics, options, select);
  const sources = paths.filter((path) => holdsSources(host, path));
  const files = paths.filter((path) => !sources.includes(path));
  const loaded = [
    ...(await inFiles(files)),
    ...(sources.length > 0 ? await crdsInSources(host, sources, diagnostics, options, inFiles) : []),
  ];
  return loaded.map((each) => ({ ...each, crd: withPromisedWebhook(each.crd, options.conversion) }));
}

/** Reports an empty list, and two different CRDs of one name. Identical copies count once. */
export function distinctCrds(
  loaded: readonly LoadedCrd[],
  paths: readonly string[],
  diagnostics: Diagnostic[],
): LoadedCrd[] {
  if (loaded.length === 0 && !hasErrors(diagnostics)) {
    diagnostics.push(diagnostic("no-crds", { message: `There is no CRD in ${paths.join(", ") || "the paths"}.` }));
  }
  return [...groupBy(loaded, ({ crd }) => crd.metadata.name)].map(([name, [first, ...copies]]) => {
    const different = copies.find(({ crd }) => !sameJson(crd, first.crd));
    if (!different) return first;
    diagnostics.push(
      diagnostic("crd-given-twice", {
        message: `There are two different CRDs named ${name}.`,
        at: different.locate(["metadata", "name"]),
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
  options: LoadOptions = {},
): Promise<LoadedCrd[]> {
  return distinctCrds(await loadCrds(host, paths, diagnostics, options), paths, diagnostics);
}
