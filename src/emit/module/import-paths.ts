// The paths by which the module imports sources. They are the same with and without links, and on every machine.
import { DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { compareText } from "../../core/order.js";
import {
  basename,
  dirname,
  isAbsolute,
  isWithin,
  join,
  relative,
  resolve,
  withAncestors,
} from "../../core/portable-path.js";

const realPathIfAny = (host: Host, path: string): string => (host.kindOf(path) ? host.realPath(path) : path);

/** Windows takes a name in any case, and other systems only as it is on disk. */
function inCaseOnDisk(host: Host, path: string): string {
  if (dirname(path) === path) return path;
  const [folder, real] = [realPathIfAny(host, dirname(path)), realPathIfAny(host, path)];
  const [written, onDisk] = [basename(path), basename(real)];
  const isSameEntry = dirname(real) === folder && onDisk.toLowerCase() === written.toLowerCase();
  return join(inCaseOnDisk(host, dirname(path)), isSameEntry ? onDisk : written);
}

/** The names that a real file has beneath one of the `paths`. Links can give it several. */
function namesUnder(host: Host, path: string, file: string): string[] {
  const real = realPathIfAny(host, path);
  if (isWithin(real, file)) return [join(path, relative(real, file))];
  return host.kindOf(path) === "folder" ? host.filesUnder(path).filter((each) => host.realPath(each) === file) : [];
}

/**
 * Resolves the links down to the last folder that `path` shares with one of the `others`: those only say how the project
 * was reached. A link below that folder is a part of the project, and keeps its name.
 */
function fromSharedFolder(host: Host, path: string, others: readonly string[]): string {
  const folders = new Set([...withAncestors(others)].map((folder) => realPathIfAny(host, folder)));
  const shared = [...withAncestors([path])].find((folder) => folders.has(realPathIfAny(host, folder)));
  return shared === undefined ? path : join(realPathIfAny(host, shared), relative(shared, path));
}

/** Returns the relative path from the folder `out` to a source, which is named as diagnostics name it. */
export function importPaths(host: Host, out: string, sourcePaths: readonly string[]): (source: string) => string {
  const folder = resolve(host.cwd, out);
  const paths = sourcePaths.map((path) => inCaseOnDisk(host, resolve(host.cwd, path)));
  return (source) => {
    const file = resolve(host.cwd, source);
    const direct = relative(fromSharedFolder(host, folder, paths), file);
    const routes = paths
      .flatMap((path) => namesUnder(host, path, file))
      .map((name) => {
        const from = fromSharedFolder(host, folder, [name]);
        return relative(from, fromSharedFolder(host, name, [from]));
      });
    const path = routes.includes(direct) ? direct : (routes.sort(compareText)[0] ?? direct);
    if (!isAbsolute(path)) return path.startsWith("../") ? path : `./${path}`;
    throw new DiagnosticError("bad-config", {
      message: `The module in ${shownPath(host.cwd, folder)} cannot import ${source}, which is on another drive.`,
      at: { file: source },
      fix: "Name a folder on the drive of the sources in outputs.module.out.",
    });
  };
}
