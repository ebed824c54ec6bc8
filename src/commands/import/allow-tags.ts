// Writes the `@allow` tags that imported types need, where the CRDs themselves have what `generate` stops at.
import type { Diagnostic } from "../../core/diagnostic.js";
import { groupBy } from "../../core/order.js";
import type { SourceFile } from "./compile-sources.js";

/** The first line of the declaration that has this line in its comment or its text. Each declaration starts a line. */
function declarationStart(lines: readonly string[], index: number): number {
  const isComment = (line: string): boolean => /^\s*\/?\*/.test(line);
  const below = lines.findIndex((line, each) => each >= index && !isComment(line));
  return lines.findLastIndex((line, each) => each <= below && /^(?:export | {2}[^\s|*/\])}>])/.test(line));
}

/** Adds the tags to the comment above the line `start`, or gives it one. */
function addTags(lines: string[], start: number, tags: readonly string[]): void {
  const indent = /^ */.exec(lines[start] ?? "")?.[0] ?? "";
  const above = lines[start - 1]?.trim() ?? "";
  const starred = (text: string): string => `${indent} * ${text}`;
  if (above === "*/") return void lines.splice(start - 1, 0, ...tags.map(starred));
  const earlier = above.startsWith("/** ") ? [above.slice("/** ".length, -" */".length)] : [];
  const texts = [...earlier, ...tags];
  const block =
    texts.length === 1 ? [`${indent}/** ${texts[0]} */`] : [`${indent}/**`, ...texts.map(starred), `${indent} */`];
  lines.splice(start - earlier.length, earlier.length, ...block);
}

export function withAllowTags(files: readonly SourceFile[], errors: readonly Diagnostic[]): SourceFile[] {
  const byFile = groupBy(errors, ({ file = "" }) => file);
  return files.map(({ path, text }) => {
    const lines = text.split("\n");
    const placed = (byFile.get(path) ?? []).map(({ code, line = 1 }) => ({
      tag: `@allow ${code}`,
      start: declarationStart(lines, line - 1),
    }));
    // From the bottom up, so that the lines above keep their numbers.
    const lowestFirst = placed.sort((a, b) => b.start - a.start);
    for (const group of groupBy(lowestFirst, ({ start }) => String(start)).values())
      addTags(lines, group[0].start, [...new Set(group.map(({ tag }) => tag))].sort());
    return { path, text: lines.join("\n") };
  });
}
