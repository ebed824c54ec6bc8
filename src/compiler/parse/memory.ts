// What one reading of the sources leaves for the next. Nothing is trusted for its age or because no change was reported:
// each run reads every known file again, and asks again all that its imports were resolved by.
import { attempt } from "../../core/diagnostic.js";
import type { Host } from "../../core/host.js";
import { remembered } from "../../core/memoize.js";
import { parseSource, syntaxErrorsOf, type TS } from "./compiler.js";
import { ModuleResolver } from "./sources/module-resolver.js";
import { RecordingHost } from "./sources/recording-host.js";

/** Names one sort of result, and has its type. */
export type Slot<Value> = string & { readonly holds?: Value };

export class ParseMemory {
  private readonly syntax = new Map<string, TS.SourceFile>();
  /** The files that could not be read or parsed. */
  private readonly failed = new Set<string>();
  /** By file, what follows from that file, from those that its imports lead to, and from the ambient declarations. */
  private readonly results = new Map<string, Map<string, WeakMap<TS.Node, unknown>>>();
  private resolution?: { readonly host: RecordingHost; readonly modules: ModuleResolver };
  private outdated = new Set<string>();
  private surroundings = "";

  /** Drops what is outdated, and gives the resolver for this run. */
  begin(host: Host): ModuleResolver {
    // Whether a package's build is in use is known only from a whole run.
    if (!this.resolution?.host.moveTo(host) || this.resolution.modules.buildImports.size > 0) {
      const recording = new RecordingHost(host);
      this.resolution = { host: recording, modules: new ModuleResolver(recording) };
      this.forgetResults();
    }
    const { modules } = this.resolution;
    this.outdated = new Set(this.failed);
    this.failed.clear();
    for (const [path, file] of this.syntax) {
      if (attempt([], () => host.readText(path)) !== file.text) this.syntax.delete(path);
      // A syntax error is reported by whoever reaches the file, so that must be done again.
      if (!this.syntax.has(path) || syntaxErrorsOf(file).length > 0) this.outdated.add(path);
    }
    for (const path of this.outdated) {
      this.results.delete(path);
      for (const importer of modules.importersOf(path)) this.outdated.add(importer);
    }
    return modules;
  }

  /** An ambient declaration holds in files that do not import it, and any package may have some. */
  checkSurroundings(ambientFiles: readonly string[], packageFiles: readonly string[]): void {
    const surroundings = [...ambientFiles, ...packageFiles].sort().join("\0");
    const isChanged = [...ambientFiles, ...packageFiles].some((path) => this.outdated.has(path));
    if (isChanged || surroundings !== this.surroundings) this.forgetResults();
    this.surroundings = surroundings;
  }

  forgetResults(): void {
    this.results.clear();
  }

  sourceFile(host: Host, path: string): TS.SourceFile {
    this.failed.add(path);
    const text = host.readText(path);
    const file = remembered(this.syntax, path, () => parseSource(path, text));
    this.failed.delete(path);
    // A run that has been overtaken may still ask, for its own text.
    return file.text === text ? file : parseSource(path, text);
  }

  /** The results of one sort for the nodes of this node's file. */
  resultsBeside<Value>(slot: Slot<Value>, node: TS.Node): WeakMap<TS.Node, Value> {
    const slots = remembered(
      this.results,
      node.getSourceFile().fileName,
      () => new Map<string, WeakMap<TS.Node, unknown>>(),
    );
    return remembered(slots, slot, () => new WeakMap()) as WeakMap<TS.Node, Value>;
  }

  remember<Value>(slot: Slot<Value>, node: TS.Node, compute: () => Value): Value {
    return remembered(this.resultsBeside(slot, node), node, compute);
  }
}
