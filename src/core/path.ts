import { propertyPath } from "./field-path.js";
import type { Location } from "./location.js";

/** The keys and indices that lead to a value in a document. */
export type DocumentPath = readonly (string | number)[];

/** Where the value at a path is written; for one that is not there, where its nearest ancestor is. */
export type Locate = (path: DocumentPath) => Location;

/** As in `spec.versions[0].name`. */
export function showDocumentPath(path: DocumentPath): string {
  return path.reduce<string>(
    (shown, step) => (typeof step === "number" ? `${shown}[${step}]` : propertyPath(shown, step)),
    "",
  );
}
