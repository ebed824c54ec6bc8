// Records the side effects of expanding a type, so that a later run can reuse the result without expanding it again.
import type { Diagnostic } from "../../../core/diagnostic.js";
import type { TS } from "../compiler.js";

export interface Uses {
  /** The declarations whose comments were applied. */
  readonly declarations: TS.Node[];
  /** The fields that asked whether their folder makes them optional. No import leads to the files that say so. */
  readonly folderFields: TS.Node[];
  readonly parts: Set<Uses>;
  /** False if a diagnostic was reported, since reusing the result would not report it again. */
  isRepeatable: boolean;
}

const noUses = (): Uses => ({ declarations: [], folderFields: [], parts: new Set(), isRepeatable: true });

export function nodesIn(whole: Uses, list: "declarations" | "folderFields"): TS.Node[] {
  const all = new Set([whole]);
  for (const { parts } of all) for (const part of parts) all.add(part);
  return [...all].flatMap((uses) => uses[list]);
}

export class UseLog {
  private current = noUses();

  constructor(private readonly diagnostics: readonly Diagnostic[]) {}

  add(declaration: TS.Node): void {
    this.current.declarations.push(declaration);
  }

  addFolderField(field: TS.Node): void {
    this.current.folderFields.push(field);
  }

  /** Adds the uses of a shared part that was expanded earlier. */
  include(part: Uses): void {
    this.current.parts.add(part);
    this.current.isRepeatable &&= part.isRepeatable;
  }

  markUnrepeatable(): void {
    this.current.isRepeatable = false;
  }

  track<Result>(work: () => Result): [Result, Uses] {
    const [outer, uses, reported] = [this.current, noUses(), this.diagnostics.length];
    this.current = uses;
    try {
      return [work(), uses];
    } finally {
      uses.isRepeatable &&= this.diagnostics.length === reported;
      this.current = outer;
      this.include(uses);
    }
  }
}
