// Upstream: none
//
// A message names things as the user wrote them: by keyword in a CRD file, and by tag in TypeScript.
import type { Schema } from "../../schema/crd.js";

export interface Vocabulary {
  /** A keyword as it is written, with its value if one is given: `x-kubernetes-list-type: map` or `@listType map`. */
  keyword(name: keyof Schema, value?: string | number | bigint | true): string;
  /** Picks the wording for a CRD file or the one for TypeScript. */
  either(wordings: { readonly file: string; readonly types: string }): string;
}

export const FILE_VOCABULARY: Vocabulary = {
  keyword: (name, value) => (value === undefined ? name : `${name}: ${value}`),
  either: ({ file }) => file,
};
