// Users' text, made to fit in a message or a table cell.

/** At most `length` characters of the text, and then dots if it has more. */
export function excerpt(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}...` : text;
}

/** The lines, without their indentation, joined by spaces. */
export function onOneLine(text: string): string {
  const lines = text.trim().split("\n");
  return lines.map((line) => line.trim()).join(" ");
}
