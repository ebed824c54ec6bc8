// Names the documents of an output file, so that they can be paired with those of another run.
import { attempt, type Diagnostic } from "../../core/diagnostic.js";
import { isJsonObject, type JsonValue } from "../../core/json.js";
import { LIMITS } from "../../core/limits.js";
import { decodeText } from "../../host/files.js";
import { parseDocuments } from "../../host/manifests/parse-manifests.js";
import { secretNumberer } from "./hide-secrets.js";

export type DocumentsByName = ReadonlyMap<string, JsonValue>;

function textAt(value: JsonValue | undefined, [key, ...rest]: readonly string[]): string | undefined {
  if (key === undefined) return typeof value === "string" ? value : undefined;
  return isJsonObject(value) ? textAt(value[key], rest) : undefined;
}

/** The plural of a CRD, or the kind and name of another object. With `inFull`, its group or namespace too. */
function nameOf(document: JsonValue, inFull: boolean): string | undefined {
  const kind = textAt(document, ["kind"]);
  const name = textAt(document, ["metadata", "name"]);
  if (kind === undefined || name === undefined) return undefined;
  if (kind === "CustomResourceDefinition") return inFull ? name : name.split(".")[0];
  const namespace = inFull ? textAt(document, ["metadata", "namespace"]) : undefined;
  return [kind, namespace, name].filter(Boolean).join("/");
}

function parse(file: string, bytes: Uint8Array): JsonValue[] | undefined {
  if (!/\.(ya?ml|json)$/i.test(file) || bytes.length > LIMITS.fileBytes) return undefined;
  const faults: Diagnostic[] = [];
  const documents = attempt(faults, () => parseDocuments(file, decodeText(file, bytes), faults));
  return faults.length > 0 ? undefined : documents?.map(({ value }) => value);
}

/** Returns the documents of each of a file's contents without their secrets, or nothing if any is not YAML or JSON. */
export function namedDocuments(file: string, contents: readonly Uint8Array[]): DocumentsByName[] | undefined {
  const hide = secretNumberer();
  const parsed = contents.map((bytes) => parse(file, bytes)?.map(hide));
  if (!parsed.every((documents) => documents !== undefined)) return undefined;
  const areSingle = parsed.every(({ length }) => length === 1);
  const named = (name: (document: JsonValue, index: number) => string | undefined): DocumentsByName[] =>
    parsed.map((documents) => new Map(documents.map((each, index) => [name(each, index) ?? "", each])));
  const hasUniqueNames = (all: readonly DocumentsByName[]): boolean =>
    all.every((members, index) => members.size === parsed[index]?.length) &&
    (!areSingle || new Set(all.flatMap((members) => [...members.keys()])).size === 1);
  return (
    [false, true].map((inFull) => named((document) => nameOf(document, inFull))).find(hasUniqueNames) ??
    named((_, index) => (areSingle ? "" : `document ${index + 1}`))
  );
}
