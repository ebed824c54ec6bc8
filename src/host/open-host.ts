import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { globSync } from "tinyglobby";
import { shownPath } from "../core/file-path.js";
import type { Host, HostOptions } from "../core/host.js";
import { reading, readText, workingFolder } from "./files.js";

function diskHost(cwd: string): Host {
  return {
    cwd,
    kindOf: (path) => (!existsSync(path) ? undefined : statSync(path).isDirectory() ? "folder" : "file"),
    realPath: (path) => reading(shownPath(cwd, path), () => realpathSync.native(path)),
    readText: (path) => readText(cwd, path),
    namesIn: (folder) => reading(shownPath(cwd, folder), () => readdirSync(folder)),
    filesUnder: (folder) =>
      globSync("**/*", { cwd: folder, ignore: "**/node_modules/**", absolute: true, expandDirectories: false }),
  };
}

/** The host of one call to the library. */
export function openHost({ cwd }: HostOptions): Host {
  return diskHost(workingFolder(cwd));
}
