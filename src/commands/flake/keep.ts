// Saves a copy of each distinct output.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import { dirname, join } from "../../core/portable-path.js";
import { systemReason } from "../../host/files.js";
import type { Output } from "./history.js";

function writing(cwd: string, path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    const file = shownPath(cwd, path);
    throw new DiagnosticError("write-failed", {
      message: `Cannot write ${file}: ${systemReason(error)}.`,
      at: { file },
    });
  }
}

/** Creates the folder before the first run, so that no run is wasted if it cannot be created. */
export function prepareKeep(cwd: string, folder: string): void {
  writing(cwd, folder, () => mkdirSync(folder, { recursive: true }));
}

/** Takes the first free name of output-1, output-2 and so on, so nothing is replaced. Returns the copy's path. */
export function keepOutput(cwd: string, folder: string, output: Output): string {
  let number = 1;
  while (existsSync(join(folder, `output-${number}`))) number++;
  const copy = join(folder, `output-${number}`);
  writing(cwd, copy, () => {
    mkdirSync(copy, { recursive: true });
    for (const [name, { bytes }] of output) {
      mkdirSync(dirname(join(copy, name)), { recursive: true });
      writeFileSync(join(copy, name), bytes, { flag: "wx" });
    }
  });
  return shownPath(cwd, copy);
}
