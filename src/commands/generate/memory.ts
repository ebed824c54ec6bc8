// For a process that compiles many times. Sources are always read afresh; only pure steps are not repeated.
import type { CrdFinding } from "../../analysis/crd-finding.js";
import type { CheckCache } from "../../compiler/compile.js";
import { compactText } from "../../core/json.js";
import { remembered } from "../../core/memoize.js";
import { type YamlPrinter, yamlPrinter } from "../../emit/yaml/print.js";
import { openHost } from "../../host/open-host.js";
import { type Compilation, compile, type CompileOptions } from "./compile.js";

export type Compiler = (options: CompileOptions) => Promise<Compilation>;

/** Remembers, by its JSON, how each CRD of the last good compilation was printed and what the checks found. */
export function rememberingCompiler(): Compiler {
  let printed = new Map<string, string>();
  const findings = new Map<string, readonly CrdFinding[]>();
  let checkedFor: string | undefined;
  return async (options) => {
    const settings = JSON.stringify([options.kubernetes, options.conversion]);
    if (settings !== checkedFor) findings.clear();
    checkedFor = settings;
    const keys = new Map<unknown, string>();
    const keyOf = (document: unknown): string => remembered(keys, document, compactText);
    const checked: CheckCache = {
      get: (crd) => findings.get(keyOf(crd)),
      set: (crd, found) => findings.set(keyOf(crd), found),
    };
    const used = new Map<string, string>();
    const printAnew = yamlPrinter();
    const print: YamlPrinter = (document) =>
      remembered(used, keyOf(document), (key) => printed.get(key) ?? printAnew(document));
    const compilation = await compile(openHost(options), { ...options, print, checked });
    if (used.size > 0) printed = used;
    // This also runs after a failure, or each edit that the checks refuse would stay in memory.
    for (const key of findings.keys()) if (!printed.has(key)) findings.delete(key);
    return compilation;
  };
}
