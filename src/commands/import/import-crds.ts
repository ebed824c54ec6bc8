import { lstatSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { reading, shownPath, workingFolder } from "../../host/files.js";
import { changeFiles } from "../../host/write-files.js";
import { attemptAsync, diagnostic, type Diagnostic } from "../../core/diagnostic.js";
import { hasErrors, judge, unknownCodes, verdict, type JudgingOptions, type Verdict } from "../../core/verdict.js";
import { withKnownKeywords } from "./authored.js";
import { checkOtherUsers } from "./other-users.js";
import { sourceFilesOf } from "../../emit/typescript/print/source-files.js";
import { readInputs } from "./read-inputs.js";
import { checkRoundTrip } from "./round-trip.js";

export interface ImportOptions extends JudgingOptions {
  /** What the other paths are relative to. Default: the process's working folder. */
  readonly cwd?: string;
  /** Files and folders with CRDs; `-` is standard input. */
  readonly paths: readonly string[];
  /** The types go into `<out>/<group>/<version>/`. */
  readonly out: string;
  /** Replaces the files that are there and hold something else. */
  readonly force?: boolean;
}

export interface ImportedFile {
  /** Relative to the working folder. */
  readonly file: string;
  readonly action: "created" | "updated" | "unchanged";
}

export interface ImportResult extends Verdict {
  /** The names of the CRDs, sorted; none if there is an error. */
  readonly crds: readonly string[];
  /** Sorted; none if there is an error, since then nothing is written. */
  readonly files: readonly ImportedFile[];
}

type Imported = Pick<ImportResult, "crds" | "files">;

const NOTHING: Imported = { crds: [], files: [] };

const pathsOf = (files: readonly { path: string }[]): string[] => files.map(({ path }) => path);

function actionFor(file: string, path: string, text: string): ImportedFile["action"] {
  return reading(file, () => {
    // A link that leads nowhere is something that is there.
    if (!lstatSync(path, { throwIfNoEntry: false })) return "created";
    const isFile = statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
    return isFile && readFileSync(path, "utf8") === text ? "unchanged" : "updated";
  });
}

async function importInto(options: ImportOptions, found: Diagnostic[]): Promise<Imported> {
  const hasFailed = (): boolean => hasErrors(judge(found, options));
  const cwd = workingFolder(options.cwd);
  const inputs = await readInputs(cwd, options.paths, found);
  if (hasFailed()) return NOTHING;

  const sources = await sourceFilesOf(inputs.map(({ crd }) => withKnownKeywords(crd)));
  found.push(...(await checkRoundTrip(inputs, sources, options.allow ?? [])));
  const plan = sources.map(({ path: relative, text }) => {
    const path = resolve(cwd, options.out, relative);
    const file = shownPath(cwd, path);
    return { path, text, file, action: actionFor(file, path, text) };
  });
  const replaced = plan.filter(({ action }) => action === "updated");
  found.push(...checkOtherUsers(cwd, pathsOf(replaced), pathsOf(plan)));
  for (const { file } of options.force ? [] : replaced) {
    found.push(diagnostic("file-exists", { message: `${file} exists, and holds something else.`, at: { file } }));
  }
  if (hasFailed()) return NOTHING;

  const changes = plan.filter(({ action }) => action !== "unchanged");
  changeFiles(cwd, changes);
  return {
    crds: inputs.map(({ crd }) => crd.metadata.name).sort(),
    files: plan.map(({ file, action }) => ({ file, action })),
  };
}

export async function importCrds(options: ImportOptions): Promise<ImportResult> {
  const found = unknownCodes(options);
  const imported = await attemptAsync(found, () => importInto(options, found));
  const diagnostics = judge(found, options);
  const isAnswer = ({ severity, code }: Diagnostic): boolean => severity !== "error" || code === "import-loss";
  return { ...verdict(diagnostics, diagnostics.every(isAnswer) ? "failed" : "aborted"), ...(imported ?? NOTHING) };
}
