// Checks the printer's key order against json-stable-stringify. A file that is read as kubectl reads it, with its keys
// in file order, must have the canonical text of its CRD.
import type { CompiledCrd } from "../../compiler/compile.js";
import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { canonicalText, isJsonList, isJsonObject, type JsonValue } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";
import type { DocumentPath, Locate } from "../../core/path.js";
import { type CrdFile, fileNameOf } from "../../emit/crd-file.js";
import { parseDocuments } from "../../host/manifests/parse-manifests.js";
import { childOf } from "../../runtime/conversion/values.js";

const EXCERPT = 60;

/** `printed` is the value that `read` was printed from. */
function textAsRead(read: JsonValue, printed: MaybeJson, path: DocumentPath, locate: Locate): string {
  const inner = (step: string | number): string =>
    textAsRead(childOf(read, step) ?? null, childOf(printed, step), [...path, step], locate);
  if (isJsonList(read)) return `[${read.map((_, index) => inner(index)).join()}]`;
  // A whole float past 2^53 is read as an integer with all its digits.
  if (!isJsonObject(read)) return canonicalText(typeof read === "bigint" && printed === Number(read) ? printed : read);
  const keys = Object.keys(read);
  // JavaScript moves the keys that are numbers to the front.
  if (/^\d+$/.test(keys[0] ?? "")) keys.sort((a, b) => locate([...path, a]).line - locate([...path, b]).line);
  return `{${keys.map((key) => `${JSON.stringify(key)}:${inner(key)}`).join()}}`;
}

export function readBack(crds: readonly Pick<CompiledCrd, "crd">[], files: readonly CrdFile[]): Diagnostic[] {
  return crds.flatMap(({ crd }) => {
    const name = fileNameOf(crd);
    const faults: Diagnostic[] = [];
    const documents = parseDocuments(name, files.find((file) => file.name === name)?.text ?? "", faults);
    const found = documents.map(({ value, locate }) => textAsRead(value, crd, [], locate)).join("\n");
    const wanted = canonicalText(crd);
    if (found === wanted && faults.length === 0) return [];
    let same = 0;
    while (same < wanted.length && found[same] === wanted[same]) same++;
    const around = (text: string): string => text.slice(Math.max(0, same - EXCERPT), same + EXCERPT);
    return diagnostic("print-mismatch", {
      message: `The text for ${name} does not read back as its CRD, with sorted keys.`,
      detail: faults[0]?.message ?? `-${around(wanted)}\n+${around(found)}`,
    });
  });
}
