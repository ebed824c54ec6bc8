import { celFieldName } from "../../../schema/cel-names.js";

const RESERVED =
  "true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while";
const RESERVED_WORD = new RegExp(`^(${RESERVED})$`);
const ESCAPED_WORD = new RegExp(`^__(${RESERVED})__$`);
const ESCAPES: Readonly<Record<string, string>> = { underscores: "__", dot: ".", dash: "-", slash: "/" };

/** The server's own name for a field. Gives nothing for one that no rule can reach. */
export function escapeName(name: string): string | undefined {
  return RESERVED_WORD.test(name) ? `__${name}__` : celFieldName(name);
}

export function unescapeName(written: string): string {
  return (
    ESCAPED_WORD.exec(written)?.[1] ??
    written.replace(/__(underscores|dot|dash|slash)__/g, (_, word: string) => ESCAPES[word] ?? word)
  );
}

/** The field that `self.written` stands for. A reserved word may be written with its underscores or without. */
export function fieldNamed(written: string): string | undefined {
  const name = unescapeName(written);
  return written === escapeName(name) || written === celFieldName(name) ? name : undefined;
}
