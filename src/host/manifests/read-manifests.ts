import { basename, resolve } from "node:path";
import { attempt, attemptAsync, type Diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { compareText } from "../../core/order.js";
import { readStandardInput } from "../files.js";
import { type Manifest, parseManifests } from "./parse-manifests.js";

export const STANDARD_INPUT = "-";

const PROJECT_FILES = new Set(["package.json", "package-lock.json", "tsconfig.json", "crdgen.yaml"]);

/** The absolute path of a file, or those of the YAML and JSON files under a folder, sorted. */
function manifestFiles(host: Host, path: string): string[] {
  const absolute = resolve(host.cwd, path);
  if (host.kindOf(absolute) !== "folder") return [absolute];
  const isManifest = (file: string): boolean => /\.(ya?ml|json)$/.test(file) && !PROJECT_FILES.has(basename(file));
  return host.filesUnder(absolute).filter(isManifest).sort(compareText);
}

/** The objects in files, in folders and, for `-`, on standard input, in the order given. A file counts once. */
export async function readManifests(
  host: Host,
  paths: readonly string[],
  diagnostics: Diagnostic[],
): Promise<Manifest[]> {
  const files = new Set<string>();
  for (const path of paths) {
    const found = path === STANDARD_INPUT ? [path] : attempt(diagnostics, () => manifestFiles(host, path));
    for (const file of found ?? []) files.add(file);
  }
  const manifests: Manifest[][] = [];
  for (const file of files) {
    const isPiped = file === STANDARD_INPUT;
    const text = await attemptAsync(diagnostics, async () =>
      isPiped ? await readStandardInput() : host.readText(file),
    );
    manifests.push(parseManifests(isPiped ? file : shownPath(host.cwd, file), text ?? "", diagnostics));
  }
  return manifests.flat();
}

/** Ignores the apiVersion, so that a v1beta1 CRD gets an error and is not skipped. */
export function isCrdManifest({ value }: Manifest): boolean {
  return value.kind === "CustomResourceDefinition";
}
