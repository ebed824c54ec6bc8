// From sources to the text of each file of each output. It writes nothing.
import { compileCrds, type CompiledApi, type CompilerOptions } from "../compiler/compile.js";
import type { CompilerMemory } from "../compiler/memory.js";
import { findOutputMarkers } from "../compiler/parse/comments/find-output-markers.js";
import { askingOnce } from "../compiler/parse/sources/asking-once.js";
import { SourceSet } from "../compiler/parse/sources/source-set.js";
import { attempt, attemptAsync, type Diagnostic, diagnostic } from "../core/diagnostic.js";
import { shownPath } from "../core/file-path.js";
import type { Host } from "../core/host.js";
import { groupBy } from "../core/order.js";
import { join, resolve } from "../core/portable-path.js";
import { releaseOf } from "../core/release.js";
import { applySeverityPolicy, escalate, hasErrors } from "../core/verdict.js";
import { outputFindings } from "../emit/outputs/check-settings.js";
import type { OutputFile } from "../emit/outputs/output.js";
import type { OutputName } from "../emit/outputs/settings.js";
import { type YamlPrinter, yamlPrinter } from "../emit/yaml/print.js";
import { followLinks } from "../host/disk-host.js";
import { addOutputAllowances, unusedAllowances } from "./allowances.js";
import { enabledOutputs, showOutput } from "./enabled-outputs.js";
import { idleMarkers } from "./idle-markers.js";
import { DEFAULT_PATHS, type SourceOptions } from "./options.js";

export interface CompiledFile extends OutputFile {
  /** Absolute. */
  readonly path: string;
  readonly output: OutputName;
}

export interface Compilation extends CompiledApi {
  /** The CRD files, in the order of `crds`, then their guards, and then the other outputs. None if there is an error. */
  readonly files: readonly CompiledFile[];
}

export interface CompileOptions extends SourceOptions, Pick<CompilerOptions, "order" | "pause"> {
  /** Leaves the CRD files without their YAML, for a caller that wants only the diagnostics. */
  readonly skipsCrdText?: boolean;
}

/** Reports the first path that two outputs share. Any others almost always have the same cause. */
function checkDistinctPaths(cwd: string, files: readonly CompiledFile[]): Diagnostic[] {
  if (files.every(({ output }) => output === "crds")) return [];
  const shared = [...groupBy(files, ({ path }) => followLinks(path)).values()].find(({ length }) => length > 1);
  if (!shared) return [];
  const file = shownPath(cwd, shared[0].path);
  const writers = shared.map(({ output }) => showOutput(output)).join(" and by ");
  return [diagnostic("output-conflict", { message: `${file} would be written by ${writers}.`, at: { file } })];
}

export async function compile(disk: Host, options: CompileOptions, memory: CompilerMemory): Promise<Compilation> {
  const host = askingOnce(disk);
  const { paths = DEFAULT_PATHS, headerFile, guard, injectCaFrom, order } = options;
  const outputs = enabledOutputs(host.cwd, options);
  const unread: Diagnostic[] = [];
  const preamble = headerFile === undefined ? "" : attempt(unread, () => host.readText(resolve(host.cwd, headerFile)));
  const api = await compileCrds(host, { ...options, paths }, memory, unread);
  const { crds, acceptance } = api;

  // `loadConfig` reports these at their lines. They are found here for a caller that makes its own settings.
  const found = (await outputFindings(options.outputs)).map(({ code, at, message, fix }) =>
    diagnostic(code, { message, fix, path: at }),
  );
  const sources = new SourceSet(host, found, memory.parsed);
  const printAnew = yamlPrinter();
  const print: YamlPrinter = (document) => memory.textOf(document, printAnew);
  const manifests: string[] = [];
  const shared = {
    crds,
    sourcePaths: paths,
    guard,
    injectCaFrom,
    release: releaseOf(options),
    manifests,
    acceptance,
    preamble: preamble ?? "",
    host,
    print,
    diagnostics: found,
  };
  const files: CompiledFile[] = [];
  addOutputAllowances(sources, api, outputs);
  // The outputs run even after an error in the types, so that one run shows all that there is to correct.
  for (const { name: output, folder, settings, markers: wanted, isManifest, load } of outputs) {
    await options.pause?.();
    const markers = wanted ? findOutputMarkers(sources, settings.paths ?? [], wanted, found, order) : [];
    const input = {
      ...shared,
      settings,
      markers,
      ...(options.skipsCrdText && output === "crds" && { print: () => "" }),
    };
    const rendered = (await attemptAsync(found, async () => (await load())(input))) ?? [];
    files.push(...rendered.map((file) => ({ ...file, path: join(folder, file.name), output })));
    if (isManifest) manifests.push(...rendered.map(({ name }) => join(folder, name)));
  }
  found.push(
    ...checkDistinctPaths(host.cwd, files),
    ...idleMarkers(new SourceSet(host, [], memory.parsed), api, outputs),
  );
  const later = applySeverityPolicy([...acceptance.apply(found), ...unusedAllowances(api)], options);
  // This sorts the two lists into one, and drops what both have.
  const diagnostics = escalate(applySeverityPolicy([...api.diagnostics, ...later], {}));
  return hasErrors(diagnostics) ? { ...api, diagnostics, crds: [], files: [] } : { ...api, diagnostics, files };
}
