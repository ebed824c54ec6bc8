import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { globSync } from "tinyglobby";
import { shownPath } from "../core/file-path.js";
import type { Host } from "../core/host.js";
import { basename, dirname, join, portablePath, resolve } from "../core/portable-path.js";
import { encodingOf, reading, readText, realPathOf } from "./files.js";

/** As many as Linux follows. More than that is a loop. */
export const MOST_LINKS = 40;

export function orNothing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The text of a file as tsc reads it. */
export function decodeLeniently(bytes: Buffer): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** Resolves the links in a path whose last parts need not exist. */
export function followLinks(path: string, links = 0): string {
  const real = orNothing(() => realPathOf(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const entry = join(followLinks(dirname(path), links), basename(path));
  const target = links < MOST_LINKS ? orNothing(() => readlinkSync(entry)) : undefined;
  return target === undefined ? entry : followLinks(resolve(dirname(entry), target), links + 1);
}

export function diskHost(cwd: string): Host {
  return {
    cwd,
    kindOf(path) {
      const stats = orNothing(() => statSync(path, { throwIfNoEntry: false }));
      return stats && (stats.isDirectory() ? "folder" : "file");
    },
    realPath: (path) => reading(shownPath(cwd, path), () => realPathOf(path)),
    readText: (path) => readText(cwd, path),
    readLeniently(path) {
      const bytes = orNothing(() => readFileSync(path));
      return bytes && decodeLeniently(bytes);
    },
    namesIn: (folder) => reading(shownPath(cwd, folder), () => readdirSync(folder)),
    filesUnder: (folder) =>
      globSync("**/*", { cwd: folder, ignore: "**/node_modules/**", absolute: true, expandDirectories: false }).map(
        portablePath,
      ),
  };
}
