import { attemptAsync, type Diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { readStandardInput } from "../files.js";
import { type Manifest, parseManifests } from "./parse-manifests.js";

export const STANDARD_INPUT = "-";

/** The objects in a file that was selected. What cannot be read is reported, and the rest is still given. */
export async function readManifestFile(host: Host, file: string, diagnostics: Diagnostic[]): Promise<Manifest[]> {
  const isPiped = file === STANDARD_INPUT;
  const text = await attemptAsync(diagnostics, async () => (isPiped ? await readStandardInput() : host.readText(file)));
  return parseManifests(isPiped ? file : shownPath(host.cwd, file), text ?? "", diagnostics);
}

/** The objects in the selected files, in their order. */
export async function readManifests(
  host: Host,
  files: readonly string[],
  diagnostics: Diagnostic[],
): Promise<Manifest[]> {
  const manifests: Manifest[][] = [];
  for (const file of files) manifests.push(await readManifestFile(host, file, diagnostics));
  return manifests.flat();
}

export function isCrdManifest({ value }: Manifest): boolean {
  return value.kind === "CustomResourceDefinition";
}
