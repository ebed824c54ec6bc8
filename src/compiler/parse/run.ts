import { collectInto, type Diagnostic, type DiagnosticReporter } from "../../core/diagnostic.js";
import type { Host } from "../../core/host.js";
import { CommentFinder } from "./comments/attachment.js";
import { Constants } from "./comments/constants.js";
import { FolderMarkers } from "./comments/folder-markers.js";
import { NotesReader } from "./comments/notes-reader.js";
import { UseLog } from "./comments/use-log.js";
import { Ancestry } from "./kinds/ancestry.js";
import type { ParseMemory } from "./memory.js";
import type { TypeShape, WrittenRef } from "./shapes/shape.js";
import { ShapeReader } from "./shapes/shape-reader.js";
import { AmbientDeclarations } from "./sources/ambient.js";
import type { ModuleResolver } from "./sources/module-resolver.js";
import { Program } from "./sources/program.js";
import { Scope } from "./sources/scope.js";
import { SourceSet } from "./sources/source-set.js";

/** The state of one reading of the sources. Two runs share only their `memory`. */
export interface ParseRun {
  readonly report: DiagnosticReporter;
  readonly memory: ParseMemory;
  readonly uses: UseLog;
  readonly sources: SourceSet;
  readonly modules: ModuleResolver;
  readonly ambient: AmbientDeclarations;
  readonly program: Program;
  readonly scope: Scope;
  readonly shapes: ShapeReader;
  readonly ancestry: Ancestry;
  readonly constants: Constants;
  readonly comments: CommentFinder;
  readonly notes: NotesReader;
  readonly folders: FolderMarkers;
}

export function startRun(
  host: Host,
  inputs: readonly string[],
  memory: ParseMemory,
  diagnostics: Diagnostic[],
  /** Reads the types that are inferred from a schema library's values. */
  inferredShape?: (run: ParseRun, ref: WrittenRef) => TypeShape | undefined,
): ParseRun {
  const report = collectInto(diagnostics);
  const modules = memory.begin(host);
  const sources = new SourceSet(host, diagnostics, memory);
  const ambient = new AmbientDeclarations(inputs, sources, modules);
  memory.checkSurroundings(...ambient.surroundings());
  const uses = new UseLog(diagnostics);
  const program = new Program(ambient, sources, modules);
  const scope = new Scope(sources, modules, ambient, program);
  const constants = new Constants({ scope, program });
  const shapes = new ShapeReader(program, scope, (ref) => inferredShape?.(run, ref));
  const ancestry = new Ancestry(shapes);
  const comments = new CommentFinder(sources, constants);
  const run: ParseRun = {
    report,
    memory,
    uses,
    sources,
    modules,
    ambient,
    program,
    scope,
    shapes,
    ancestry,
    constants,
    comments,
    notes: new NotesReader(sources, scope, comments, ancestry, memory, uses, diagnostics),
    folders: new FolderMarkers(sources, comments, memory, diagnostics),
  };
  return run;
}
