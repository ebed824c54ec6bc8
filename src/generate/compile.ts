// One pass from sources to the text of each file: parse, merge, print. It writes nothing.
import { fileHeader, fileNameOf, type CrdFile } from "../emit/crd-file.js";
import { printCanonical } from "../emit/yaml.js";
import { readText } from "../io/files.js";
import { mergeApi } from "../merge/index.js";
import { toDocument } from "../merge/to-document.js";
import type { Crd } from "../model/crd.js";
import { attempt, diagnostic, type Diagnostic } from "../model/diagnostic.js";
import { canonicalText } from "../model/json.js";
import { AS_LISTED, type WorkOrder } from "../model/order.js";
import type { ResolvedCrd } from "../model/resolved.js";
import { hasErrors, judge, unknownCodes } from "../model/verdict.js";
import { parseApi } from "../parse/index.js";
import { DEFAULT_PATHS, type SourceOptions } from "./options.js";

export interface CompiledFile extends CrdFile {
  readonly crd: Crd;
  readonly resolved: ResolvedCrd;
}

export interface Compilation {
  /** Sorted by name; none if there is an error. */
  readonly files: readonly CompiledFile[];
  readonly diagnostics: readonly Diagnostic[];
  /** The absolute path of each source that was read. */
  readonly sources: readonly string[];
}

export interface CompileOptions extends SourceOptions {
  /** A real path. */
  readonly cwd: string;
  readonly order?: WorkOrder;
  /** Stands in for `printCanonical`, for a caller that remembers its answers. */
  readonly print?: (canonical: string) => string;
}

function optionMistakes(options: CompileOptions): Diagnostic[] {
  const { maxDescriptionLength: length = 0 } = options;
  const message = `maxDescriptionLength must be a whole number from 0 up, not ${length}.`;
  return [
    ...unknownCodes(options),
    ...(Number.isInteger(length) && length >= 0 ? [] : [diagnostic("usage", { message })]),
  ];
}

// eslint-disable-next-line @typescript-eslint/require-await
export async function compile(options: CompileOptions): Promise<Compilation> {
  const { cwd, paths = DEFAULT_PATHS, headerFile, order = AS_LISTED, print = printCanonical } = options;
  const found = optionMistakes(options);
  const header = fileHeader(headerFile === undefined ? "" : attempt(found, () => readText(cwd, headerFile)));
  const api = parseApi(cwd, paths, order);
  const merged = mergeApi(api.kinds);
  found.push(...api.diagnostics, ...merged.diagnostics);
  if (api.kinds.length === 0 && !hasErrors(judge(api.diagnostics, { allow: options.allow }))) {
    found.push(diagnostic("no-kinds", { message: `There is no kind in ${paths.join(", ")}.` }));
  }
  const diagnostics = judge(found, options);
  const files = (hasErrors(diagnostics) ? [] : merged.crds).map((resolved) => {
    const crd = toDocument(resolved, options.maxDescriptionLength);
    return { name: fileNameOf(crd), text: header + print(canonicalText(crd)), crd, resolved };
  });
  return { files, diagnostics, sources: api.sources };
}
