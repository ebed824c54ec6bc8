// Helm keeps each release in one Secret: JSON with the chart's templates in base64 and all that they render to,
// compressed with gzip, in base64 again.
import { gzipSync } from "node:zlib";
import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import type { OutputFile } from "../outputs/output.js";

const SECRET_BYTES = 1024 * 1024;

/** A template is nearly the text that it renders to. */
export function releaseBytes(files: readonly OutputFile[]): number {
  const templates = files.map(({ name, text }) => ({ name, data: Buffer.from(text).toString("base64") }));
  const release = JSON.stringify({ templates, manifest: files.map(({ text }) => text).join("") });
  return (gzipSync(release).length * 4) / 3;
}

export function checkReleaseSize(files: readonly OutputFile[]): Diagnostic[] {
  const bytes = releaseBytes(files);
  if (bytes <= SECRET_BYTES) return [];
  const size = (bytes / SECRET_BYTES).toFixed(1);
  const message = `The templates of outputs.helm make a release of about ${size} MiB, and the Secret in which Helm keeps it takes 1 MiB.`;
  return [diagnostic("too-big-for-helm", { message })];
}
