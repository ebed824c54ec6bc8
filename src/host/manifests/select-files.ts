// Chooses the files of a repository that are meant to hold whole objects.
import picomatch from "picomatch";
import { attempt, type Diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import { isGenerated } from "../../core/generated-header.js";
import type { Host } from "../../core/host.js";
import { basename, dirname, join, resolve, withAncestors } from "../../core/portable-path.js";
import { kustomizeInputs } from "./kustomization.js";
import { manifestFiles, STANDARD_INPUT } from "./read-manifests.js";

export interface FileSelection {
  /** The files to read, as `manifestFiles` gives them. */
  readonly files: readonly string[];
  /** Those that are excluded, generated or input to kustomize, as diagnostics would name them. */
  readonly passedOver: readonly string[];
}

const LONGEST_HEADER = 100_000;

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

/** The JSON Schemas and the Helm templates that crdgen writes. Neither holds a resource. */
export function isOwnOutput(host: Host, file: string): boolean {
  const isChart = (folder: string): boolean =>
    basename(folder) === "templates" && host.kindOf(join(dirname(folder), "Chart.yaml")) === "file";
  if (!file.endsWith(".json") && ![...withAncestors([file])].some(isChart)) return false;
  return isGenerated(attempt([], () => host.readText(file))?.slice(0, LONGEST_HEADER) ?? "");
}

export function selectFiles(
  host: Host,
  paths: readonly string[],
  exclude: readonly string[],
  diagnostics: Diagnostic[],
  ...others: FileTest[]
): FileSelection {
  const all = manifestFiles(host, paths, diagnostics);
  const globs = exclude.map((glob) => matching(host.cwd, glob));
  const files = withoutKustomizeInputs(host, without(all, [...globs, ...others]));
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
  const apart = passedOver.length > 0 ? ", apart from files that are excluded, generated or input to kustomize" : "";
  return `There is no ${thing} in ${paths.join(", ")}${apart}.`;
}
