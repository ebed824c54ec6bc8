// node:path for paths of one form: forward slashes, and on Windows a capital drive letter, as in C:/api/v1. Windows
// and the TypeScript compiler both take that form, so code that compares or searches paths need not know the platform.
import nodePath, { type PlatformPath } from "node:path";

export interface PathFunctions {
  /** For a path from outside, such as the answer of a system call. Where `\` is no separator, it stays in the name. */
  readonly portablePath: (path: string) => string;
  /** For a path that another program reads. cmd.exe takes a slash for the start of a flag. */
  readonly nativePath: (path: string) => string;
  readonly resolve: (...paths: string[]) => string;
  readonly join: (...paths: string[]) => string;
  readonly normalize: (path: string) => string;
  /** Returns an absolute path if the two are on different drives. */
  readonly relative: (from: string, to: string) => string;
  readonly dirname: (path: string) => string;
  readonly basename: (path: string, suffix?: string) => string;
  readonly extname: (path: string) => string;
  /** The last name without its extension. */
  readonly stem: (path: string) => string;
  readonly isAbsolute: (path: string) => boolean;
}

const fromWindows = (path: string): string =>
  path.replaceAll("\\", "/").replace(/^[a-z]:/, (drive) => drive.toUpperCase());

/** Each function takes a path in any form that the platform has. */
export function pathFunctions(platform: PlatformPath): PathFunctions {
  const portablePath = platform.sep === "/" ? (path: string) => path : fromWindows;
  return {
    portablePath,
    nativePath: (path) => path.replaceAll("/", platform.sep),
    resolve: (...paths) => portablePath(platform.resolve(...paths)),
    join: (...paths) => portablePath(platform.join(...paths)),
    normalize: (path) => portablePath(platform.normalize(path)),
    relative: (from, to) => portablePath(platform.relative(from, to)),
    dirname: (path) => portablePath(platform.dirname(path)),
    basename: (path, suffix) => platform.basename(path, suffix),
    extname: (path) => platform.extname(path),
    stem: (path) => platform.parse(path).name,
    isAbsolute: (path) => platform.isAbsolute(path),
  };
}

export const {
  portablePath,
  nativePath,
  resolve,
  join,
  normalize,
  relative,
  dirname,
  basename,
  extname,
  stem,
  isAbsolute,
} = pathFunctions(nodePath);

/** The paths, each followed by the folders above it up to the root. */
export function withAncestors(paths: readonly string[]): Set<string> {
  const all = new Set<string>();
  for (const path of paths) for (let each = path; !all.has(each); each = dirname(each)) all.add(each);
  return all;
}

/** Whether an absolute path is the folder, or lies beneath it. */
export function isWithin(folder: string, path: string): boolean {
  return `${path}/`.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}
