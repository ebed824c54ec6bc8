// Chooses the files of a repository that are meant to hold whole objects.
import picomatch from "picomatch";
import { attempt, type Diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { compareText } from "../../core/order.js";
import { join, resolve } from "../../core/portable-path.js";
import { kustomizeInputs } from "./kustomization.js";
import { isManifestName, manifestFiles, STANDARD_INPUT } from "./read-manifests.js";

export interface FileSelection {
  /** The files to read, as `manifestFiles` gives them. */
  readonly files: readonly string[];
  /** Those that are excluded, or are input to kustomize, as diagnostics would name them. */
  readonly passedOver: readonly string[];
}

type FileTest = (file: string) => boolean;

/** A glob is a path from the working folder. One without a slash matches a name at any depth, as in .gitignore. */
function matching(cwd: string, written: string): FileTest {
  // One command line serves every platform, so a backslash is a separator on all of them.
  const glob = written.replaceAll("\\", "/");
  // This is what a variable that is not set gives.
  if (glob === "") return () => false;
  const path = /\/./.test(glob) ? shownPath(cwd, resolve(cwd, glob)) : `**/${glob.replace(/\/$/, "")}`;
  const matches = picomatch([path, `${path}/**`], { dot: true, nonegate: true });
  return (file) => {
    const shown = shownPath(cwd, file);
    // No wildcard matches `..`, but `**` is meant to reach files outside the working folder too.
    return matches(path.startsWith("**") ? shown.replace(/^(?:\.\.\/)+/, "") : shown);
  };
}

function without(files: readonly string[], tests: readonly FileTest[]): string[] {
  return files.filter((file) => file === STANDARD_INPUT || !tests.some((test) => test(file)));
}

function withoutKustomizeInputs(host: Host, files: readonly string[]): string[] {
  const inputs = kustomizeInputs(
    host,
    files.filter((file) => file !== STANDARD_INPUT),
  );
  return files.filter((file) => !inputs.has(file));
}

/** What a listing leaves out in silence: manifests that are broken links, and folders that cannot be opened. */
function unlistedUnder(host: Host, folder: string, visited = new Set<string>()): string[] {
  if (host.kindOf(folder) !== "folder" || visited.has(host.realPath(folder))) return [];
  visited.add(host.realPath(folder));
  const names = attempt([], () => host.namesIn(folder));
  if (!names) return [folder];
  return names
    .filter((name) => !name.startsWith(".") && name !== "node_modules")
    .toSorted(compareText)
    .map((name) => join(folder, name))
    .flatMap((path) => (isManifestName(path) && !host.kindOf(path) ? [path] : unlistedUnder(host, path, visited)));
}

export function selectFiles(
  host: Host,
  paths: readonly string[],
  exclude: readonly string[],
  diagnostics: Diagnostic[],
): FileSelection {
  // To read one of these reports why it cannot be read, unless it is excluded.
  const unlisted = paths.flatMap((path) => unlistedUnder(host, resolve(host.cwd, path)));
  const all = [...new Set([...manifestFiles(host, paths, diagnostics), ...unlisted])];
  const files = withoutKustomizeInputs(
    host,
    without(
      all,
      exclude.map((glob) => matching(host.cwd, glob)),
    ),
  );
  const chosen = new Set(files);
  return { files, passedOver: all.filter((file) => !chosen.has(file)).map((file) => shownPath(host.cwd, file)) };
}

/**
 * The files of CRDs or of stored objects. These often lie among the resources and are excluded from them, so a glob
 * does not count for a path of which it would leave nothing.
 */
export function selectReferenceFiles(
  host: Host,
  paths: readonly string[],
  exclude: readonly string[],
  diagnostics: Diagnostic[],
): string[] {
  const tests = exclude.map((glob) => matching(host.cwd, glob));
  return paths.flatMap((path) => {
    const files = withoutKustomizeInputs(host, manifestFiles(host, [path], diagnostics));
    return without(
      files,
      tests.filter((test) => !files.every(test)),
    );
  });
}

/** The message for paths that hold no `thing`. */
export function nothingFound(thing: string, paths: readonly string[], { passedOver }: FileSelection): string {
  const apart = passedOver.length > 0 ? ", apart from files that are excluded or are input to kustomize" : "";
  return `There is no ${thing} in ${paths.join(", ")}${apart}.`;
}
