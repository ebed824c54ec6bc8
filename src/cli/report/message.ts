import type { Diagnostic } from "../../core/diagnostic.js";

/** The message without a last sentence that the fix starts with, such as "Did you mean out?", so that it shows once. */
export function messageBeforeFix({ message, fix }: Diagnostic): string {
  const starts = Array.from(message.matchAll(/(?<=[.?!]) /g), ({ index }) => index);
  return message.slice(
    0,
    starts.find((index) => fix.startsWith(message.slice(index + 1))),
  );
}
