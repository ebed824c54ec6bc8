// tsc reads each file that tsconfig.json includes, and crdgen only those that imports lead to. So
// `declare module "./spec.js" { interface Spec { extra: string } }` may add a field that the CRD would lack.
import { attempt } from "../../../core/diagnostic.js";
import { compareText } from "../../../core/order.js";
import { nameOf, type TS, ts } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { isAmbient } from "../sources/ambient.js";
import { findSources } from "../sources/find-sources.js";
import { isAmbientBlock } from "../sources/name-table.js";

const MAY_AUGMENT = /\bdeclare\s+(?:module\s*["']|global\b)/;

const isMergeable = (node: TS.Node): boolean =>
  ts.isInterfaceDeclaration(node) || ts.isEnumDeclaration(node) || ts.isClassDeclaration(node);

function reportBlock(run: ParseRun, block: TS.ModuleDeclaration, used: readonly TS.Node[]): void {
  const { sources, modules, ambient } = run;
  const { name, body } = block;
  const module = ts.isStringLiteral(name) ? modules.resolve(name.text, block.getSourceFile().fileName) : undefined;
  const isTarget = (node: TS.Node): boolean =>
    module === undefined ? isAmbient(node) : ambient.importedBy([module]).has(node.getSourceFile());
  for (const addition of body && ts.isModuleBlock(body) ? body.statements.filter(isMergeable) : []) {
    const target = used.find((each) => nameOf(each) === nameOf(addition) && isTarget(each));
    if (!target) continue;
    const cause = sources.locate(addition);
    run.report("unread-augmentation", {
      message: `${cause.file} adds to ${nameOf(target)}, but no import leads there, so the CRD would lack what it adds.`,
      at: sources.locate(target),
      related: [{ ...cause, message: "the addition" }],
    });
  }
}

export function reportUnreadAugmentations(run: ParseRun, kinds: readonly TS.Node[]): void {
  const { sources, modules, ambient } = run;
  const { host } = sources;
  const included = new Set(kinds.flatMap((kind) => modules.includedWith(kind.getSourceFile().fileName)));
  const read = new Set(sources.paths());
  const mayAugment = (path: string): boolean => MAY_AUGMENT.test(attempt([], () => host.readText(path)) ?? "");
  const paths = findSources(host, [...included].sort(compareText), []).filter((path) => !read.has(path));
  const candidates = paths.filter(mayAugment).flatMap((path) => sources.peek(path) ?? []);
  if (candidates.length === 0) return;
  const imported = ambient.importedBy(ambient.roots());
  const used = run.notes.usedDeclarations().filter(isMergeable);
  for (const file of candidates.filter((each) => !imported.has(each)))
    for (const block of file.statements.filter(ts.isModuleDeclaration).filter(isAmbientBlock))
      reportBlock(run, block, used);
}
