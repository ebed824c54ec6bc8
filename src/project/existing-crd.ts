import { isGenerated } from "../core/generated-header.js";
import { isJsonList, isJsonObject, type JsonValue } from "../core/json.js";
import { documentsIn } from "../host/manifests/parse-manifests.js";

/** The name and versions of the CRD in a file, if that is all that the file holds. */
export function crdIn(text: string): { name: JsonValue | undefined; versions: string[] } | undefined {
  // Parsing a schema takes longer than generating it. In a generated file only schemas and other details that are not
  // needed here are indented this far, so those lines are dropped first, and so are the lines with an action of Helm.
  const outline = isGenerated(text) ? text.replace(/^(?: {8}|.*\{\{).*\r?\n/gm, "") : text;
  const [document, ...others] = documentsIn(outline) ?? [];
  if (!isJsonObject(document) || others.length > 0 || document.kind !== "CustomResourceDefinition") return undefined;
  const { metadata, spec } = document;
  const versions = isJsonObject(spec) && isJsonList(spec.versions) ? spec.versions.filter(isJsonObject) : [];
  return {
    name: isJsonObject(metadata) ? metadata.name : undefined,
    versions: versions.map(({ name }) => name).filter((name) => typeof name === "string"),
  };
}
