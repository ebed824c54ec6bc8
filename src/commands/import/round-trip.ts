// Generates from the types, and compares the result with the CRDs that they were made from.
import { collectInto, type Diagnostic, type DiagnosticReporter } from "../../core/diagnostic.js";
import { excerpt } from "../../core/excerpt.js";
import { type JsonValue, showJson } from "../../core/json.js";
import { diffJson, type DiffOptions } from "../../core/json-diff.js";
import type { Location } from "../../core/location.js";
import { groupBy } from "../../core/order.js";
import type { DocumentPath } from "../../core/path.js";
import { isAllowable } from "../../core/verdict.js";
import { normalizeCrd } from "../../emit/typescript/normalize.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { withAllowTags } from "./allow-tags.js";
import { compileSources, type GenerateSettings, type SourceFile } from "./compile-sources.js";

const SHOWN_LENGTH = 80;

/** When an item is added or lost, the positions of the others no longer match. */
const ROUND_TRIP: DiffOptions = {
  pairItems: ([before, after]) => (before?.length === after?.length ? "index" : "whole"),
};

function shown(value: JsonValue | undefined): string {
  return value === undefined ? "nothing" : excerpt(showJson(value), SHOWN_LENGTH);
}

/** The types are not on disk, so an error in them is reported at the CRD that they came from, if that is known. */
function crdBehind({ file }: Diagnostic, inputs: readonly LoadedCrd[]): Location | undefined {
  const ofGroup = inputs.filter(({ crd }) => file?.startsWith(`${crd.spec.group}/`));
  const isOfFile = ({ crd }: LoadedCrd): boolean =>
    file?.replaceAll("-", "").endsWith(`/${crd.spec.names.kind.toLowerCase()}.ts`) === true;
  return (ofGroup.length === 1 ? ofGroup[0] : ofGroup.find(isOfFile))?.locate([]);
}

function reportAllowed(allowed: readonly Diagnostic[], inputs: readonly LoadedCrd[], report: DiagnosticReporter): void {
  for (const [code, [first, ...others]] of groupBy(allowed, (each) => each.code)) {
    const more = others.length > 0 ? ` and ${others.length} more like it` : "";
    const message = `The types have @allow ${code} for this${more}: ${first.message}`;
    const fix =
      code === "version-loses-data"
        ? "If a later step adds the webhook, set conversion: external in crdgen.yaml, and import again with --force."
        : undefined;
    report("allow-needed", { message, at: crdBehind(first, inputs), path: first.path, fix });
  }
}

/** Returns the sources with the `@allow` tags that `generate` needs to take them. */
export async function checkRoundTrip(
  inputs: readonly LoadedCrd[],
  drafts: readonly SourceFile[],
  settings: GenerateSettings,
  found: Diagnostic[],
): Promise<readonly SourceFile[]> {
  const report = collectInto(found);
  let files = drafts;
  let { crds, errors } = await compileSources(files, settings);
  const allowed: Diagnostic[] = [];
  // An error in the types keeps the checks of the CRDs from running, so those may find more in a second round.
  for (let round = 0; round < 2 && errors.length > 0 && errors.every(({ code }) => isAllowable(code)); round++) {
    allowed.push(...errors);
    files = withAllowTags(files, errors);
    ({ crds, errors } = await compileSources(files, settings));
  }
  for (const error of errors) {
    const message = `generate refuses the types${error.file ? ` in ${error.file}` : ""}: ${error.message}`;
    report("not-importable", { message, at: crdBehind(error, inputs), path: error.path });
  }
  if (errors.length > 0) return files;
  reportAllowed(allowed, inputs, report);

  for (const { crd, locate } of inputs) {
    const generated = crds.find(({ spec }) => spec.group === crd.spec.group && spec.names.kind === crd.spec.names.kind);
    for (const { path, before, after } of diffJson(crd, generated && normalizeCrd(generated), ROUND_TRIP)) {
      const what = path.findLast((step) => typeof step === "string") ?? "the CRD";
      const message = `In ${crd.metadata.name}, ${what} is ${shown(before)}, but the types give ${shown(after)}.`;
      report("import-loss", { message, at: locate(path as DocumentPath), path });
    }
  }
  return files;
}
