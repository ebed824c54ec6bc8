/** Escapes control characters, so that a user's text cannot move the cursor or start a new line. */
export function printable(text: string): string {
  return text.replace(/(?!\t)\p{Cc}/gu, (char) =>
    char === "\n" ? "\\n" : `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}
