// From sources to the text of each file. It writes nothing.
import { resolve } from "node:path";
import { compileCrds, type CompiledApi, type CompiledCrd, type CompilerOptions } from "../../compiler/compile.js";
import { attempt, type Diagnostic } from "../../core/diagnostic.js";
import type { Host } from "../../core/host.js";
import { type CrdFile, fileHeader, fileNameOf } from "../../emit/crd-file.js";
import { printCanonical } from "../../emit/yaml/print.js";
import { DEFAULT_PATHS, type SourceOptions } from "./options.js";

export interface CompiledFile extends CrdFile, Pick<CompiledCrd, "crd" | "resolved"> {}

export interface Compilation extends Omit<CompiledApi, "crds"> {
  /** Sorted by name; none if there is an error. */
  readonly files: readonly CompiledFile[];
}

export interface CompileOptions extends SourceOptions, Pick<CompilerOptions, "order" | "checked"> {
  /** Stands in for `printCanonical`, for a caller that caches its results. */
  readonly print?: (canonical: string) => string;
}

export async function compile(host: Host, options: CompileOptions): Promise<Compilation> {
  const { paths = DEFAULT_PATHS, headerFile, print = printCanonical } = options;
  const unread: Diagnostic[] = [];
  const header = fileHeader(
    headerFile === undefined ? "" : attempt(unread, () => host.readText(resolve(host.cwd, headerFile))),
  );
  const { crds, ...rest } = await compileCrds(host, { ...options, paths }, unread);
  const files = crds.map(({ crd, resolved, canonical }) => {
    return { name: fileNameOf(crd), text: header + print(canonical), crd, resolved };
  });
  return { files, ...rest };
}
