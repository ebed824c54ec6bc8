// Reports a workspace package whose types a kind reads from build output, which may differ from the package's sources.
import { shownPath } from "../../core/file-path.js";
import { isWithin } from "../../core/portable-path.js";
import { findMarker } from "../markers/marker.js";
import { type TS, ts } from "./compiler.js";
import type { ParseRun } from "./run.js";
import { isFieldNode } from "./shapes/fields.js";
import type { BuildImport } from "./sources/module-resolver.js";
import { childrenOf, declarationsNamedBy, reach, typedChildrenOf } from "./sources/reach.js";
import { isPackageFile } from "./sources/source-set.js";

const fileOf = (node: TS.Node): string => node.getSourceFile().fileName;

function specifierIn(file: TS.SourceFile, specifier: string): TS.Node | undefined {
  return [...reach([file], childrenOf)].find((node) => ts.isStringLiteralLike(node) && node.text === specifier);
}

/** The syntax nodes that the kinds are built from, each with the files that declare what it refers to. */
function namesInKinds(run: ParseRun, kinds: readonly TS.Node[]): Map<TS.Node, string[]> {
  const names = new Map<TS.Node, string[]>();
  reach(kinds, (node) => {
    const isIgnored = isFieldNode(node) && findMarker(run.notes.peek(node).notes.markers, "ignore");
    if (isIgnored || !run.sources.has(node) || isPackageFile(fileOf(node))) return [];
    const declarations = declarationsNamedBy(run, node);
    names.set(node, declarations.map(fileOf));
    return [...declarations, ...typedChildrenOf(node)];
  });
  return names;
}

export function reportBuildsInUse(run: ParseRun, kinds: readonly TS.Node[]): void {
  const { sources, modules } = run;
  if (modules.buildImports.size === 0) return;
  const names = [...namesInKinds(run, kinds)];
  // `names` misses a kind that the package declares and a constant that a tag names, so those are added.
  const inUse = [...[...kinds, ...run.constants.declarations].map(fileOf), ...names.flatMap(([, files]) => files)];
  const report = ({ importer, specifier, declarations, packageFolder }: BuildImport): void => {
    const uses = names.filter(([, files]) => files.some((file) => isWithin(packageFolder, file))).map(([node]) => node);
    const file = sources.peek(importer);
    const literal = file && specifierIn(file, specifier);
    if (!literal || !inUse.some((each) => isWithin(packageFolder, each))) return;
    const [built, folder] = [declarations, packageFolder].map((path) => shownPath(sources.host.cwd, path));
    run.report("sources-not-found", {
      message: `"${specifier}" leads to ${built}, and the source that it is built from was not found. A build may be stale, and may have lost markers.`,
      fix: `Set rootDir and outDir in ${folder}/tsconfig.json as the build uses them, or map "${specifier}" to its source with paths in your own tsconfig.json.`,
      at: sources.locate(literal),
      related: uses
        .filter((node) => node.getSourceFile() === file)
        .sort((a, b) => a.pos - b.pos)
        .map((node) => ({ ...sources.locate(node), message: "used here" })),
    });
  };
  for (const each of modules.buildImports.values()) report(each);
}
