// client-node's index leads to a thousand files. The program gets only the models that the user's files name.
import { stem } from "../../../core/portable-path.js";
import { type TS, ts } from "../compiler.js";
import type { AmbientDeclarations } from "../sources/ambient.js";
import { isClientNodeFile } from "./packages.js";

// The files that re-export the models, between the index and them.
const INDEXES = new Set(["api", "index", "all", "models", "types"]);

function wordsIn(files: Iterable<TS.SourceFile>): Set<string> {
  const words = new Set<string>();
  for (const { text } of files) for (const [word] of text.matchAll(/\w+/g)) words.add(word.toLowerCase());
  return words;
}

export function neededImports(
  roots: readonly string[],
  ambient: AmbientDeclarations,
): (literal: TS.StringLiteralLike) => boolean {
  let words: Set<string> | undefined;
  return (literal) => {
    if (!ts.isExportDeclaration(literal.parent) || !isClientNodeFile(literal.getSourceFile().fileName)) return true;
    const name = stem(literal.text).toLowerCase();
    words ??= wordsIn(ambient.importedBy(roots));
    return INDEXES.has(name) || (/\d/.test(name) && words.has(name));
  };
}
