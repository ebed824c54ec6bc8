// The edit that puts an `@allow` on a declaration, or beside a marker, and leaves its description as it is.
import { isDocBlock } from "../../../compiler/markers/comments.js";
import type { SourceComment } from "../../../compiler/parse/comments/outline.js";
import { writtenMarkers } from "../cursor/written-markers.js";
import type { Span } from "../workspace/source-text.js";

export interface Edit extends Span {
  readonly text: string;
}

const insert = (offset: number, text: string): Edit => ({ start: offset, end: offset, text });

/** The space before an offset, if nothing else is before it on its line. */
function indentAt(source: string, offset: number): string | undefined {
  return /^[ \t]*$/.exec(source.slice(source.slice(0, offset).lastIndexOf("\n") + 1, offset))?.[0];
}

/** The lines after a tag belong to it, so it goes last, unless the block is one line with other tags in it. */
function inBlock(source: string, block: SourceComment, tag: string): Edit | undefined {
  const { text, pos, end } = block;
  const indent = indentAt(source, pos);
  const contentEnd = pos + text.search(/\s*\*+\/$/);
  if (text.includes("\n")) {
    const margin = /\n([ \t]*)\*/.exec(text)?.[1] ?? `${indent ?? ""} `;
    return { start: contentEnd, end, text: `\n${margin}* ${tag}\n${margin}*/` };
  }
  const markers = writtenMarkers([block]);
  const content = source.slice(pos + "/**".length, contentEnd).trim();
  const isOneThing = markers.every(({ start }) => source.startsWith(content, start));
  if (indent !== undefined && isOneThing && isDocBlock(text) && /^[ \t]*\n/.test(source.slice(end)))
    return { start: pos, end, text: ["/**", `* ${content}`, `* ${tag}`, "*/"].join(`\n${indent} `) };
  const first = markers.find(({ names, sign }) => names.length > 0 || sign === "+");
  if (first?.sign === "+") return undefined;
  return first ? insert(first.start, `${tag} `) : insert(contentEnd, ` ${tag}`);
}

/** `start` is where the declaration starts, and `comments` are its own. */
export function allowOnDeclaration(
  source: string,
  start: number,
  comments: readonly SourceComment[],
  code: string,
): Edit {
  const tag = `@allow ${code}`;
  const block = comments.findLast(({ text }) => isDocBlock(text));
  const indent = indentAt(source, start);
  const comment = comments.length > 0 && indent !== undefined ? `// ${tag}` : `/** ${tag} */`;
  return (
    (block && inBlock(source, block, tag)) ?? insert(start, `${comment}${indent === undefined ? " " : `\n${indent}`}`)
  );
}

/** For an RBAC or webhook marker, which starts in `comment`. */
export function allowBesideMarker(source: string, comment: SourceComment, code: string): Edit | undefined {
  const tag = `@allow ${code}`;
  if (!comment.text.startsWith("//")) return inBlock(source, comment, tag);
  const indent = indentAt(source, comment.pos);
  return indent === undefined ? undefined : insert(comment.pos, `// ${tag}\n${indent}`);
}
