// A Host that has a revision's files in the place of the work tree, and the installed packages as they are now.
import { readlinkSync } from "node:fs";
import { DiagnosticError } from "../../core/diagnostic.js";
import { isSourceName, shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { AUTHOR_TYPES } from "../../core/installation.js";
import { basename, dirname, join, resolve } from "../../core/portable-path.js";
import { decodeLeniently, diskHost, MOST_LINKS, orNothing } from "../disk-host.js";
import { decodeText, refuseOversize } from "../files.js";
import { walkFiles } from "../walk-files.js";
import type { RevisionTree } from "./tree.js";

export interface RevisionHost extends Host {
  /** Whether the path, with its links resolved, is read from the revision and not from the disk. */
  isInRevision(path: string): boolean;
}

interface Place {
  readonly real: string;
  readonly isOnDisk: boolean;
}

const isManifestName = (path: string): boolean => /\.(?:json|ya?ml)$/.test(path);

export function revisionHost(cwd: string, root: string, tree: RevisionTree): RevisionHost {
  const disk = diskHost(cwd);
  const places = new Map<string, Place>([[root, { real: root, isOnDisk: false }]]);
  places.set(resolve(AUTHOR_TYPES), { real: resolve(AUTHOR_TYPES), isOnDisk: true });
  /** The files that a listing gave, since a caller that reads one goes on to read those of its sort. */
  const listings = new Map<string, readonly string[]>();

  function step(parent: Place, name: string, links: number): Place {
    const real = join(parent.real, name);
    const known = places.get(real);
    if (known) return known;
    const kind = parent.isOnDisk ? undefined : tree.kindOf(real);
    const isOnDisk = parent.isOnDisk || (name === "node_modules" && kind === undefined);
    const link = isOnDisk ? orNothing(() => readlinkSync(real)) : kind === "link" ? String(tree.read(real)) : undefined;
    if (link === undefined || links >= MOST_LINKS) return { real, isOnDisk };
    const target = placeOf(resolve(parent.real, link), links + 1);
    if (!isOnDisk || target.isOnDisk || tree.kindOf(target.real)) return target;
    // A package that is linked to a folder which is not committed is an installed one.
    const installed = { real: target.real, isOnDisk: true };
    places.set(target.real, installed);
    return installed;
  }

  function placeOf(written: string, links = 0): Place {
    const path = resolve(written);
    if (dirname(path) === path) return places.get(path) ?? { real: path, isOnDisk: true };
    return places.get(path) ?? step(placeOf(dirname(path), links), basename(path), links);
  }

  function kindOf(path: string): ReturnType<Host["kindOf"]> {
    const { real, isOnDisk } = placeOf(path);
    const kind = isOnDisk ? disk.kindOf(real) : tree.kindOf(real);
    return kind === "link" ? undefined : kind;
  }

  function existing(path: string, kind?: "file" | "folder"): Place {
    const found = kindOf(path);
    if (found && found === (kind ?? found)) return placeOf(path);
    const file = shownPath(cwd, path);
    const message = `Cannot read ${file}: the revision has no such ${kind ?? "file or folder"}.`;
    throw new DiagnosticError("unreadable-input", { message, at: { file } });
  }

  function bytesOf(real: string): Buffer {
    const isAlike = isManifestName(real) ? isManifestName : (path: string): boolean => isSourceName(basename(path));
    return tree.read(real, () => (listings.get(real) ?? []).filter(isAlike));
  }

  const host: RevisionHost = {
    cwd,
    kindOf,
    isInRevision: (path) => !placeOf(path).isOnDisk,
    realPath: (path) => existing(path).real,
    readText(path) {
      const { real, isOnDisk } = existing(path, "file");
      if (isOnDisk) return disk.readText(real);
      const [file, bytes] = [shownPath(cwd, path), bytesOf(real)];
      refuseOversize(file, bytes.length);
      return decodeText(file, bytes);
    },
    readLeniently(path) {
      if (kindOf(path) !== "file") return undefined;
      const { real, isOnDisk } = placeOf(path);
      return isOnDisk ? disk.readLeniently(real) : decodeLeniently(tree.read(real));
    },
    namesIn(folder) {
      const { real, isOnDisk } = existing(folder, "folder");
      return isOnDisk ? disk.namesIn(real) : tree.namesIn(real);
    },
    filesUnder(folder) {
      const files = walkFiles(host, folder);
      const listing = files.map((path) => placeOf(path).real);
      for (const real of listing) listings.set(real, listing);
      return files;
    },
  };
  return host;
}
