// Escapes users' text for GitHub's Markdown, so that it shows as written and stays within its line or table cell.

/** An underscore within a word, and a dash or a number within a line, mean nothing and are left alone. */
export function markdownText(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029]+/gu, " ")
    .trim()
    .replace(/[\\`*[\]<>~&#$]|(?<![\p{L}\d])_|_(?![\p{L}\d])|^[-+=:]/gu, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2");
}

/** Uses `<code>` where backticks cannot hold the text, and for `\|`, which renderers read differently in a table. */
export function markdownCode(text: string): string {
  const needsEscapes = /[`\p{Cc}\u2028\u2029]|\\\|/u.test(text) || text.trim() === "";
  return needsEscapes ? `<code>${markdownText(text)}</code>` : `\`${text}\``;
}

/** The cells are Markdown already. */
export function markdownTable(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}

/** A list as one block, or no block if it is empty. The lines are Markdown already. */
export function markdownList(lines: readonly string[]): string[] {
  return lines.length > 0 ? [lines.map((line) => `- ${line}`).join("\n")] : [];
}
