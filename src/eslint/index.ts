// crdgen/eslint: keeps eslint-plugin-jsdoc from calling crdgen's tags invalid, and from deleting any under --fix.
import { EVERY_MARKER_NAME, isSchemaMarker, MARKERS } from "../compiler/markers/table.js";

/** An entry of ESLint's flat config. */
export interface EslintConfig {
  name: string;
  settings: Record<string, unknown>;
  rules: Record<string, "off" | ["warn", object]>;
}

const STEPS = ["", "items.", "values."];
const withStep = (prefixes: string[]): string[] => prefixes.flatMap((outer) => STEPS.map((inner) => outer + inner));
const PREFIXES = [...new Set(withStep(withStep(STEPS)))];

const TAGS = EVERY_MARKER_NAME.filter((name) => !MARKERS[name].noTag).flatMap((name) =>
  (isSchemaMarker(name) ? PREFIXES : [""]).map((prefix) => prefix + name),
);

/** It goes after eslint-plugin-jsdoc's own config. */
const config: EslintConfig = {
  name: "crdgen",
  settings: {
    jsdoc: {
      structuredTags: Object.fromEntries(TAGS.map((tag) => [tag, { name: "text", type: false, required: [] }])),
    },
  },
  rules: {
    // With `typed`, its fix deletes @enum and @type.
    "jsdoc/check-tag-names": ["warn", { typed: false }],
    // It takes the map in `@rule { ... }` for a type.
    "jsdoc/valid-types": "off",
    // It refuses `@version v1beta1`.
    "jsdoc/check-values": "off",
    // It refuses `@default @daily`.
    "jsdoc/escape-inline-tags": "off",
    // Its fix deletes the value of `@default *`, and the bullets of a description.
    "jsdoc/no-multi-asterisks": "off",
    // Its fix deletes the kubebuilder markers below a tag such as @readonly.
    "jsdoc/empty-tags": "off",
  },
};

export default config;
