import { yamlHeader } from "../../core/generated-header.js";
import { fileNameOf } from "../crd-file.js";
import type { OutputFile, OutputInput } from "./output.js";

export function crdFiles({ crds, preamble, print }: OutputInput<unknown>): OutputFile[] {
  const header = yamlHeader(preamble);
  return crds.map(({ crd }) => ({ name: fileNameOf(crd), text: header + print(crd), crd }));
}
