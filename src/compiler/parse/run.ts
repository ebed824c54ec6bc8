import { collectInto, type Diagnostic, type DiagnosticReporter } from "../../core/diagnostic.js";
import type { Host } from "../../core/host.js";
import { CommentFinder } from "./comments/attachment.js";
import { Constants } from "./comments/constants.js";
import { FolderMarkers } from "./comments/folder-markers.js";
import { NotesReader } from "./comments/notes-reader.js";
import { Ancestry } from "./kinds/ancestry.js";
import { ShapeReader } from "./shapes/shape-reader.js";
import { AmbientDeclarations } from "./sources/ambient.js";
import { ModuleResolver } from "./sources/module-resolver.js";
import { Program } from "./sources/program.js";
import { Scope } from "./sources/scope.js";
import { SourceSet } from "./sources/source-set.js";

/** All that one reading of the sources knows. Nothing is kept anywhere else, so two runs share nothing. */
export interface ParseRun {
  readonly report: DiagnosticReporter;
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

export function startRun(host: Host, inputs: readonly string[], diagnostics: Diagnostic[]): ParseRun {
  const report = collectInto(diagnostics);
  const sources = new SourceSet(host, diagnostics);
  const modules = new ModuleResolver(host);
  const ambient = new AmbientDeclarations(inputs, sources, modules);
  const program = new Program(ambient, sources, modules);
  const scope = new Scope(sources, modules, ambient, program);
  const constants = new Constants(scope, program);
  const shapes = new ShapeReader(program, scope);
  const ancestry = new Ancestry(shapes);
  const comments = new CommentFinder(sources, constants);
  return {
    report,
    sources,
    modules,
    ambient,
    program,
    scope,
    shapes,
    ancestry,
    constants,
    comments,
    notes: new NotesReader(sources, scope, comments, ancestry, diagnostics),
    folders: new FolderMarkers(sources, comments, diagnostics),
  };
}
