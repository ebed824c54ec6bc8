// Kustomizations, and the files that they name which hold no whole object.
import { attempt, type Diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { isJsonList, isJsonObject, type JsonValue } from "../../core/json.js";
import { KUSTOMIZATION_NAMES } from "../../core/kustomization-names.js";
import { dirname, join, resolve, withAncestors } from "../../core/portable-path.js";
import { parseDocuments } from "./parse-manifests.js";

/** The fields that name patches, settings and the data of generators. A list on the way stands for its items. */
const INPUT_FIELDS = [
  "patches",
  "patches.path",
  "patchesStrategicMerge",
  "patchesJson6902.path",
  "replacements.path",
  "configurations",
  "openapi.path",
  "generators",
  "transformers",
  "validators",
  "helmCharts.valuesFile",
  "helmCharts.additionalValuesFiles",
];
/** A file in these may be written as `key=file`. */
const DATA_FIELDS = ["configMapGenerator.files", "secretGenerator.files"];

/** Flux has a custom resource of the kind Kustomization, which people also keep in files of that name. */
function isKustomization(value: JsonValue): boolean {
  if (!isJsonObject(value)) return false;
  return typeof value.apiVersion !== "string" || value.apiVersion.startsWith("kustomize.config.k8s.io/");
}

function textsAt(value: JsonValue | undefined, keys: readonly string[]): string[] {
  const [key, ...rest] = keys;
  if (isJsonList(value)) return value.flatMap((item) => textsAt(item, keys));
  if (key === undefined) return typeof value === "string" ? [value] : [];
  return isJsonObject(value) ? textsAt(value[key], rest) : [];
}

/** Those beside or above the files, which is where kustomize wants them. So a patch is known when it is given alone. */
function kustomizationsOver(host: Host, files: readonly string[]): string[] {
  return [...withAncestors(files.map((file) => dirname(file)))]
    .flatMap((folder) => KUSTOMIZATION_NAMES.map((name) => join(folder, name)))
    .filter((file) => host.kindOf(file) === "file");
}

/**
 * The kustomizations over `files`, and what they name other than as a resource. All paths are absolute. A kustomization
 * that cannot be read is not among them, so that it is reported as any other file is.
 */
export function kustomizeInputs(host: Host, files: readonly string[]): Set<string> {
  const inputs = new Set<string>();
  const resources: string[] = [];
  for (const file of kustomizationsOver(host, files)) {
    const faults: Diagnostic[] = [];
    const documents = attempt(faults, () => parseDocuments(shownPath(host.cwd, file), host.readText(file), faults));
    const values = documents?.map(({ value }) => value) ?? [];
    if (faults.some(({ severity }) => severity === "error") || !values.every(isKustomization)) continue;
    const named = (field: string): string[] => textsAt(values, field.split("."));
    const data = DATA_FIELDS.flatMap(named).map((entry) => entry.replace(/^[^=]*=/, ""));
    inputs.add(file);
    for (const path of [...INPUT_FIELDS.flatMap(named), ...data]) inputs.add(resolve(dirname(file), path));
    for (const path of [...named("resources"), ...named("bases")]) resources.push(resolve(dirname(file), path));
  }
  for (const file of resources) inputs.delete(file);
  return inputs;
}
