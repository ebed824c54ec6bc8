// Puts text in front of another host's files.
import { DiagnosticError } from "../core/diagnostic.js";
import { shownPath } from "../core/file-path.js";
import type { Host, Overlay } from "../core/host.js";
import { basename, dirname, resolve, withAncestors } from "../core/portable-path.js";
import { decodeText, refuseOversize } from "./files.js";
import { walkFiles } from "./walk-files.js";

/** Returns the one name of a path, whether or not it exists. */
type FollowLinks = (path: string) => string;

function refuse(message: string): never {
  throw new DiagnosticError("usage", { message, fix: "Give the overlay one string for each file." });
}

function textsByRealPath(cwd: string, overlay: Overlay, followLinks: FollowLinks): Map<string, string> {
  const texts = new Map<string, string>();
  for (const [key, text] of Object.entries<unknown>(overlay)) {
    const path = followLinks(resolve(cwd, key));
    if (typeof text !== "string") refuse(`The overlay of ${key} is not a string.`);
    if ((texts.get(path) ?? text) !== text) refuse(`The overlay has two texts for ${shownPath(cwd, path)}.`);
    texts.set(path, text);
  }
  return texts;
}

/** The names in each folder that leads to one of the files. */
function foldersOf(files: readonly string[]): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const path of withAncestors(files)) {
    if (dirname(path) === path) continue;
    const names = folders.get(dirname(path)) ?? [];
    names.push(basename(path));
    folders.set(dirname(path), names);
  }
  return folders;
}

/**
 * An overlay's text is read as if it had been saved, so it replaces its file under every name that links give that
 * file.
 */
export function withOverlay(base: Host, overlay: Overlay, followLinks: FollowLinks): Host {
  const { cwd } = base;
  const texts = textsByRealPath(cwd, overlay, followLinks);
  const folders = foldersOf([...texts.keys()]);
  for (const path of texts.keys()) {
    if (folders.has(path) || base.kindOf(path) === "folder")
      refuse(`The overlay has a text for ${shownPath(cwd, path)}, which is a folder.`);
  }
  const overlaidKind = (real: string): ReturnType<Host["kindOf"]> =>
    texts.has(real) ? "file" : folders.has(real) ? "folder" : undefined;

  const host: Host = {
    cwd,
    kindOf: (path) => overlaidKind(followLinks(path)) ?? base.kindOf(path),
    realPath(path) {
      const real = followLinks(path);
      return overlaidKind(real) ? real : base.realPath(path);
    },
    readText(path) {
      const text = texts.get(followLinks(path));
      if (text === undefined) return base.readText(path);
      const file = shownPath(cwd, path);
      refuseOversize(file, Buffer.byteLength(text));
      return decodeText(file, Buffer.from(text));
    },
    readLeniently: (path) => texts.get(followLinks(path))?.replace(/^\uFEFF/, "") ?? base.readLeniently(path),
    namesIn(folder) {
      const added = folders.get(followLinks(folder));
      if (!added) return base.namesIn(folder);
      return base.kindOf(folder) === "folder" ? [...new Set([...base.namesIn(folder), ...added])] : added;
    },
    filesUnder: (folder) => walkFiles(host, folder),
  };
  return host;
}
