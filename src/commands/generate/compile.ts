// From sources to the text of each file of each output. It writes nothing.
import { compileCrds, type CompiledApi, type CompilerOptions } from "../../compiler/compile.js";
import { attempt, attemptAsync, type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { AS_LISTED, groupBy } from "../../core/order.js";
import { join, resolve } from "../../core/portable-path.js";
import { applySeverityPolicy, escalate, hasErrors } from "../../core/verdict.js";
import { outputFindings } from "../../emit/outputs/check-settings.js";
import type { OutputFile } from "../../emit/outputs/output.js";
import type { OutputName } from "../../emit/outputs/settings.js";
import { type YamlPrinter, yamlPrinter } from "../../emit/yaml/print.js";
import { followLinks } from "../../host/disk-host.js";
import { addOutputAllowances, unusedAllowances } from "./allowances.js";
import { enabledOutputs } from "./enabled-outputs.js";
import { findIdleMarkers, type IdleMarkers } from "./idle-markers.js";
import { DEFAULT_PATHS, type SourceOptions } from "./options.js";

export interface CompiledFile extends OutputFile {
  /** Absolute. */
  readonly path: string;
  /** A CRD file has none. */
  readonly output?: OutputName;
}

export interface Compilation extends CompiledApi {
  /** The CRD files, in the order of `crds`, then their guards, and then the other outputs. None if there is an error. */
  readonly files: readonly CompiledFile[];
  readonly idleMarkers: readonly IdleMarkers[];
}

export interface CompileOptions extends SourceOptions, Pick<CompilerOptions, "order" | "checked"> {
  /** For a caller that caches what was printed. */
  readonly print?: YamlPrinter;
}

/** Reports the first path that two outputs share. Any others almost always have the same cause. */
function checkDistinctPaths(cwd: string, files: readonly CompiledFile[]): Diagnostic[] {
  if (files.every(({ output }) => !output)) return [];
  const shared = [...groupBy(files, ({ path }) => followLinks(path)).values()].find(({ length }) => length > 1);
  if (!shared) return [];
  const file = shownPath(cwd, shared[0].path);
  const writers = shared.map(({ output }) => (output ? `outputs.${output}` : "the CRD files")).join(" and by ");
  return [diagnostic("output-conflict", { message: `${file} would be written by ${writers}.`, at: { file } })];
}

export async function compile(host: Host, options: CompileOptions): Promise<Compilation> {
  const { paths = DEFAULT_PATHS, headerFile, guard, print = yamlPrinter(), order = AS_LISTED } = options;
  const outputs = enabledOutputs(host.cwd, options);
  const unread: Diagnostic[] = [];
  const preamble = headerFile === undefined ? "" : attempt(unread, () => host.readText(resolve(host.cwd, headerFile)));
  const api = await compileCrds(host, { ...options, paths }, unread);
  const { crds, acceptance } = api;

  // `loadConfig` reports these at their lines. They are found here for a caller that makes its own settings.
  const found = (await outputFindings(options.outputs)).map(({ code, at, message, fix }) =>
    diagnostic(code, { message, fix, path: at }),
  );
  const files: CompiledFile[] = [];
  addOutputAllowances(host, api, outputs);
  // The outputs run even after an error in the types, so that one run shows all that there is to correct.
  for (const { name: output, folder, settings, load } of outputs) {
    const input = {
      settings,
      crds,
      sourcePaths: paths,
      guard,
      acceptance,
      preamble: preamble ?? "",
      host,
      order,
      print,
      diagnostics: found,
    };
    const rendered = (await attemptAsync(found, async () => (await load())(input))) ?? [];
    files.push(...rendered.map((file) => ({ ...file, path: join(folder, file.name), output })));
  }
  found.push(...checkDistinctPaths(host.cwd, files));
  const later = applySeverityPolicy([...acceptance.apply(found), ...unusedAllowances(api)], options);
  // This sorts the two lists into one, and drops what both have.
  const diagnostics = escalate(applySeverityPolicy([...api.diagnostics, ...later], {}));
  if (hasErrors(diagnostics)) return { ...api, diagnostics, crds: [], files: [], idleMarkers: [] };
  return { ...api, diagnostics, files, idleMarkers: await findIdleMarkers(host, api, options.outputs) };
}
