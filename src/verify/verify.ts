import { resolve } from "node:path";
import type { CrdFile } from "../emit/crd-file.js";
import { OutputFolder } from "../emit/output-folder.js";
import { printCanonical } from "../emit/yaml.js";
import { compile } from "../generate/compile.js";
import { DEFAULT_OUT, type SourceOptions } from "../generate/options.js";
import { workingFolder } from "../io/files.js";
import { attempt, collectInto, Refusal, type Diagnostic } from "../model/diagnostic.js";
import { compareText, type WorkOrder } from "../model/order.js";
import { hasErrors, judge, verdict, type Verdict } from "../model/verdict.js";
import { compareWithFile, reportLeftover, type FileState } from "./drift.js";
import { Outputs, reportFlake } from "./flakes.js";
import { seededOrder } from "./seeded-order.js";

const DEFAULT_RUNS = 5;
const DEFAULT_SEED = 1;

export interface RunRequest extends SourceOptions {
  readonly cwd: string;
  readonly seed: number;
  /** This run's shuffle. */
  readonly order: WorkOrder;
}

export interface RunOutput {
  readonly files: readonly CrdFile[];
  readonly diagnostics: readonly Diagnostic[];
}

export type Generator = (request: RunRequest) => RunOutput | Promise<RunOutput>;

export interface VerifyOptions extends SourceOptions {
  /** Default: 5. */
  readonly runs?: number;
  /** The first run's seed; each further run takes the next number. Default: 1. */
  readonly seed?: number;
  /** Does each run in the place of crdgen's own generator. */
  readonly generator?: Generator;
}

export interface VerifyResult extends Verdict {
  readonly runs: number;
  readonly seed: number;
  readonly files: readonly { readonly file: string; readonly state: FileState }[];
}

/** Each run parses and merges afresh. Only the printing of a canonical text, a pure function, is not repeated. */
function ownGenerator(): Generator {
  const printed = new Map<string, string>();
  const print = (canonical: string): string => {
    const text = printed.get(canonical) ?? printCanonical(canonical);
    printed.set(canonical, text);
    return text;
  };
  return (request) => compile({ ...request, print });
}

function compare(
  folder: OutputFolder,
  outputs: Outputs,
  options: VerifyOptions,
  found: Diagnostic[],
): VerifyResult["files"] {
  const report = collectInto(found);
  const names = outputs.names().sort(compareText);
  const states = names.map((name): [string, FileState] => {
    const [usual, odd, ...others] = outputs.variantsOf(name);
    if (!usual || !odd) return [name, compareWithFile(folder, { name, text: usual?.text ?? "" }, options, report)];
    reportFlake(folder.shown(name), [usual, odd, ...others], options, report);
    return [name, "flaky"];
  });
  for (const name of folder.leftovers(names)) {
    reportLeftover(folder, name, options, report);
    states.push([name, "leftover"]);
  }
  return states.map(([name, state]) => ({ file: folder.shown(name), state }));
}

function openFolder(options: VerifyOptions, runs: number, seed: number): { cwd: string; folder: OutputFolder } {
  if (!Number.isSafeInteger(runs) || runs < 1)
    throw new Refusal("usage", { message: `runs must be a whole number from 1 up, not ${runs}.` });
  if (!Number.isSafeInteger(seed + runs) || seed < 0)
    throw new Refusal("usage", { message: `seed must be a whole number from 0 up, not ${seed}.` });
  const cwd = workingFolder(options.cwd);
  return { cwd, folder: new OutputFolder(cwd, resolve(cwd, options.out ?? DEFAULT_OUT)) };
}

export async function verify(options: VerifyOptions): Promise<VerifyResult> {
  const { runs = DEFAULT_RUNS, seed = DEFAULT_SEED, generator = ownGenerator(), ...sourceOptions } = options;
  const diagnostics: Diagnostic[] = [];
  const aborted = (): VerifyResult => ({ ...verdict(diagnostics, "aborted"), runs, seed, files: [] });
  const place = attempt(diagnostics, () => openFolder(options, runs, seed));
  if (!place) return aborted();

  const outputs = new Outputs();
  for (let each = seed; each < seed + runs; each++) {
    const output = await generator({ ...sourceOptions, cwd: place.cwd, seed: each, order: seededOrder(each) });
    // A run that fails after one that did not has no files, and so shows as a flake.
    if (each === seed) diagnostics.push(...output.diagnostics);
    if (hasErrors(diagnostics)) return aborted();
    outputs.add(each, output.files);
  }
  const found: Diagnostic[] = [];
  const files = attempt(diagnostics, () => compare(place.folder, outputs, options, found));
  return files ? { ...verdict([...diagnostics, ...judge(found, options)], "failed"), runs, seed, files } : aborted();
}
