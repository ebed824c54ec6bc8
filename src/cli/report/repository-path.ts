// GitHub looks for an annotation's file from the root of the repository, wherever the command ran.
import { existsSync } from "node:fs";
import { shownPath } from "../../core/file-path.js";
import { remembered } from "../../core/memoize.js";
import { dirname, join, resolve, withAncestors } from "../../core/portable-path.js";
import { realPathOf } from "../../host/files.js";

const isRepository = (folder: string): boolean => existsSync(join(folder, ".git"));

/**
 * The root is the workspace if that is a repository, which a submodule is then a part of. Otherwise it is the nearest
 * repository, as after a checkout into a subfolder. A checkout without git has no `.git`, and is the workspace.
 */
export function repositoryPaths(cwd: string, workspace: string | undefined): (file: string) => string {
  const top = workspace && existsSync(workspace) ? realPathOf(workspace) : undefined;
  const roots = new Map<string, string>();
  const findRoot = (folder: string): string => {
    const above = [...withAncestors([folder])];
    const within = top !== undefined && above.includes(top) ? top : undefined;
    const candidates = within === undefined ? above : [within, ...above.slice(0, above.indexOf(within))];
    return candidates.find(isRepository) ?? within ?? cwd;
  };
  return (file) => {
    if (file === "-" || file.startsWith("git:")) return file;
    const path = resolve(cwd, file);
    return shownPath(remembered(roots, dirname(path), findRoot), path);
  };
}
