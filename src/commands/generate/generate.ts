import { resolve } from "node:path";
import { attempt, attemptAsync, collectInto, type Diagnostic } from "../../core/diagnostic.js";
import { applySeverityPolicy, hasErrors, type Verdict, verdict } from "../../core/verdict.js";
import { openHost } from "../../host/open-host.js";
import { applyPlan } from "../../host/output/planned-writes.js";
import type { Crd } from "../../schema/crd.js";
import { type Compilation, compile } from "./compile.js";
import { DEFAULT_OUT, type SourceOptions } from "./options.js";
import { OutputFolder } from "./output-folder.js";
import { type FileAction, planOutput } from "./plan.js";

export interface GenerateOptions extends SourceOptions {
  /** Removes generated files whose kind is gone. */
  readonly prune?: boolean;
  /** With `false`, the output folder is neither read nor written. Default: `true`. */
  readonly write?: boolean;
}

export interface GeneratedCrd {
  /** The file's name, without a folder. */
  readonly name: string;
  readonly text: string;
  readonly crd: Crd;
}

export interface GenerateResult extends Verdict {
  /** Sorted by name; none if there is an error. */
  readonly crds: readonly GeneratedCrd[];
  /** What became of each file in the output folder. */
  readonly files: readonly { readonly file: string; readonly action: FileAction }[];
}

/** Makes the output folder match the compilation. After any error, no file is changed. */
function writeOutput(
  cwd: string,
  { files }: Compilation,
  options: GenerateOptions,
  diagnostics: Diagnostic[],
): GenerateResult["files"] {
  const folder = new OutputFolder(cwd, resolve(cwd, options.out ?? DEFAULT_OUT));
  const found: Diagnostic[] = [];
  const plan = planOutput(folder, files, options.prune ?? false, collectInto(found));
  diagnostics.push(...applySeverityPolicy(found, options));
  return hasErrors(diagnostics) ? [] : applyPlan(cwd, plan);
}

/** Writes a compilation's files, and gives the result of `generate`. `cwd` is a real path. */
export function deliver(cwd: string, compilation: Compilation, options: GenerateOptions): GenerateResult {
  const diagnostics = [...compilation.diagnostics];
  const isWritten = options.write !== false && !hasErrors(diagnostics);
  const files = isWritten ? attempt(diagnostics, () => writeOutput(cwd, compilation, options, diagnostics)) : [];
  if (!files || hasErrors(diagnostics)) return abortedBy(diagnostics);
  const crds = compilation.files.map(({ name, text, crd }) => ({ name, text, crd }));
  return { ...verdict(diagnostics, "aborted"), files, crds };
}

export function abortedBy(diagnostics: readonly Diagnostic[]): GenerateResult {
  return { ...verdict(diagnostics, "aborted"), files: [], crds: [] };
}

export async function generate(options: GenerateOptions): Promise<GenerateResult> {
  const errors: Diagnostic[] = [];
  const result = await attemptAsync(errors, async () => {
    const host = openHost(options);
    return deliver(host.cwd, await compile(host, options), options);
  });
  return result ?? abortedBy(errors);
}
