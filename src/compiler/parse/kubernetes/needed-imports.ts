// client-node's index leads to a thousand files. The program gets only the models that the user's files name.
import { parse } from "node:path";
import { type TS, ts } from "../compiler.js";
import type { ModuleResolver } from "../sources/module-resolver.js";
import type { SourceSet } from "../sources/source-set.js";
import { isClientNodeFile } from "./packages.js";

// The files on the way from the index to the models.
const INDEXES = new Set(["api", "index", "all", "models", "types"]);

/** Every word, in lower case, in the inputs and in the files outside client-node that they lead to. */
function wordsIn(inputs: readonly string[], sources: SourceSet, modules: ModuleResolver): Set<string> {
  const words = new Set<string>();
  const paths = new Set(inputs);
  for (const path of paths) {
    const text = sources.peek(path)?.text ?? "";
    for (const [word] of text.matchAll(/\w+/g)) words.add(word.toLowerCase());
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      const imported = modules.resolve(fileName, path);
      if (imported !== undefined && !isClientNodeFile(imported)) paths.add(imported);
    }
  }
  return words;
}

export function neededImports(
  inputs: readonly string[],
  sources: SourceSet,
  modules: ModuleResolver,
): (literal: TS.StringLiteralLike) => boolean {
  let words: Set<string> | undefined;
  return (literal) => {
    if (!ts.isExportDeclaration(literal.parent) || !isClientNodeFile(literal.getSourceFile().fileName)) return true;
    const name = parse(literal.text).name.toLowerCase();
    words ??= wordsIn(inputs, sources, modules);
    return INDEXES.has(name) || (/\d/.test(name) && words.has(name));
  };
}
