// Finds every comment of a file, at any position.
import { type TS, ts } from "../compiler.js";
import type { SourceSet } from "../sources/source-set.js";
import type { SourceComment } from "./attachment.js";

const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;

/** The tokens within which `//` and `/*` start no comment, in order. */
function literalsOf(file: TS.SourceFile): TS.Node[] {
  const literals: TS.Node[] = [];
  // A queue, because code can nest deeper than the stack allows.
  const queue: TS.Node[] = [file];
  for (const node of queue) {
    if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node) || ts.isJsxText(node)) literals.push(node);
    ts.forEachChild(node, (child) => void queue.push(child));
  }
  return literals.sort((a, b) => a.pos - b.pos);
}

export function commentsIn(file: TS.SourceFile, sources: SourceSet): SourceComment[] {
  const literals = literalsOf(file);
  return [0, ...literals.map(({ end }) => end)].flatMap((start, index) => {
    const code = file.text.slice(start, literals[index]?.getStart(file));
    return [...code.matchAll(COMMENT)].map(({ 0: text, index: offset }) => {
      const [pos, end] = [start + offset, start + offset + text.length];
      return { text, pos, end, at: sources.locateRange(file, pos, end) };
    });
  });
}
