import { join, resolve } from "node:path";
import { OutputFolder } from "../emit/output-folder.js";
import { planOutput, type FileAction, type PlannedFile } from "../emit/plan.js";
import { workingFolder } from "../io/files.js";
import { changeFiles } from "../io/write-files.js";
import type { Crd, CrdVersion } from "../model/crd.js";
import { attempt, attemptAsync, collectInto, type Diagnostic, type Report } from "../model/diagnostic.js";
import { hasErrors, judge, verdict, type Verdict } from "../model/verdict.js";
import { compile, type Compilation } from "./compile.js";
import { DEFAULT_OUT, type SourceOptions } from "./options.js";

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

interface DeliveryOptions extends GenerateOptions {
  /** What this process delivered last. */
  readonly earlier?: readonly GeneratedCrd[];
}

/** Planning parses each file that changes, which is slow, and needless for one that we wrote and that loses no version. */
function isPlainUpdate(folder: OutputFolder, file: GeneratedCrd, earlier: GeneratedCrd): boolean {
  const keeps = ({ name }: CrdVersion): boolean => file.crd.spec.versions.some((each) => each.name === name);
  return (
    earlier.name === file.name &&
    earlier.text !== file.text &&
    earlier.crd.spec.versions.every(keeps) &&
    folder.read(file.name)?.hasBytesOf(earlier.text) === true
  );
}

function planFor(
  folder: OutputFolder,
  files: readonly GeneratedCrd[],
  { prune = false, earlier = [] }: DeliveryOptions,
  report: Report,
): PlannedFile[] {
  const asKnown = files.map((file) => earlier.find((each) => isPlainUpdate(folder, file, each)) ?? file);
  const updates = files.filter((file, index) => file !== asKnown[index]);
  return planOutput(folder, asKnown, prune, report).map((planned) => {
    const update = updates.find(({ name }) => name === planned.name);
    return update ? { name: update.name, text: update.text, action: "updated" } : planned;
  });
}

/** Brings the output folder into line with a compilation, or leaves all of it as it is. */
function emit(
  cwd: string,
  { files }: Compilation,
  options: DeliveryOptions,
  diagnostics: Diagnostic[],
): GenerateResult["files"] {
  const folder = new OutputFolder(cwd, resolve(cwd, options.out ?? DEFAULT_OUT));
  const found: Diagnostic[] = [];
  const plan = planFor(folder, files, options, collectInto(found));
  diagnostics.push(...judge(found, options));
  if (hasErrors(diagnostics)) return [];
  const changes = plan.filter(({ action }) => action !== "unchanged");
  changeFiles(
    cwd,
    changes.map(({ name, text }) => ({ path: join(folder.path, name), text })),
  );
  return plan.map(({ name, action }) => ({ file: folder.shown(name), action }));
}

/** The second half of `generate`. `cwd` is a real path. */
export function deliver(cwd: string, compilation: Compilation, options: DeliveryOptions): GenerateResult {
  const diagnostics = [...compilation.diagnostics];
  const isWritten = options.write !== false && !hasErrors(diagnostics);
  const files = isWritten ? attempt(diagnostics, () => emit(cwd, compilation, options, diagnostics)) : [];
  if (!files || hasErrors(diagnostics)) return abortedBy(diagnostics);
  const crds = compilation.files.map(({ name, text, crd }) => ({ name, text, crd }));
  return { ...verdict(diagnostics, "aborted"), files, crds };
}

export function abortedBy(diagnostics: readonly Diagnostic[]): GenerateResult {
  return { ...verdict(diagnostics, "aborted"), files: [], crds: [] };
}

export async function generate(options: GenerateOptions): Promise<GenerateResult> {
  const refusals: Diagnostic[] = [];
  const result = await attemptAsync(refusals, async () => {
    const cwd = workingFolder(options.cwd);
    return deliver(cwd, await compile({ ...options, cwd }), options);
  });
  return result ?? abortedBy(refusals);
}
