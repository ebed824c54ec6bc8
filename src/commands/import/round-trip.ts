// Generates from the types, and compares the result with the CRDs that they were made from.
import { collectInto, type Diagnostic, type DiagnosticReporter } from "../../core/diagnostic.js";
import { excerpt } from "../../core/excerpt.js";
import { type JsonValue, showJson } from "../../core/json.js";
import { diffJson, type DiffOptions } from "../../core/json-diff.js";
import type { DocumentPath } from "../../core/path.js";
import type { Release } from "../../core/release.js";
import { isAllowable } from "../../core/verdict.js";
import { normalizeCrd } from "../../emit/typescript/normalize.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { compileSources, type SourceFile } from "./compile-sources.js";

const SHOWN_LENGTH = 80;

/** When an item is added or lost, the positions of the others no longer match. */
const ROUND_TRIP: DiffOptions = {
  pairItems: ([before, after]) => (before?.length === after?.length ? "index" : "whole"),
};

function shown(value: JsonValue | undefined): string {
  return value === undefined ? "nothing" : excerpt(showJson(value), SHOWN_LENGTH);
}

/** The types are not on disk, so the error is reported at the CRD that they came from, if that is known. */
function reportGenerateError(error: Diagnostic, inputs: readonly LoadedCrd[], report: DiagnosticReporter): void {
  const { code, message, file, path } = error;
  const ofGroup = inputs.filter(({ crd }) => file?.startsWith(`${crd.spec.group}/`));
  const isOfFile = ({ crd }: LoadedCrd): boolean =>
    file?.replaceAll("-", "").endsWith(`/${crd.spec.names.kind.toLowerCase()}.ts`) === true;
  const at = (ofGroup.length === 1 ? ofGroup[0] : ofGroup.find(isOfFile))?.locate([]);
  const finding = { message: `generate refuses the types${file ? ` in ${file}` : ""}: ${message}`, at, path };
  if (isAllowable(code)) report("allow-needed", { ...finding, fix: `Run generate with --allow ${code}.` });
  else report("not-importable", finding);
}

export async function checkRoundTrip(
  inputs: readonly LoadedCrd[],
  files: readonly SourceFile[],
  allow: readonly string[],
  release?: Release,
): Promise<Diagnostic[]> {
  const found: Diagnostic[] = [];
  const report = collectInto(found);
  const { crds, errors } = await compileSources(files, allow, release);
  for (const error of errors) reportGenerateError(error, inputs, report);
  const codes = errors.map(({ code }) => code);
  if (!codes.every(isAllowable)) return found;
  if (codes.length > 0) return [...found, ...(await checkRoundTrip(inputs, files, [...allow, ...codes], release))];

  for (const { crd, locate } of inputs) {
    const generated = crds.find(({ spec }) => spec.group === crd.spec.group && spec.names.kind === crd.spec.names.kind);
    for (const { path, before, after } of diffJson(crd, generated && normalizeCrd(generated), ROUND_TRIP)) {
      const what = path.findLast((step) => typeof step === "string") ?? "the CRD";
      const message = `In ${crd.metadata.name}, ${what} is ${shown(before)}, but the types give ${shown(after)}.`;
      report("import-loss", { message, at: locate(path as DocumentPath), path });
    }
  }
  return found;
}
