import { existsSync } from "node:fs";
import { attemptAsync, type Diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { HostOptions } from "../../core/host.js";
import { resolve } from "../../core/portable-path.js";
import { type ReleaseOptions, unknownRelease } from "../../core/release.js";
import { applySeverityPolicy, hasErrors, unknownCodes, type Verdict, verdict } from "../../core/verdict.js";
import { HEADER, renderPage } from "../../emit/markdown/page.js";
import { readText } from "../../host/files.js";
import type { ExcludeOptions } from "../../host/manifests/select-files.js";
import { openHost } from "../../host/open-host.js";
import { applyPlan, planWrite } from "../../host/output/planned-writes.js";
import { DEFAULT_PATHS, type SourceOptions } from "../../project/options.js";
import { loadDistinctCrds } from "../inputs/load-crds.js";

export interface ApiReferenceOptions
  extends HostOptions, ExcludeOptions, ReleaseOptions, Pick<SourceOptions, "accept"> {
  /** Sources or CRD files, their folders, or `-` for standard input. Default: `api`. */
  readonly paths?: readonly string[];
  /** Where to write the page. Without it, nothing is written. */
  readonly file?: string;
  /** Codes to silence in the sources, where the job can go on without them. */
  readonly allow?: readonly string[];
}

export interface ApiReferenceResult extends Verdict {
  /** Empty if there is an error. */
  readonly markdown: string;
  /** What became of `file`. */
  readonly written?: { readonly file: string; readonly action: "created" | "updated" | "unchanged" };
}

function writeIfChanged(cwd: string, target: string, text: string): ApiReferenceResult["written"] {
  const path = resolve(cwd, target);
  const old = existsSync(path) ? readText(cwd, path) : undefined;
  if (old?.trim() && !old.includes(HEADER)) {
    const message = `${shownPath(cwd, path)} is there already, and crdgen docs did not write it.`;
    throw new DiagnosticError("foreign-file", { message, fix: "Remove it, or name another file with -o." });
  }
  return applyPlan(cwd, [planWrite(path, text, old)])[0];
}

export async function apiReference(options: ApiReferenceOptions): Promise<ApiReferenceResult> {
  const { paths = DEFAULT_PATHS, file, allow, accept, kubernetes, exclude } = options;
  const diagnostics: Diagnostic[] = [...unknownCodes({ allow }), ...unknownRelease(options)];
  const output = await attemptAsync(diagnostics, async () => {
    if (hasErrors(diagnostics)) return undefined;
    const host = openHost(options);
    const loaded = await loadDistinctCrds(host, paths, diagnostics, { allow, accept, kubernetes, exclude });
    if (hasErrors(diagnostics)) return undefined;
    const markdown = renderPage(loaded);
    return { markdown, ...(file !== undefined && { written: writeIfChanged(host.cwd, file, markdown) }) };
  });
  return { ...verdict(applySeverityPolicy(diagnostics, { allow }), "aborted"), markdown: "", ...output };
}
