// Chooses the files of a repository that are meant to hold whole objects. Every command that reads manifests starts here.
import picomatch from "picomatch";
import { attempt, type Diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import { isGenerated } from "../../core/generated-header.js";
import type { Host } from "../../core/host.js";
import { compareText } from "../../core/order.js";
import { basename, dirname, join, resolve, withAncestors } from "../../core/portable-path.js";
import { entriesUnder } from "../walk-files.js";
import { kustomizeInputs } from "./kustomization.js";
import { STANDARD_INPUT } from "./read-manifests.js";

export interface ExcludeOptions {
  /** Globs of YAML and JSON files to skip. One without a slash matches a name at any depth. */
  readonly exclude?: readonly string[];
}

export interface FileSelection {
  /** The files to read, in the order given and once each. All but `-` are absolute. */
  readonly files: readonly string[];
  /** Those that are excluded, generated or input to kustomize, as diagnostics would name them. */
  readonly passedOver: readonly string[];
}

const LONGEST_HEADER = 100_000;

const PROJECT_FILES = new Set(["package.json", "package-lock.json", "tsconfig.json", "crdgen.yaml"]);

function isManifestName(path: string): boolean {
  return /\.(ya?ml|json)$/.test(path) && !PROJECT_FILES.has(basename(path));
}

/** The absolute path of a file, or those of the YAML and JSON files under a folder, sorted. */
function filesAt(host: Host, path: string): string[] {
  const absolute = resolve(host.cwd, path);
  if (host.kindOf(absolute) !== "folder") return [absolute];
  // To read a broken link or a closed folder reports why it cannot be read, unless it is excluded.
  const entries = entriesUnder(host, absolute).filter(({ path, kind }) => kind === "closed" || isManifestName(path));
  return entries.map((each) => each.path).sort(compareText);
}

function manifestFiles(host: Host, paths: readonly string[], diagnostics: Diagnostic[]): string[] {
  const found = paths.flatMap((path) =>
    path === STANDARD_INPUT ? [path] : (attempt(diagnostics, () => filesAt(host, path)) ?? []),
  );
  return [...new Set(found)];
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

/** The JSON Schemas that crdgen writes, and those of its Helm templates that only Helm can read. */
function isOwnOutput(host: Host, file: string): boolean {
  const isChart = (folder: string): boolean =>
    basename(folder) === "templates" && host.kindOf(join(dirname(folder), "Chart.yaml")) === "file";
  const isJson = file.endsWith(".json");
  if (!isJson && ![...withAncestors([file])].some(isChart)) return false;
  const text = attempt([], () => host.readText(file)) ?? "";
  return isGenerated(text.slice(0, LONGEST_HEADER)) && (isJson || text.includes("{{"));
}

function withWholeObjects(host: Host, files: readonly string[]): string[] {
  const inputs = kustomizeInputs(
    host,
    files.filter((file) => file !== STANDARD_INPUT),
  );
  return without(files, [(file) => inputs.has(file), (file) => isOwnOutput(host, file)]);
}

function selectionOf(host: Host, all: readonly string[], files: readonly string[]): FileSelection {
  const chosen = new Set(files);
  const passedOver = all.filter((file) => !chosen.has(file)).map((file) => shownPath(host.cwd, file));
  return { files: [...chosen], passedOver };
}

export function selectFiles(
  host: Host,
  paths: readonly string[],
  { exclude = [] }: ExcludeOptions,
  diagnostics: Diagnostic[],
): FileSelection {
  const all = manifestFiles(host, paths, diagnostics);
  const globs = exclude.map((glob) => matching(host.cwd, glob));
  return selectionOf(host, all, withWholeObjects(host, without(all, globs)));
}

/**
 * Selects the CRDs or stored objects that resources are validated against. These often lie among the resources and are
 * excluded from them, so a glob is ignored for a path of which it would leave nothing.
 */
export function selectReferenceFiles(
  host: Host,
  paths: readonly string[],
  { exclude = [] }: ExcludeOptions,
  diagnostics: Diagnostic[],
): FileSelection {
  const globs = exclude.map((glob) => matching(host.cwd, glob));
  const listed = paths.map((path) => manifestFiles(host, [path], diagnostics));
  const chosen = listed.flatMap((all) => {
    const files = withWholeObjects(host, all);
    return without(
      files,
      globs.filter((glob) => !files.every(glob)),
    );
  });
  return selectionOf(host, [...new Set(listed.flat())], chosen);
}

/** The message for paths that hold no `thing`. */
export function nothingFound(thing: string, paths: readonly string[], { passedOver }: FileSelection): string {
  const apart = passedOver.length > 0 ? ", apart from files that are excluded, generated or input to kustomize" : "";
  return `There is no ${thing} in ${paths.join(", ")}${apart}.`;
}
