// One pass from sources to the text of each file: parse, merge, check, print. It writes nothing.
import { resolve } from "node:path";
import { checkCrd } from "../../apiserver/check/check-crd.js";
import { TYPE_TERMS } from "../../compiler/markers/terms.js";
import { mergeApi } from "../../compiler/merge/index.js";
import { locateInSources } from "../../compiler/merge/locate.js";
import { toDocument } from "../../compiler/merge/to-document.js";
import type { ResolvedCrd } from "../../compiler/model/resolved.js";
import { parseApi, type ParsedApi } from "../../compiler/parse/index.js";
import { attempt, type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { type Finding, locateFindings } from "../../core/finding.js";
import type { Host } from "../../core/host.js";
import { canonicalText } from "../../core/json.js";
import { AS_LISTED, type WorkOrder } from "../../core/order.js";
import { applySeverityPolicy, hasErrors, unknownCodes } from "../../core/verdict.js";
import { type CrdFile, fileHeader, fileNameOf } from "../../emit/crd-file.js";
import { printCanonical } from "../../emit/yaml/print.js";
import type { Crd } from "../../schema/crd.js";
import { DEFAULT_PATHS, type SourceOptions } from "./options.js";

export interface CompiledFile extends CrdFile {
  readonly crd: Crd;
  readonly resolved: ResolvedCrd;
}

export interface Compilation extends Pick<ParsedApi, "sources" | "lookups"> {
  /** Sorted by name; none if there is an error. */
  readonly files: readonly CompiledFile[];
  readonly diagnostics: readonly Diagnostic[];
}

/** What the checks found in each canonical text. */
export type CheckMemory = Map<string, readonly Finding[]>;

export interface CompileOptions extends SourceOptions {
  readonly order?: WorkOrder;
  /** Stands in for `printCanonical`, for a caller that remembers its answers. */
  readonly print?: (canonical: string) => string;
  /** For a caller that compiles again and again: with the same map each time, no canonical text is checked twice. */
  readonly checked?: CheckMemory;
}

function optionMistakes(options: CompileOptions): Diagnostic[] {
  const { maxDescriptionLength: length = 0 } = options;
  const message = `maxDescriptionLength must be a whole number from 0 up, not ${length}.`;
  return [
    ...unknownCodes(options),
    ...(Number.isInteger(length) && length >= 0 ? [] : [diagnostic("usage", { message })]),
  ];
}

interface Document {
  readonly resolved: ResolvedCrd;
  readonly crd: Crd;
  readonly canonical: string;
}

function documentOf(resolved: ResolvedCrd, { maxDescriptionLength }: CompileOptions): Document {
  const crd = toDocument(resolved, maxDescriptionLength);
  return { resolved, crd, canonical: canonicalText(crd) };
}

/** What the server would say of each document, at the lines of the types. */
async function checkDocuments(documents: readonly Document[], checked: CheckMemory = new Map()): Promise<Diagnostic[]> {
  const perCrd: Diagnostic[][] = [];
  for (const { resolved, crd, canonical } of documents) {
    const findings = checked.get(canonical) ?? (await checkCrd(crd, TYPE_TERMS));
    checked.set(canonical, findings);
    perCrd.push(locateFindings(findings, (path) => locateInSources(resolved, path)));
  }
  return perCrd.flat();
}

export async function compile(host: Host, options: CompileOptions): Promise<Compilation> {
  const { paths = DEFAULT_PATHS, headerFile, order = AS_LISTED, print = printCanonical } = options;
  const found = optionMistakes(options);
  const header = fileHeader(
    headerFile === undefined ? "" : attempt(found, () => host.readText(resolve(host.cwd, headerFile))),
  );
  const api = parseApi(host, paths, order);
  const merged = mergeApi(api.kinds);
  found.push(...api.diagnostics, ...merged.diagnostics);
  if (api.kinds.length === 0 && !hasErrors(applySeverityPolicy(api.diagnostics, { allow: options.allow }))) {
    found.push(diagnostic("no-kinds", { message: `There is no kind in ${paths.join(", ")}.` }));
  }
  const isSound = !hasErrors(applySeverityPolicy(found, { allow: options.allow }));
  const documents = isSound ? merged.crds.map((resolved) => documentOf(resolved, options)) : [];
  const diagnostics = applySeverityPolicy([...found, ...(await checkDocuments(documents, options.checked))], options);
  const files = (hasErrors(diagnostics) ? [] : documents).map(({ resolved, crd, canonical }) => {
    return { name: fileNameOf(crd), text: header + print(canonical), crd, resolved };
  });
  return { files, diagnostics, sources: api.sources, lookups: api.lookups };
}
