// Writes to standard output and standard error, and notices when not all of the text arrives.
import { fstatSync, writeFileSync } from "node:fs";
import { DiagnosticError } from "../../core/diagnostic.js";
import { systemReason } from "../../host/files.js";

export type StandardStream = typeof process.stdout | typeof process.stderr;

/** A reader such as `head` closes the pipe once it has all that it wants. Nothing is lost, so that is no failure. */
export const isClosedPipe = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === "EPIPE";

/** Throws `write-failed` unless all of the text was written, or its reader has gone. */
export async function write(stream: StandardStream, text: string): Promise<void> {
  if (text === "") return;
  try {
    // To a file, Node's stream makes one system call and ignores how much of the text it took.
    if (fstatSync(stream.fd).isFile()) writeFileSync(stream.fd, text);
    else await new Promise<void>((done, fail) => stream.write(text, (error) => (error ? fail(error) : done())));
  } catch (error) {
    if (isClosedPipe(error)) return;
    throw new DiagnosticError("write-failed", {
      message: `Cannot write to standard ${stream.fd === 1 ? "output" : "error"}: ${systemReason(error)}.`,
      fix: "The output is incomplete. Check the free space where it goes.",
    });
  }
}
