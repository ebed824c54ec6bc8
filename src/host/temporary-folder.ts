import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DiagnosticError } from "../core/diagnostic.js";
import { systemReason } from "./files.js";

/** The real path of a new folder, which the caller removes. */
export function temporaryFolder(command: string): string {
  try {
    return realpathSync(mkdtempSync(join(tmpdir(), `crdgen-${command}-`)));
  } catch (error) {
    throw new DiagnosticError("write-failed", {
      message: `Cannot make a folder in ${tmpdir()}: ${systemReason(error)}.`,
    });
  }
}
