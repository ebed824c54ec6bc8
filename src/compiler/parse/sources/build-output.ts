// What tsc has built. It holds copies of the sources' comments, which stay when the sources change.
import type { Host } from "../../../core/host.js";
import { remembered } from "../../../core/memoize.js";
import { dirname, isWithin, resolve } from "../../../core/portable-path.js";
import { ts } from "../compiler.js";
import { type ConfigFiles, readTsconfig } from "./tsconfig.js";

const BUILT = /\.(?:d\.([cm]?)ts|([cm]?)js|jsx)$/;

/**
 * Of the `files` under `folder`, tells those that are built from one beside them or that are in the build folder of
 * their tsconfig.json. Someone who names a build folder itself means it.
 */
export function builtFileTest(host: Host, folder: string, files: readonly string[]): (file: string) => boolean {
  const all = new Set(files);
  const configFiles: ConfigFiles = {
    fileExists: (path) => host.kindOf(resolve(path)) === "file",
    readFile: (path) => host.readLeniently(resolve(path)),
    getCurrentDirectory: () => host.cwd,
    useCaseSensitiveFileNames: true,
  };
  const buildFolders = new Map<string, string[]>();
  const buildFoldersOf = (config: string): string[] =>
    readTsconfig(config, configFiles)
      .folders.filter(({ source, output }) => !isWithin(output, source) && !isWithin(output, folder))
      .map(({ output }) => output);
  return (file) => {
    if (!BUILT.test(file)) return false;
    if ([".$1$2ts", ".tsx"].some((ending) => all.has(file.replace(BUILT, ending)))) return true;
    const config = ts.findConfigFile(dirname(file), (path) => configFiles.fileExists(path));
    return (
      config !== undefined && remembered(buildFolders, config, buildFoldersOf).some((each) => isWithin(each, file))
    );
  };
}
