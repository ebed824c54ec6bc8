/**
 * Cuts a description to `limit` bytes of UTF-8 as controller-gen does: after the last whole sentence, or else
 * at a space and with "..." added. Unlike there, a character is never split.
 */
export function shortenDescription(description: string, limit: number): string {
  const { read } = new TextEncoder().encodeInto(description, new Uint8Array(Math.min(limit, description.length * 3)));
  if (read === description.length) return description;
  if (limit === 0) return "";
  const start = description.slice(0, read);
  // The full stops are listed, because \p{Sentence_Terminal} changes with Node's version of Unicode.
  const sentences = /^.+[.!?\u0589\u061f\u06d4\u0964\u0965\u203c\u3002\uff01\uff0e\uff1f\uff61]/su.exec(start)?.[0];
  return sentences ?? `${/^.+(?=\s)/su.exec(start)?.[0] ?? start}...`;
}
