// For a process that compiles many times. Sources are always read afresh; only pure steps are not repeated.
import type { CheckCache } from "../../compiler/compile.js";
import { printCanonical } from "../../emit/yaml/print.js";
import { openHost } from "../../host/open-host.js";
import { type Compilation, compile, type CompileOptions } from "./compile.js";

export type Compiler = (options: CompileOptions) => Promise<Compilation>;

/** Remembers how each CRD of the last good compilation was printed, and what the checks found in it. */
export function rememberingCompiler(): Compiler {
  let printed = new Map<string, string>();
  const checked: CheckCache = new Map();
  let checkedFor: string | undefined;
  return async (options) => {
    if (options.kubernetes !== checkedFor) checked.clear();
    checkedFor = options.kubernetes;
    const used = new Map<string, string>();
    const print = (canonical: string): string => {
      const text = printed.get(canonical) ?? printCanonical(canonical);
      used.set(canonical, text);
      return text;
    };
    const compilation = await compile(openHost(options), { ...options, print, checked });
    if (used.size > 0) printed = used;
    // This also runs after a failure, or each edit that the checks refuse would stay in memory.
    for (const canonical of checked.keys()) if (!printed.has(canonical)) checked.delete(canonical);
    return compilation;
  };
}
