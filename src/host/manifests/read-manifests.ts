import { statSync } from "node:fs";
import { resolve } from "node:path";
import { globSync } from "tinyglobby";
import { readStandardInput, reading, readText, shownPath } from "../files.js";
import { attempt, attemptAsync, type Diagnostic } from "../../core/diagnostic.js";
import { compareText } from "../../core/order.js";
import { parseManifests, type Manifest } from "./parse-manifests.js";

export const STANDARD_INPUT = "-";

/** A file itself, or the YAML and JSON files under a folder, sorted. Absolute paths. */
function manifestFiles(cwd: string, path: string): string[] {
  const absolute = resolve(cwd, path);
  if (!reading(shownPath(cwd, absolute), () => statSync(absolute)).isDirectory()) return [absolute];
  const ignore = ["**/node_modules/**", "**/{package,package-lock,tsconfig}.json", "**/crdgen.yaml"];
  return globSync("**/*.{yaml,yml,json}", { cwd: absolute, ignore, absolute: true }).sort(compareText);
}

/** The objects in files, in folders and, for `-`, on standard input, in the order given. A file counts once. */
export async function readManifests(
  cwd: string,
  paths: readonly string[],
  diagnostics: Diagnostic[],
): Promise<Manifest[]> {
  const files = new Set<string>();
  for (const path of paths) {
    const found = path === STANDARD_INPUT ? [path] : attempt(diagnostics, () => manifestFiles(cwd, path));
    for (const file of found ?? []) files.add(file);
  }
  const manifests: Manifest[][] = [];
  for (const file of files) {
    const isPiped = file === STANDARD_INPUT;
    const text = await attemptAsync(diagnostics, async () =>
      isPiped ? await readStandardInput() : readText(cwd, file),
    );
    manifests.push(parseManifests(isPiped ? file : shownPath(cwd, file), text ?? "", diagnostics));
  }
  return manifests.flat();
}

/** Of any version of the API, so that an old one can be refused by name. */
export function isCrdManifest({ value }: Manifest): boolean {
  return value.kind === "CustomResourceDefinition";
}
