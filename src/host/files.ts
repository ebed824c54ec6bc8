import { readFileSync, realpathSync, statSync } from "node:fs";
import util from "node:util";
import { DiagnosticError } from "../core/diagnostic.js";
import { shownPath } from "../core/file-path.js";
import { LIMITS } from "../core/limits.js";
import { portablePath, resolve } from "../core/portable-path.js";

/** The cause of a failed system call, without Node's code and the absolute path. */
export function systemReason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  // Bun 1.3 and Deno 2.8 have no such table, but word an error as Node does: "ENOENT: the cause, open 'path'".
  const described = (util as Partial<typeof util>).getSystemErrorMap?.().get(errno)?.[1];
  return described ?? /^E[A-Z]+: ([^,]+),/.exec(message)?.[1] ?? message;
}

/** Runs a read of `file`, and turns its failure into a `DiagnosticError`. */
export function reading<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new DiagnosticError("unreadable-input", {
      message: `Cannot read ${file}: ${systemReason(error)}.`,
      at: { file },
    });
  }
}

/** The one name of a file or folder. On Windows that includes the case of its letters. */
export function realPathOf(path: string): string {
  return portablePath(realpathSync.native(path));
}

/** Links are resolved here and in every source's path, so that a file has one name. */
export function workingFolder(cwd = "."): string {
  return reading(cwd, () => realPathOf(cwd));
}

export function refuseOversize(file: string, bytes: number): void {
  const limit = /\.[cm]?tsx?$/.test(file) ? LIMITS.sourceBytes : LIMITS.fileBytes;
  if (bytes <= limit) return;
  const message = `${file} is larger than the limit of ${limit / 2 ** 20} MiB.`;
  throw new DiagnosticError("limit-exceeded", { message, at: { file }, fix: "Split it into several files." });
}

/** A file's text, without a byte order mark and with LF line endings. */
export function readText(cwd: string, path: string): string {
  const absolute = resolve(cwd, path);
  const file = shownPath(cwd, absolute);
  const { size } = reading(file, () => statSync(absolute));
  refuseOversize(file, size);
  const bytes = reading(file, () => readFileSync(absolute));
  return decodeText(file, bytes);
}

export async function readStandardInput(): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Uint8Array>) {
    refuseOversize("-", (bytes += chunk.length));
    chunks.push(chunk);
  }
  return decodeText("-", Buffer.concat(chunks));
}

/** UTF-16 if the byte order mark says so, as in what Windows PowerShell writes. Otherwise UTF-8. */
export function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

export function decodeText(file: string, bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    const message = `${file} is not ${encoding.toUpperCase()} text.`;
    throw new DiagnosticError("unreadable-input", { message, at: { file }, fix: "Save it with the UTF-8 encoding." });
  }
}
