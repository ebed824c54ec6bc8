import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { DiagnosticError } from "../core/diagnostic.js";
import { join } from "../core/portable-path.js";
import { realPathOf, systemReason } from "./files.js";

/** The real path of a new folder, which the caller removes. */
export function temporaryFolder(command: string): string {
  try {
    return realPathOf(mkdtempSync(join(tmpdir(), `crdgen-${command}-`)));
  } catch (error) {
    throw new DiagnosticError("write-failed", {
      message: `Cannot make a folder in ${tmpdir()}: ${systemReason(error)}.`,
    });
  }
}
