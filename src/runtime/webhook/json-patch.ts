// The JSON patch, as in RFC 6902, that turns one value into another.
import type { JsonValue } from "../../core/json.js";
import { diffJson } from "../../core/json-diff.js";
import type { DocumentPath } from "../../core/path.js";

export interface PatchOperation {
  readonly op: "add" | "remove" | "replace";
  readonly path: string;
  readonly value?: JsonValue;
}

function pointerTo(path: DocumentPath): string {
  return path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

export function jsonPatch(from: JsonValue, to: JsonValue): PatchOperation[] {
  const operations = diffJson(from, to, { pairItems: () => "index" }).map(({ path, before, after }): PatchOperation => {
    const pointer = pointerTo(path as DocumentPath);
    if (after === undefined) return { op: "remove", path: pointer };
    return { op: before === undefined ? "add" : "replace", path: pointer, value: after };
  });
  // A list loses items only at its end. The last goes first, so that the others keep their indices.
  const removals = operations.filter(({ op }) => op === "remove").reverse();
  return [...operations.filter(({ op }) => op !== "remove"), ...removals];
}
