import { type TS, ts } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { statementsOf } from "./name-table.js";

/** With `declare module`, a schema would depend on which files are generated beside it. */
export function reportAugmentations(run: ParseRun, file: TS.SourceFile): void {
  for (const block of file.statements.filter(ts.isModuleDeclaration)) {
    if (!ts.isStringLiteral(block.name)) continue;
    const [module] = run.scope.moduleOf(block.name).declarations.filter(ts.isSourceFile);
    for (const addition of statementsOf(block).filter(ts.isInterfaceDeclaration)) {
      const name = addition.name.text;
      if (!module || !run.scope.exportOf(module, name).declarations.some((each) => run.notes.isUsed(each))) continue;
      run.report("unsupported-type", {
        message: `A kind uses ${name}, so it cannot be added to from another file.`,
        at: run.sources.locate(addition),
        fix: `Move these members into ${name}, or extend it.`,
      });
    }
  }
}
