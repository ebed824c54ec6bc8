// A global declaration or a module augmentation takes effect as soon as any file imports it. A kind may use only those
// that its own imports reach, or its schema would depend on which other kinds are generated with it.
import { folderOf } from "../comments/folder-markers.js";
import { nameOf, type TS, ts } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { ambientStatements, isAmbient } from "../sources/ambient.js";
import { sourcesIn } from "../sources/find-sources.js";
import { isLibraryNode } from "../sources/program.js";
import { declarationsNamedBy, reach, typedChildrenOf } from "../sources/reach.js";
import { referencedName } from "../sources/scope.js";
import type { Declarations } from "./discover.js";

/** The specifier in `typeof import("...")`. */
function wholeModuleOf(node: TS.Node): TS.Node | undefined {
  const isWhole = ts.isImportTypeNode(node) && !node.qualifier;
  return isWhole && ts.isLiteralTypeNode(node.argument) ? node.argument.literal : undefined;
}

/** The declarations of each name that the kind's types use. */
function namesUsedBy(run: ParseRun, kind: Declarations): (readonly TS.Node[])[] {
  const used: (readonly TS.Node[])[] = [kind];
  reach(kind, (node) => {
    const named = declarationsNamedBy(run, node);
    const name = named.length === 0 && (referencedName(node) ?? wholeModuleOf(node));
    // The scope knows the user's globals, and only the checker knows those of packages.
    const declarations = name ? run.program.declarationsOf(name) : named;
    const isStandard = declarations.some(isLibraryNode);
    if (!isStandard) used.push(declarations);
    return [...typedChildrenOf(node), ...(isStandard ? [] : declarations)];
  });
  return used;
}

export function reportForeignAmbients(run: ParseRun, kind: Declarations): void {
  const { ambient, sources } = run;
  // An ambient name always starts the checker.
  if (!run.program.hasStarted) return;
  const candidates = run.program.files().filter((file) => ambientStatements(file).length > 0);
  if (candidates.length === 0) return;
  // A later run with cached kinds might not start the checker, and would then skip this check.
  run.memory.forgetResults();
  const folder = folderOf(kind[0]);
  const own = ambient.importedBy([kind[0].getSourceFile().fileName, ...ambient.filesIn(folder)]);
  if (candidates.every((file) => own.has(file))) return;

  // A name that is declared in only one file cannot change its meaning, so it is enough that the file is always loaded.
  const dependable = ambient.importedBy(sourcesIn(sources.host, folder));
  for (const path of ambient.inputs) dependable.add(sources.peek(path) as TS.SourceFile);
  for (const declarations of namesUsedBy(run, kind)) {
    const files = new Set(declarations.map((each) => each.getSourceFile()));
    const isForeign = (file: TS.SourceFile): boolean => !own.has(file) && (files.size > 1 || !dependable.has(file));
    for (const declaration of declarations.filter((each) => isAmbient(each) && isForeign(each.getSourceFile()))) {
      const cause = sources.locate(declaration);
      run.report("unsupported-type", {
        message: `${nameOf(kind[0])} uses ${nameOf(declaration)}, which has a declaration in ${cause.file} that only other files bring in.`,
        at: sources.locate(kind[0]),
        related: [{ ...cause, message: "that declaration" }],
        fix: "Import that file beside the kind, so that its schema does not depend on what else is generated.",
      });
    }
  }
}
