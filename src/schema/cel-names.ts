// The name by which a CEL rule refers to a field.

// The other reserved words parse after a dot, and the server takes them as they are.
const KEYWORDS = new Set(["true", "false", "null", "in"]);
const ESCAPES: Readonly<Record<string, string>> = { __: "underscores", ".": "dot", "-": "dash", "/": "slash" };

/** Returns undefined for a name that no rule can reach. */
export function celFieldName(name: string): string | undefined {
  if (!/^[a-zA-Z_./-][\w./-]*$/.test(name)) return undefined;
  return KEYWORDS.has(name) ? `__${name}__` : name.replace(/__|[./-]/g, (text) => `__${ESCAPES[text] ?? ""}__`);
}

/** The reserved words of CEL, as the alternatives of a regular expression. */
export const RESERVED =
  "true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while";
const RESERVED_WORD = new RegExp(`^(${RESERVED})$`);

/** The server's own name for a field. Returns undefined for one that no rule can reach. */
export function escapeName(name: string): string | undefined {
  return RESERVED_WORD.test(name) ? `__${name}__` : celFieldName(name);
}
