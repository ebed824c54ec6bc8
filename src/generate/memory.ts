// For a process that compiles many times. Sources are always read afresh; only pure steps are not repeated.
import { printCanonical } from "../emit/yaml.js";
import { compile, type Compilation, type CompileOptions } from "./compile.js";

export type Compiler = (options: CompileOptions) => Promise<Compilation>;

/** Remembers the printed form of each CRD of the last compilation that had any. */
export function rememberingCompiler(): Compiler {
  let printed = new Map<string, string>();
  return async (options) => {
    const used = new Map<string, string>();
    const print = (canonical: string): string => {
      const text = printed.get(canonical) ?? printCanonical(canonical);
      used.set(canonical, text);
      return text;
    };
    const compilation = await compile({ ...options, print });
    if (used.size > 0) printed = used;
    return compilation;
  };
}
