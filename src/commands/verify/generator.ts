// Loads the generator that `verify` runs: crdgen's own compiler, or one that the caller names.
import { createHash } from "node:crypto";
import { pathToFileURL } from "node:url";
import { type Diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { sortedBy, type WorkOrder } from "../../core/order.js";
import { relative, resolve } from "../../core/portable-path.js";
import { applySeverityPolicy } from "../../core/verdict.js";
import type { CrdFile } from "../../emit/crd-file.js";
import { openHost } from "../../host/open-host.js";
import type { Compilation } from "../../project/compile.js";
import { DEFAULT_OUT, type SourceOptions } from "../../project/options.js";

export interface RunRequest extends SourceOptions {
  readonly cwd: string;
  readonly seed: number;
  /** Shuffles a list in the way that this run's seed decides. */
  readonly order: WorkOrder;
}

export interface RunOutput {
  readonly files: readonly CrdFile[];
  readonly diagnostics: readonly Diagnostic[];
}

export type Generator = (request: RunRequest) => RunOutput | Promise<RunOutput>;

/** The settings that all runs share. They are plain data, so they can be sent to a worker process. */
export interface Job {
  readonly options: SourceOptions & { readonly cwd: string };
  /** The URL of a module whose default export is a generator. */
  readonly module?: string;
  /** The URL of a module that each worker process loads first. */
  readonly preload?: string;
}

/** Shuffles each list that it is given, in a way that depends only on the seed and on the number of earlier lists. */
export function seededOrder(seed: number): WorkOrder {
  let lists = 0;
  return (items) => {
    const list = lists++;
    const keyed = items.map((item, index) => ({
      item,
      key: createHash("sha256").update(`${seed}/${list}/${index}`).digest("hex"),
    }));
    return sortedBy(keyed, ({ key }) => key).map(({ item }) => item);
  };
}

export function moduleUrl(cwd: string, pathOrUrl: string): string {
  return pathOrUrl.startsWith("file:") ? pathOrUrl : pathToFileURL(resolve(cwd, pathOrUrl)).href;
}

/** crdgen's own output also has the compiled CRDs, which the comparison of versions needs. */
export interface OwnRunOutput extends RunOutput, Pick<Compilation, "crds" | "acceptance"> {}

export function crdFolder({ cwd, out = DEFAULT_OUT }: Job["options"]): string {
  return resolve(cwd, out);
}

/** Names every file by its path from the CRDs' folder, which is the same from any working folder. */
async function ownGenerator(): Promise<(request: RunRequest) => Promise<OwnRunOutput>> {
  const { Compiler } = await import("../../project/compiler.js");
  const compiler = new Compiler({ isLongLived: true });
  return async (request) => {
    // Each run reads everything again, in its own order. Only the checking and printing of identical JSON is cached.
    compiler.forgetSources();
    const { files, crds, acceptance, diagnostics } = await compiler.compile(openHost(request), request);
    const named = files.map(({ path, text }) => ({ name: relative(crdFolder(request), path), text }));
    return { files: named, crds, acceptance, diagnostics };
  };
}

/** A caller's generator gives only the CRD files. The guards and the other outputs are still crdgen's own, and still verified. */
async function withOtherOutputs(custom: Generator): Promise<Generator> {
  const own = await ownGenerator();
  return async (request) => {
    const theirs = await custom(request);
    if (request.guard === false && !request.outputs) return theirs;
    const { files, crds, diagnostics } = await own(request);
    const others = files.slice(crds.length).filter(({ name }) => !theirs.files.some((file) => file.name === name));
    const unique = applySeverityPolicy([...theirs.diagnostics, ...(request.outputs ? diagnostics : [])], {});
    return { files: [...theirs.files, ...others], diagnostics: unique };
  };
}

/** `local` is a generator that was given as a function. */
export async function loadGenerator({ module }: Job, local?: Generator): Promise<Generator> {
  const custom = local ?? (module === undefined ? undefined : await importGenerator(module));
  return custom ? withOtherOutputs(custom) : ownGenerator();
}

async function importGenerator(module: string): Promise<Generator> {
  const fix = "Name a module whose default export is a function.";
  const loaded = (await import(module).catch((error: Error) => {
    throw new DiagnosticError("usage", { message: `Cannot load the generator ${module}: ${error.message}`, fix });
  })) as { default?: unknown };
  if (typeof loaded.default === "function") return loaded.default as Generator;
  throw new DiagnosticError("usage", { message: `${module} does not export a generator.`, fix });
}

export function requestFor({ options }: Job, seed: number): RunRequest {
  return { ...options, seed, order: seededOrder(seed) };
}
