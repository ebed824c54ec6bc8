import { type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import type { Location } from "../../core/location.js";
import { compareText, type WorkOrder } from "../../core/order.js";
import { dirname, resolve } from "../../core/portable-path.js";
import type { Allowance, Extent } from "../acceptance/allowance.js";
import type { ApiKind } from "../model/api.js";
import { reportBuildsInUse } from "./builds-in-use.js";
import { isCallNode } from "./comments/call-notes.js";
import { extentAt } from "./comments/declaration-extents.js";
import { typeAllowances } from "./comments/find-allowances.js";
import { findLostMarkers } from "./comments/lost-markers.js";
import { type Outline, outlineAt } from "./comments/outline.js";
import { isTypeDeclaration, ts } from "./compiler.js";
import { Expander } from "./expand/expander.js";
import { reportUntraced } from "./expand/untraced.js";
import { reportForeignAmbients } from "./kinds/ambient-use.js";
import { discoverKinds, reportNearKind } from "./kinds/discover.js";
import { readKind } from "./kinds/read-kind.js";
import { reportUnreadAugmentations } from "./kinds/unread-augmentations.js";
import { inferredShape, loadReader, ReaderNeeded } from "./libraries/inferred.js";
import type { ParseMemory } from "./memory.js";
import { type ParseRun, startRun } from "./run.js";
import { askingOnce } from "./sources/asking-once.js";
import { findSources } from "./sources/find-sources.js";
import { isPackageFile } from "./sources/source-set.js";

export interface ParsedApi {
  /** In the order in which they were resolved. */
  readonly kinds: readonly ApiKind[];
  readonly diagnostics: readonly Diagnostic[];
  readonly allowances: readonly Allowance[];
  /** The declaration that contains a location. Returns undefined in a package, which the user cannot edit. */
  readonly extentAt: (place: Location) => Extent | undefined;
  /** What is written around an offset in the file at an absolute path. */
  readonly outlineAt: (path: string, offset: number) => Outline;
  /** The user's files that can affect the kind at this location, with paths as diagnostics show them. */
  readonly filesOf: (kind: Location) => ReadonlySet<string>;
  /** The absolute path of each file that was read, sorted. */
  readonly sources: readonly string[];
  /** The absolute paths that were tried in resolving imports, whether or not they exist. */
  readonly lookups: ReadonlySet<string>;
}

/** After a syntax error, the parser's guess at the rest of that file is not worth reporting on. */
function withoutFollowOnErrors(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const broken = new Set(diagnostics.filter(({ code }) => code === "syntax-error").map(({ file }) => file));
  return diagnostics.filter(({ code, file }) => code === "syntax-error" || !broken.has(file));
}

function diagnosticFor(error: unknown): Diagnostic {
  if (error instanceof DiagnosticError) return error.diagnostic;
  // The checker recurses with no limit of its own.
  if (error instanceof RangeError)
    return diagnostic("limit-exceeded", { message: "A type nests too deeply for the compiler." });
  throw error;
}

function filesOf({ ambient, sources }: ParseRun, kind: Location): Set<string> {
  const { cwd } = sources.host;
  const path = resolve(cwd, kind.file);
  const files = ambient.importedBy([path, ...ambient.filesIn(dirname(path))], (each) => !isPackageFile(each));
  return new Set([...files].map(({ fileName }) => shownPath(cwd, fileName)));
}

function parseOnce(disk: Host, paths: readonly string[], order: WorkOrder, memory: ParseMemory): ParsedApi {
  const host = askingOnce(disk);
  const diagnostics: Diagnostic[] = [];
  const inputs = order(findSources(host, paths, diagnostics));
  const run = startRun(host, inputs, memory, diagnostics, inferredShape);
  const guarded = <Result>(at: Partial<Diagnostic>, work: () => Result | undefined): Result[] => {
    try {
      const result = work();
      return result === undefined ? [] : [result];
    } catch (error) {
      const failure = diagnosticFor(error);
      diagnostics.push(failure.file === undefined ? { ...failure, ...at } : failure);
      return [];
    }
  };

  const files = inputs.flatMap((path) => run.sources.read(path) ?? []);
  const expander = new Expander(run);
  const [{ kinds: found, others } = { kinds: [], others: [] }] = guarded({}, () => discoverKinds(run, files));
  const kinds = order(found).flatMap((declarations) =>
    guarded(run.sources.locate(declarations[0]), () => readKind(run, expander, declarations)),
  );
  for (const declarations of others)
    guarded(run.sources.locate(declarations[0]), () => reportNearKind(run, declarations));
  guarded({}, () => reportUntraced(run, expander.untraced));
  guarded({}, () => reportBuildsInUse(run, found.flat()));
  guarded({}, () => reportUnreadAugmentations(run, found.flat()));
  // Only now is it known whether the checker has started, and which files it has read.
  for (const declarations of found) guarded({}, () => reportForeignAmbients(run, declarations));
  for (const file of files) {
    guarded({}, () => {
      if (run.folders.isSkipped(file)) return;
      diagnostics.push(...findLostMarkers(run, file));
    });
  }
  // Of a file that is only imported, and of the types written in code, only what a kind uses is checked.
  const inputFiles = new Set(files);
  const used = run.notes.usedDeclarations();
  const imported = used.filter((each) => isTypeDeclaration(each) && !inputFiles.has(each.getSourceFile()));
  const inCode = used
    .map(({ parent }) => parent)
    .filter((each) => ts.isTypeLiteralNode(each) && !ts.findAncestor(each, isTypeDeclaration));
  const withSchemas = used
    .filter((each) => isCallNode(each) || ts.isVariableDeclaration(each) || ts.isObjectLiteralExpression(each.parent))
    .flatMap((each) => ts.findAncestor(each, ({ parent }) => ts.isSourceFile(parent) || ts.isModuleBlock(parent)) ?? [])
    .filter((each) => ts.isVariableStatement(each) || ts.isFunctionDeclaration(each));
  for (const root of new Set([...imported, ...inCode, ...withSchemas]))
    if (!isPackageFile(root.getSourceFile().fileName)) diagnostics.push(...findLostMarkers(run, root));
  const own = new Set([...files, ...used.map((each) => each.getSourceFile())]);
  return {
    kinds,
    allowances: [...own]
      .filter((file) => file.text.includes("@allow") && !(inputFiles.has(file) && run.folders.isSkipped(file)))
      .flatMap((file) => typeAllowances(file, run.sources, run.comments)),
    extentAt: (place) => extentAt(place, run.sources),
    outlineAt: (path, offset) => outlineAt(run, path, offset),
    filesOf: (kind) => filesOf(run, kind),
    diagnostics: withoutFollowOnErrors(diagnostics),
    sources: run.sources.paths().sort(compareText),
    lookups: run.modules.lookups,
  };
}

/** `order` decides in which order files reach the compiler, and in which kinds are resolved. */
export async function parseApi(
  disk: Host,
  paths: readonly string[],
  order: WorkOrder,
  memory: ParseMemory,
): Promise<ParsedApi> {
  try {
    return parseOnce(disk, paths, order, memory);
  } catch (error) {
    if (!(error instanceof ReaderNeeded)) throw error;
    await loadReader();
    return parseOnce(disk, paths, order, memory);
  }
}
