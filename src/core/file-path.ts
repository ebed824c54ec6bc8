import { relative } from "./portable-path.js";

/** A path as diagnostics show it: relative to the working folder. */
export function shownPath(cwd: string, path: string): string {
  return relative(cwd, path) || ".";
}

/** Whether this is the name of a TypeScript or JavaScript file that is neither hidden nor a test. */
export function isScriptName(name: string): boolean {
  return /^[^.].*\.(?:[cm]?[jt]s|[jt]sx)$/.test(name) && !/\.(?:test|spec)\.\w+$/.test(name);
}

/** Whether this is the name of a script that types are read from. */
export function isSourceName(name: string): boolean {
  return name.endsWith("ts") && isScriptName(name);
}

/** Whether a path, as diagnostics show it, is in an installed package. */
export function isInPackage(shown: string | undefined): boolean {
  return /(?:^|\/)node_modules\//.test(shown ?? "");
}
