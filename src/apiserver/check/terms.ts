// Messages speak the language of what the user wrote: keywords for a CRD file, tags for TypeScript.
import type { Schema } from "../../schema/crd.js";

export interface Terms {
  /** A keyword as it is written, with its value if one is given: `x-kubernetes-list-type: map` or `@listType map`. */
  keyword(name: keyof Schema, value?: string | number | bigint | true): string;
  /** One of two wordings. */
  either(wordings: { readonly file: string; readonly types: string }): string;
}

/** The other tags have their keyword's name. */
const TAGS: Partial<Record<keyof Schema, string>> = {
  "x-kubernetes-preserve-unknown-fields": "preserveUnknownFields",
  "x-kubernetes-embedded-resource": "embeddedResource",
  "x-kubernetes-int-or-string": "intOrString",
  "x-kubernetes-list-type": "listType",
  "x-kubernetes-list-map-keys": "listMapKey",
  "x-kubernetes-map-type": "mapType",
  "x-kubernetes-validations": "rule",
};

/** Keywords that come from a type's shape, or from `@schema`. */
const UNTAGGED = new Set<keyof Schema>(["properties", "additionalProperties", "allOf", "anyOf", "oneOf", "not"]);

export const FILE_TERMS: Terms = {
  keyword: (name, value) => (value === undefined ? name : `${name}: ${value}`),
  either: ({ file }) => file,
};

export const TYPE_TERMS: Terms = {
  keyword(name, value) {
    if (UNTAGGED.has(name)) return FILE_TERMS.keyword(name, value);
    const tag = `@${TAGS[name] ?? name}`;
    return value === undefined || value === true ? tag : `${tag} ${value}`;
  },
  either: ({ types }) => types,
};
