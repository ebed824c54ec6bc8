import { DiagnosticError } from "../core/diagnostic.js";
import { shownPath } from "../core/file-path.js";
import type { Host, Overlay } from "../core/host.js";
import { AUTHOR_TYPES } from "../core/installation.js";
import { resolve } from "../core/portable-path.js";
import { readText } from "./files.js";
import { withOverlay } from "./overlay.js";

function emptyHost(cwd: string): Host {
  const missing = (path: string): never => {
    const file = shownPath(cwd, path);
    const message = `Cannot read ${file}: no such file or directory.`;
    throw new DiagnosticError("unreadable-input", { message, at: { file } });
  };
  return {
    cwd,
    kindOf: () => undefined,
    realPath: missing,
    readText: missing,
    readLeniently: () => undefined,
    namesIn: missing,
    filesUnder: () => [],
  };
}

/** A host that has these files and crdgen's own types, and sees nothing else of the disk. */
export function memoryHost(files: Overlay): Host {
  const cwd = resolve("/project");
  return withOverlay(emptyHost(cwd), { [AUTHOR_TYPES]: readText(cwd, AUTHOR_TYPES), ...files }, resolve);
}
