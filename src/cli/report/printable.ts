/** Users' text on one line, with no control character left to move the cursor or to start a line of its own. */
export function printable(text: string): string {
  return text.replace(/(?!\t)\p{Cc}/gu, (char) =>
    char === "\n" ? "\\n" : `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}
