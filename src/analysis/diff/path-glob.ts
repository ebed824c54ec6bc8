// The `path` of an `accept` entry, which is a field's path or a glob over such paths.
import { Buffer } from "node:buffer";
import picomatch from "picomatch";
import { memoizeRecent } from "../../core/memoize.js";
import { EACH, type FieldPath, showPath } from "../../core/path.js";

/** The resource itself, and none of its fields. */
export const ROOT_PATH = ".";

/** A dot, or a step in brackets. Text in brackets is never a pattern. */
const SEPARATOR = /\.?\[("(?:[^"\\]|\\.)*"|\*)\]|\./g;

function withSlashes(path: string): string {
  const separator = (_: string, step?: string): string =>
    step === undefined ? "/" : `/%${Buffer.from(step).toString("hex")}`;
  return `root/${path.replace(SEPARATOR, separator)}`.replace("//", "/");
}

/** Returns undefined for a plain path. */
const compileGlob = memoizeRecent(1000, (written) => {
  const glob = withSlashes(written);
  return /[*?{]/.test(glob) ? picomatch(glob, { nobracket: true, noextglob: true }) : undefined;
});

/** A glob may leave out the steps `[*]`, so that `spec.*.name` also finds the names in a list. */
export function matchesPath(written: string, path: FieldPath): boolean {
  if (path.length === 0) return written === ROOT_PATH;
  const matches = compileGlob(written);
  if (!matches) return written === showPath(path);
  return [path, path.filter((step) => step !== EACH)].some((each) => matches(withSlashes(showPath(each))));
}

/** A narrow glob that matches all the paths, or the path itself if they are equal. */
export function globFor(paths: readonly FieldPath[]): string {
  const [first = []] = paths;
  const names = [...new Set(paths.map((path) => showPath(path.slice(-1))))];
  if (names.length > 1 && names.every((name) => /^[^[]/.test(name))) {
    return [globFor(paths.map((path) => path.slice(0, -1))), `{${names.join()}}`].filter(Boolean).join(".");
  }
  const shortest = paths.reduce((least, { length }) => Math.min(least, length), first.length);
  const shared = (index: number): boolean => paths.every((path) => path.at(index) === first.at(index));
  let [start, end] = [0, 0];
  while (start < shortest && shared(start)) start++;
  if (paths.every(({ length }) => length === start)) return showPath(first);
  while (start + end < shortest && shared(-end - 1)) end++;
  const tail = showPath(["_", ...first.slice(first.length - end)]).slice(1);
  return `${start > 0 ? `${showPath(first.slice(0, start))}.` : ""}**${tail}`;
}
