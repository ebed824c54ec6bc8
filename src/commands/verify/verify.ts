import {
  attemptAsync,
  collectInto,
  type Diagnostic,
  DiagnosticError,
  type DiagnosticReporter,
} from "../../core/diagnostic.js";
import { sortedBy } from "../../core/order.js";
import { resolve } from "../../core/portable-path.js";
import { applySeverityPolicy, type Verdict, verdict } from "../../core/verdict.js";
import { openHost } from "../../host/open-host.js";
import type { SourceOptions } from "../../project/options.js";
import { type FileOfOutput, OutputFolders } from "../../project/output-folders.js";
import { compareWithFile, type FileState, reportLeftover } from "./drift.js";
import { CauseFinder } from "./find-cause.js";
import { reportFlake, reportSiblingEffect, type VerifyFlake } from "./flakes.js";
import { crdFolder, type Generator, moduleUrl } from "./generator.js";
import { runAll, type RunPlan, type RunResults } from "./run-all.js";
import { checkRunCount, flakeRateRuledOut } from "./run-count.js";

const DEFAULT_RUNS = 5;
const DEFAULT_SEED = 1;

export interface VerifyOptions extends SourceOptions {
  /** Default: 5. */
  readonly runs?: number;
  /** The first run's seed; each further run takes the next number. Default: 1. */
  readonly seed?: number;
  /**
   * Replaces crdgen's own generator: a function, or the path or `file:` URL of a module whose
   * default export is one. Only a module can be run in other processes.
   */
  readonly generator?: Generator | string;
  /** Called after each run. */
  readonly onProgress?: (done: number, total: number) => void;
}

export interface VerifyResult extends Verdict {
  readonly runs: number;
  readonly seed: number;
  readonly files: readonly (FileOfOutput & { readonly state: FileState })[];
  readonly flakes: readonly VerifyFlake[];
  /** What the runs prove. It is present only if they all agreed. */
  readonly evidence?: {
    /** A flake at this rate or more, between 0 and 1, is ruled out with 95% confidence. */
    readonly flakeRateRuledOut: number;
    /** How many runs had another environment. */
    readonly movedRuns: number;
    /** What was different in each of those runs, as its process measured it. */
    readonly varied: readonly ("process" | "working-folder" | "locale" | "time-zone" | "hash-seed" | "link")[];
    /** The versions that are the same alone as beside their siblings. */
    readonly versionsAlone: readonly string[];
    /** What came of comparing the schemas with the types as tsc sees them. */
    readonly secondOpinion?: {
      readonly comparedFields: number;
      /** How many disagreements there were, allowed ones included. */
      readonly mismatches: number;
      /** The values for which tsc gave no type, as in `Machine/v1 spec.host`. */
      readonly notCompared: readonly string[];
    };
  };
}

type Comparison = Pick<VerifyResult, "files" | "flakes">;

function planFor(options: VerifyOptions, runs: number, seed: number, preload: string | undefined): RunPlan {
  checkRunCount(runs, 1);
  if (!Number.isSafeInteger(seed + runs) || seed < 0)
    throw new DiagnosticError("usage", { message: `seed must be a whole number from 0 up, not ${seed}.` });
  const { generator, onProgress, paths, out, maxDescriptionLength, headerFile, conversion, allow, strict, overlay } =
    options;
  const { cwd } = openHost(options);
  const settings = {
    paths,
    out,
    maxDescriptionLength,
    headerFile,
    conversion,
    injectCaFrom: options.injectCaFrom,
    guard: options.guard,
    allow,
    accept: options.accept,
    strict,
    kubernetes: options.kubernetes,
    outputs: options.outputs,
    configFile: options.configFile,
  };
  const job = { options: { cwd, overlay, ...settings }, preload };
  return typeof generator === "string"
    ? { job: { ...job, module: moduleUrl(cwd, generator) }, seed, runs, onProgress }
    : { job, seed, runs, onProgress, local: generator };
}

async function compare(
  folders: OutputFolders,
  results: RunResults,
  { job, seed }: RunPlan,
  report: DiagnosticReporter,
): Promise<Comparison> {
  const { options } = job;
  const causes = new CauseFinder(results.runner);
  const all = results.outputs.names().map((name) => {
    const path = resolve(crdFolder(options), name);
    return { name, path, shown: folders.describe(path) };
  });
  const files: Comparison["files"][number][] = [];
  const flakes: VerifyFlake[] = [];
  for (const { name, path, shown } of sortedBy(all, (each) => each.shown.output)) {
    const { file } = shown;
    const existing = folders.read(path);
    const committed = existing?.text;
    // Output that matches the committed file counts as the usual one, because replaying its seed would pass.
    const [usual, odd, ...others] = results.outputs
      .variantsOf(name)
      .sort((a, b) => Number(b.text === committed) - Number(a.text === committed));
    const found = results.alone.effects
      .filter((effect) => effect.name === name)
      .map((effect) => reportSiblingEffect(file, effect, seed, options, report));
    if (usual && odd) {
      const diagnosis = await causes.diagnose(name, usual, odd);
      found.push(reportFlake(file, [usual, odd, ...others], diagnosis, options, report));
    }
    const text = usual?.text ?? "";
    files.push({
      ...shown,
      state: found.length > 0 ? "flaky" : compareWithFile(shown, existing, text, options, report),
    });
    flakes.push(...found);
  }
  for (const leftover of folders.leftovers(all.map(({ path }) => path)).map((path) => folders.describe(path))) {
    reportLeftover(leftover, options, report);
    files.push({ ...leftover, state: "leftover" });
  }
  return { files, flakes };
}

/** `preload` is the URL of a module that each worker process loads first. The CLI uses it for its code cache. */
export async function verify(options: VerifyOptions, preload?: string): Promise<VerifyResult> {
  const { runs = DEFAULT_RUNS, seed = DEFAULT_SEED } = options;
  const diagnostics: Diagnostic[] = [];
  const result = await attemptAsync(diagnostics, async (): Promise<VerifyResult | undefined> => {
    const plan = planFor(options, runs, seed, preload);
    const folders = new OutputFolders(plan.job.options.cwd, options);
    const results = await runAll(plan, diagnostics);
    if (!results) return undefined;
    const { movedRuns, varied, alone, secondOpinion } = results;
    const found = [...secondOpinion.diagnostics, ...results.misprints];
    const comparison = await compare(folders, results, plan, collectInto(found));
    const { comparedFields, notCompared } = secondOpinion;
    const evidence = {
      flakeRateRuledOut: flakeRateRuledOut(runs),
      movedRuns,
      varied,
      versionsAlone: alone.versions,
      secondOpinion: { comparedFields, notCompared, mismatches: secondOpinion.diagnostics.length },
    };
    return {
      ...verdict([...diagnostics, ...applySeverityPolicy(found, options)], "failed"),
      runs,
      seed,
      ...comparison,
      ...(comparison.flakes.length === 0 && { evidence }),
    };
  });
  return result ?? { ...verdict(diagnostics, "aborted"), runs, seed, files: [], flakes: [] };
}
