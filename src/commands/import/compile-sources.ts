import type { CompilerOptions } from "../../compiler/compile.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import { escalate } from "../../core/verdict.js";
import { memoryHost } from "../../host/memory-host.js";
import { Compiler } from "../../project/compiler.js";
import type { Crd } from "../../schema/crd.js";

export interface SourceFile {
  /** Relative to the output folder, with forward slashes. */
  readonly path: string;
  readonly text: string;
}

export interface Compiled {
  readonly crds: readonly Crd[];
  readonly errors: readonly Diagnostic[];
}

export type GenerateSettings = Pick<CompilerOptions, "allow" | "accept" | "conversion" | "kubernetes">;

/** What `generate` makes of sources that are not on disk yet. */
export async function compileSources(files: readonly SourceFile[], settings: GenerateSettings = {}): Promise<Compiled> {
  const host = memoryHost(Object.fromEntries(files.map(({ path, text }) => [path, text])));
  const compiled = await new Compiler().check(host, { ...settings, paths: ["."], eachLoss: true });
  return {
    crds: compiled.crds.map(({ crd }) => crd),
    errors: escalate(compiled.diagnostics).filter(({ severity }) => severity === "error"),
  };
}
