// Loads the generator that `verify` runs: crdgen's own compiler, or one that the caller names.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import type { WorkOrder } from "../../core/order.js";
import type { CrdFile } from "../../emit/crd-file.js";
import type { SourceOptions } from "../generate/options.js";
import { seededOrder } from "./seeded-order.js";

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

export function moduleUrl(cwd: string, pathOrUrl: string): string {
  return pathOrUrl.startsWith("file:") ? pathOrUrl : pathToFileURL(resolve(cwd, pathOrUrl)).href;
}

export async function loadGenerator({ module }: Job): Promise<Generator> {
  if (module === undefined) return (await import("../generate/memory.js")).rememberingCompiler();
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
