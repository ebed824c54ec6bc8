// Recognizes tsc's output. It holds copies of the sources' comments, which go stale when the sources change.
import type { Host } from "../../../core/host.js";
import { remembered } from "../../../core/memoize.js";
import { dirname, isWithin, resolve } from "../../../core/portable-path.js";
import { ts } from "../compiler.js";
import { type ConfigFiles, readTsconfig } from "./tsconfig.js";

const BUILT = /\.(?:d\.([cm]?)ts|([cm]?)js|jsx)$/;

/**
 * Returns a test for built files under `folder`: those beside their source, or in the output folder of their
 * tsconfig.json. If `folder` is itself an output folder, the user asked for it, so its files count as sources.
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
