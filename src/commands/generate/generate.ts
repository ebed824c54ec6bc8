import { attempt, attemptAsync, collectInto, type Diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import { applySeverityPolicy, hasErrors, type Verdict, verdict } from "../../core/verdict.js";
import type { CrdFile } from "../../emit/crd-file.js";
import { openHost } from "../../host/open-host.js";
import { applyPlan } from "../../host/output/planned-writes.js";
import type { Compilation } from "../../project/compile.js";
import { Compiler } from "../../project/compiler.js";
import type { SourceOptions } from "../../project/options.js";
import { type FileOfOutput, OutputFolders } from "../../project/output-folders.js";
import type { Crd } from "../../schema/crd.js";
import { type FileAction, planOutput } from "./plan.js";

export interface GenerateOptions extends SourceOptions {
  /** Removes generated files whose kind or version is gone. */
  readonly prune?: boolean;
  /** With `false`, the output folders are neither read nor written. Default: `true`. */
  readonly write?: boolean;
}

export interface GeneratedCrd {
  /** The file's name, without a folder. */
  readonly name: string;
  readonly text: string;
  readonly crd: Crd;
}

/** A file of an output other than the CRD files. */
export interface GeneratedFile extends FileOfOutput {
  readonly text: string;
}

export interface GenerateResult extends Verdict {
  /** Sorted by name; none if there is an error. */
  readonly crds: readonly GeneratedCrd[];
  /** The files of their guards, which go beside them. */
  readonly guards: readonly CrdFile[];
  /** What became of each file in the output folders. */
  readonly files: readonly (FileOfOutput & { readonly action: FileAction })[];
  /** The files of the other outputs, whether or not they were written. */
  readonly outputFiles: readonly GeneratedFile[];
}

/** Makes the output folders match the compilation. After any error, no file is changed. */
function writeOutput(
  cwd: string,
  { files }: Compilation,
  options: GenerateOptions,
  diagnostics: Diagnostic[],
): GenerateResult["files"] {
  const folders = new OutputFolders(cwd, options);
  const found: Diagnostic[] = [];
  const plan = planOutput(folders, files, options.prune ?? false, collectInto(found));
  diagnostics.push(...applySeverityPolicy(found, options));
  if (hasErrors(diagnostics)) return [];
  applyPlan(cwd, plan);
  return plan.map(({ path, action }) => ({ ...folders.describe(path), action }));
}

/** Writes a compilation's files, and gives the result of `generate`. `cwd` is a real path. */
export function deliver(cwd: string, compilation: Compilation, options: GenerateOptions): GenerateResult {
  const diagnostics = [...compilation.diagnostics];
  const isWritten = options.write !== false && !hasErrors(diagnostics);
  const files = isWritten ? attempt(diagnostics, () => writeOutput(cwd, compilation, options, diagnostics)) : [];
  if (!files || hasErrors(diagnostics)) return abortedBy(diagnostics);
  const ofCrds = compilation.files.filter(({ output }) => output === "crds");
  const others = compilation.files.filter(({ output }) => output !== "crds");
  return {
    ...verdict(diagnostics, "aborted"),
    files,
    crds: ofCrds.flatMap(({ name, text, crd }) => (crd ? [{ name, text, crd }] : [])),
    guards: ofCrds.flatMap(({ name, text, crd }) => (crd ? [] : [{ name, text }])),
    outputFiles: others.map(({ path, text, output }) => ({ file: shownPath(cwd, path), output, text })),
  };
}

export function abortedBy(diagnostics: readonly Diagnostic[]): GenerateResult {
  return { ...verdict(diagnostics, "aborted"), files: [], crds: [], guards: [], outputFiles: [] };
}

export async function generate(options: GenerateOptions): Promise<GenerateResult> {
  const errors: Diagnostic[] = [];
  const result = await attemptAsync(errors, async () => {
    const host = openHost(options);
    return deliver(host.cwd, await new Compiler().compile(host, options), options);
  });
  return result ?? abortedBy(errors);
}
