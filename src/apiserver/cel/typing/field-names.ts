// Upstream: apiserver/pkg/cel/escaping.go Unescape
import { celFieldName, escapeName, RESERVED } from "../../../schema/cel-names.js";

const ESCAPED_WORD = new RegExp(`^__(${RESERVED})__$`);
const ESCAPES: Readonly<Record<string, string>> = { underscores: "__", dot: ".", dash: "-", slash: "/" };

export function unescapeName(written: string): string {
  return (
    ESCAPED_WORD.exec(written)?.[1] ??
    written.replace(/__(underscores|dot|dash|slash)__/g, (_, word: string) => ESCAPES[word] ?? word)
  );
}

export function isReserved(name: string): boolean {
  return ESCAPED_WORD.test(`__${name}__`);
}

/** The field that `self.written` stands for. A reserved word may be written with its underscores or without. */
export function fieldNamed(written: string): string | undefined {
  const name = unescapeName(written);
  return written === escapeName(name) || written === celFieldName(name) ? name : undefined;
}
