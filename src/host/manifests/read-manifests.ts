import { attempt, attemptAsync, type Diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { compareText } from "../../core/order.js";
import { basename, resolve } from "../../core/portable-path.js";
import { readStandardInput } from "../files.js";
import { entriesUnder } from "../walk-files.js";
import { type Manifest, parseManifests } from "./parse-manifests.js";

export const STANDARD_INPUT = "-";

const PROJECT_FILES = new Set(["package.json", "package-lock.json", "tsconfig.json", "crdgen.yaml"]);

export function isManifestName(path: string): boolean {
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

/** The files that paths stand for, in the order given and once each. All but `-` are absolute. */
export function manifestFiles(host: Host, paths: readonly string[], diagnostics: Diagnostic[]): string[] {
  const found = paths.flatMap((path) =>
    path === STANDARD_INPUT ? [path] : (attempt(diagnostics, () => filesAt(host, path)) ?? []),
  );
  return [...new Set(found)];
}

/** The objects in one of the `manifestFiles`. What cannot be read is reported, and the rest is still given. */
export async function readManifestFile(host: Host, file: string, diagnostics: Diagnostic[]): Promise<Manifest[]> {
  const isPiped = file === STANDARD_INPUT;
  const text = await attemptAsync(diagnostics, async () => (isPiped ? await readStandardInput() : host.readText(file)));
  return parseManifests(isPiped ? file : shownPath(host.cwd, file), text ?? "", diagnostics);
}

/** The objects in files, in folders and, for `-`, on standard input, in the order given. A file counts once. */
export async function readManifests(
  host: Host,
  paths: readonly string[],
  diagnostics: Diagnostic[],
): Promise<Manifest[]> {
  const manifests: Manifest[][] = [];
  for (const file of manifestFiles(host, paths, diagnostics))
    manifests.push(await readManifestFile(host, file, diagnostics));
  return manifests.flat();
}

export function isCrdManifest({ value }: Manifest): boolean {
  return value.kind === "CustomResourceDefinition";
}
