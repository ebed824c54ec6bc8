import type { CompiledCrd } from "../../compiler/compile.js";
import { yamlHeader } from "../../core/generated-header.js";
import { fileNameOf, guardFileNameOf } from "../crd-file.js";
import type { OutputFile, OutputInput } from "./output.js";

/** The files of the CRDs, and then those of their guards. */
export async function crdFiles({ crds, guard, preamble, print }: OutputInput<unknown>): Promise<OutputFile[]> {
  const header = yamlHeader(preamble);
  const files: OutputFile[] = crds.map(({ crd }) => ({ name: fileNameOf(crd), text: header + print(crd), crd }));
  const mayHaveGuard = ({ crd }: CompiledCrd): boolean => guard ?? crd.spec.conversion?.strategy === "Webhook";
  for (const each of crds.filter(mayHaveGuard)) {
    // The guard loads the CEL engine, which most runs do without.
    const { guardOf } = await import("../guard/guard.js");
    const documents = guardOf(each, guard).map((object) => print(object));
    if (documents.length > 0) files.push({ name: guardFileNameOf(each.crd), text: header + documents.join("---\n") });
  }
  return files;
}
