// Kustomizations, and the files around them that hold no whole object.
import { attempt, type Diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../../core/json.js";
import { KUSTOMIZATION_NAMES } from "../../core/kustomization-names.js";
import { dirname, isWithin, join, resolve, withAncestors } from "../../core/portable-path.js";
import { parseDocuments } from "./parse-manifests.js";

/** The fields that name patches, settings and the data of generators. A list along a path means each of its items. */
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

const CRD_KIND = "CustomResourceDefinition";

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

/** Returns undefined for a file that cannot be read, so that it is reported as any other file is. */
function valuesIn(host: Host, file: string, isWanted: (text: string) => boolean = () => true): JsonValue[] | undefined {
  const faults: Diagnostic[] = [];
  const text = attempt(faults, () => host.readText(file));
  if (text === undefined || !isWanted(text)) return undefined;
  const documents = parseDocuments(shownPath(host.cwd, file), text, faults);
  return faults.some(({ severity }) => severity === "error") ? undefined : documents.map(({ value }) => value);
}

const isCrd = (value: JsonValue): value is JsonObject => isJsonObject(value) && value.kind === CRD_KIND;

/** A CRD that lacks only its group, its kind or its scope is more likely a mistake than a patch. */
function isPartial(crd: JsonObject): boolean {
  const lacks = (field: string): boolean => textsAt(crd.spec, field.split(".")).length === 0;
  const hasVersions = isJsonObject(crd.spec) && (crd.spec.versions ?? crd.spec.version) !== undefined;
  return !hasVersions || ["group", "names.kind", "scope"].filter(lacks).length > 1;
}

function isJsonPatch(value: JsonValue): boolean {
  return isJsonList(value) && value.every((step) => isJsonObject(step) && "op" in step && "path" in step);
}

/** What a file is, by its content alone. */
function contentOf(host: Host, file: string): "crd" | "patch" | "other" {
  // Most files are neither, and are not parsed twice.
  const values = valuesIn(host, file, (text) => text.includes(CRD_KIND) || /\bop"?:/.test(text)) ?? [];
  const crds = values.filter(isCrd);
  if (!crds.every(isPartial)) return "crd";
  return crds.length > 0 || values.some(isJsonPatch) ? "patch" : "other";
}

/**
 * The kustomizations over `files`, what they name other than as a resource, and the patches that none names: a scaffold
 * leaves those commented out. All paths are absolute.
 */
export function kustomizeInputs(host: Host, files: readonly string[]): Set<string> {
  const inputs = new Set<string>();
  const data = new Set<string>();
  const resources = new Set<string>();
  const folders: string[] = [];
  for (const file of kustomizationsOver(host, files)) {
    const values = valuesIn(host, file);
    if (!values?.every(isKustomization)) continue;
    const named = (field: string): string[] => textsAt(values, field.split("."));
    const folder = dirname(file);
    folders.push(folder);
    inputs.add(file);
    for (const path of INPUT_FIELDS.flatMap(named)) inputs.add(resolve(folder, path));
    for (const entry of DATA_FIELDS.flatMap(named)) data.add(resolve(folder, entry.replace(/^[^=]*=/, "")));
    for (const path of [...named("resources"), ...named("bases")]) resources.add(resolve(folder, path));
  }
  for (const file of files.filter((each) => !inputs.has(each) && !resources.has(each))) {
    // Some operators ship their CRDs in a ConfigMap, and those are CRDs all the same.
    const isInput = data.has(file)
      ? contentOf(host, file) !== "crd"
      : folders.some((folder) => isWithin(folder, file)) && contentOf(host, file) === "patch";
    if (isInput) inputs.add(file);
  }
  for (const file of resources) inputs.delete(file);
  return inputs;
}
