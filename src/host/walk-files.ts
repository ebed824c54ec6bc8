// Lists the files beneath a folder through any host.
import { attempt } from "../core/diagnostic.js";
import type { Host } from "../core/host.js";
import { join } from "../core/portable-path.js";

export interface Entry {
  readonly path: string;
  /** A `closed` one is a folder that cannot be listed. */
  readonly kind: "file" | "broken link" | "closed";
}

/** Hidden names and `node_modules` are left out. `enclosing` holds real paths, so that no link leads round for ever. */
export function entriesUnder(host: Host, folder: string, enclosing: readonly string[] = []): Entry[] {
  const real = host.realPath(folder);
  if (enclosing.includes(real)) return [];
  const names = attempt([], () => host.namesIn(folder));
  if (!names) return [{ path: folder, kind: "closed" }];
  return names
    .filter((name) => !name.startsWith(".") && name !== "node_modules")
    .map((name) => join(folder, name))
    .flatMap((path) => {
      const kind = host.kindOf(path);
      return kind === "folder" ? entriesUnder(host, path, [...enclosing, real]) : { path, kind: kind ?? "broken link" };
    });
}

/** `filesUnder` for a host that is not the disk. */
export function walkFiles(host: Host, folder: string): string[] {
  const entries = host.kindOf(folder) === "folder" ? entriesUnder(host, folder) : [];
  return entries.filter(({ kind }) => kind === "file").map(({ path }) => path);
}
