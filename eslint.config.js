import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import importSort from "eslint-plugin-simple-import-sort";
import globals from "globals";
import tseslint from "typescript-eslint";

// These layers decide bytes and verdicts, which depend on the input alone.
const PURE_LAYERS = ["core", "schema", "apiserver", "analysis", "compiler", "emit"];

const ban = (message, ...selectors) => selectors.map((selector) => ({ selector, message }));

const NO_PRINTING = ban(
  "Only src/cli prints or exits.",
  "MemberExpression[object.name='console']",
  "MemberExpression[object.name='process'][property.name=/^(stdout|stderr|exit|exitCode)$/]",
);

const NO_REQUIRE_CACHE = ban(
  "Only src/cli changes how modules load. A library leaves that to its caller.",
  "MemberExpression[object.name=/^require/][property.name=/^(cache|extensions)$/]",
);

const NO_SURROUNDINGS = ban(
  "A pure layer has no clock, locale, randomness or process, and reaches files through a Host.",
  "MemberExpression[property.name=/^(localeCompare|toLocale|random|hrtime|getTimezoneOffset)/]",
  "MemberExpression[object.name='ts'][property.name='sys']",
  "MemberExpression[object.name='Date'][property.name='now']",
  "NewExpression[callee.name='Date'][arguments.length=0]",
  "CallExpression[callee.name=/^(Date|fetch|setTimeout|setInterval)$/]",
  "MemberExpression[object.name=/^(Intl|performance|process|crypto|globalThis)$/]",
);

const NO_NATIVE_REAL_PATH = {
  patterns: [
    {
      regex: "^node:fs",
      importNames: ["realpath", "realpathSync"],
      message: "Its answer has the platform's form. Use realPathOf in host/files.ts.",
    },
  ],
};

export default defineConfig(
  { ignores: ["**/dist/", "coverage/", ".cache/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    ignores: ["testdata/**", "example/**"],
    plugins: { "import-sort": importSort },
    rules: { "import-sort/imports": ["error", { groups: [["^node:", "^@?\\w", "^\\."]] }] },
  },
  { files: ["**/*.{ts,cts}"], extends: [tseslint.configs.recommended] },
  { files: ["**/*.cts"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  // An empty interface is an empty object in a schema.
  { files: ["testdata/**/*.ts"], rules: { "@typescript-eslint/no-empty-object-type": "off" } },
  {
    files: ["src/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-unnecessary-condition": "error",
      eqeqeq: "error",
    },
  },
  {
    files: ["src/**"],
    ignores: ["src/cli/**"],
    rules: { "no-restricted-syntax": ["error", ...NO_PRINTING, ...NO_REQUIRE_CACHE] },
  },
  {
    files: ["src/**"],
    ignores: ["src/host/files.ts"],
    rules: { "no-restricted-imports": ["error", NO_NATIVE_REAL_PATH] },
  },
  {
    files: PURE_LAYERS.map((folder) => `src/${folder}/**`),
    rules: { "no-restricted-syntax": ["error", ...NO_PRINTING, ...NO_REQUIRE_CACHE, ...NO_SURROUNDINGS] },
  },
);
