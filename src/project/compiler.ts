// The compiler that each command uses. A long-lived instance redoes only what an edit has outdated, and gives the same
// results as a new one. It finds the changes itself, on the disk and in the overlay of the host that it is given.
import { setImmediate as nextTurn } from "node:timers/promises";
import { compileCrds, type CompiledApi, type CompilerOptions } from "../compiler/compile.js";
import { CompilerMemory } from "../compiler/memory.js";
import { ParseMemory } from "../compiler/parse/memory.js";
import { SourceSet } from "../compiler/parse/sources/source-set.js";
import { resolveApi, type ResolvedApi, type ResolveOptions } from "../compiler/resolve.js";
import type { Host } from "../core/host.js";
import { hasErrors } from "../core/verdict.js";
import type { Compilation, CompileOptions } from "./compile.js";

export interface Cancellation {
  /** Once it aborts, the run rejects with its reason before its next step. What has been done by then is kept. */
  readonly signal?: AbortSignal;
}

function pauseFor(signal: AbortSignal | undefined): CompilerOptions["pause"] {
  if (!signal) return undefined;
  return async () => {
    // Whatever aborts the signal needs a turn of the event loop to do so.
    await nextTurn();
    signal.throwIfAborted();
  };
}

export class Compiler {
  private readonly memory: CompilerMemory;

  /** `isLongLived` costs a little in each run, and spares later ones the checking and printing of unchanged CRDs. */
  constructor({ isLongLived = false } = {}) {
    this.memory = new CompilerMemory(isLongLived);
  }

  /** What the sources say, unchecked. compiler/position.ts asks the result what is at a place. */
  resolve(host: Host, options: ResolveOptions): Promise<ResolvedApi> {
    return resolveApi(host, options, this.memory);
  }

  /** The CRDs, with the server's verdict on them. */
  async check(host: Host, options: CompilerOptions, { signal }: Cancellation = {}): Promise<CompiledApi> {
    return this.ended(await compileCrds(host, { ...options, pause: pauseFor(signal) }, this.memory));
  }

  /** The text of each file of each output. It writes nothing. */
  async compile(host: Host, options: CompileOptions, { signal }: Cancellation = {}): Promise<Compilation> {
    const { compile } = await import("./compile.js");
    return this.ended(await compile(host, { ...options, pause: pauseFor(signal) }, this.memory));
  }

  /** For questions of syntax alone. A file that the last run has parsed is not parsed again. */
  sourcesOn(host: Host): SourceSet {
    return new SourceSet(host, [], this.memory.parsed);
  }

  /** The next run parses and merges all sources afresh. */
  forgetSources(): void {
    this.memory.parsed = new ParseMemory();
  }

  private ended<Result extends CompiledApi>(result: Result): Result {
    this.memory.endRun(!hasErrors(result.diagnostics), result.models);
    return result;
  }
}
