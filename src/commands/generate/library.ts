import type { GenerateOptions, GenerateResult } from "./generate.js";

export type { FileAction } from "./plan.js";
export type { GeneratedCrd, GeneratedFile, GenerateOptions, GenerateResult } from "./generate.js";
export type { FileOfOutput } from "../../project/output-folders.js";
export type { SourceOptions } from "../../project/options.js";

/** Turns types into CRDs, and writes the files whose bytes would change. With any error it writes nothing. */
export async function generate(options: GenerateOptions = {}): Promise<GenerateResult> {
  const result = await (await import("./generate.js")).generate(options);
  // The CRDs share the schemas of their common types, and a caller may want to change one CRD alone.
  return { ...result, crds: result.crds.map((each) => ({ ...each, crd: structuredClone(each.crd) })) };
}
