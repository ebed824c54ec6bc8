import { yamlHeader } from "../../core/generated-header.js";
import type { JsonObject } from "../../core/json.js";
import type { OutputFile, OutputInput } from "./output.js";

/** One file with all the documents, or no file if there are none. */
export function manifestFile(
  name: string,
  documents: readonly JsonObject[],
  { preamble, print }: OutputInput<unknown>,
): OutputFile[] {
  const body = documents.map((document) => print(document)).join("---\n");
  return documents.length > 0 ? [{ name, text: yamlHeader(preamble) + body }] : [];
}
