import { relative, sep } from "node:path";

/** A path as diagnostics show it: relative to the working folder, with forward slashes. */
export function shownPath(cwd: string, path: string): string {
  return relative(cwd, path).replaceAll(sep, "/") || ".";
}

/** Whether this is the name of a TypeScript file that is neither hidden nor a test. */
export function isSourceName(name: string): boolean {
  return /^[^.].*\.[cm]?ts$/.test(name) && !/\.(test|spec)\.[cm]?ts$/.test(name);
}
