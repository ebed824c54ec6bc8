import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

// For each folder of src, the others that it may import. Data flows one way: parse, merge, check, emit.
const MAY_IMPORT = {
  model: [],
  io: ["model"],
  config: ["model", "io"],
  init: ["model", "io", "config", "generate"],
  markers: ["model"],
  parse: ["model", "io", "markers"],
  merge: ["model", "markers"],
  emit: ["model", "io"],
  manifests: ["model", "io"],
  formats: ["model"],
  cel: ["model", "formats"],
  admission: ["model", "formats", "cel"],
  check: ["model", "io", "manifests", "formats", "cel", "admission"],
  generate: ["model", "io", "parse", "merge", "check", "emit"],
  inputs: ["model", "io", "manifests", "merge", "generate"],
  verify: ["model", "io", "emit", "generate"],
  flake: ["model", "io", "manifests", "generate", "verify"],
  explain: ["model", "io", "merge", "generate"],
  watch: ["model", "io", "generate"],
  validate: ["model", "io", "manifests", "inputs", "admission", "check", "emit"],
  diff: ["model", "io", "config", "manifests", "inputs", "formats", "admission"],
  import: ["model", "io", "markers", "merge", "emit", "manifests", "inputs", "check", "generate"],
  docs: ["model", "io", "inputs", "generate"],
  runtime: ["model"],
  apply: ["model", "io", "config", "manifests", "inputs", "generate", "diff", "runtime"],
};

// What decides the bytes of a CRD.
const DETERMINISTIC = ["model", "markers", "parse", "merge", "check", "emit", "generate", "import", "docs"];

function importRules(folder, allowed) {
  const others = [...Object.keys(MAY_IMPORT), "cli"].filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${others.join("|")})/`,
      allowTypeImports: folder === "model",
      message: "See docs/architecture.md.",
    },
    ...(folder === "parse" ? [] : [{ regex: "ts-morph", message: "Only src/parse knows the compiler." }]),
    ...(["model", "markers", "merge"].includes(folder) ? [{ regex: "^node:", message: "This folder is pure." }] : []),
  ];
  return {
    files: [`src/${folder}/**`],
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
  };
}

const ban = (message, ...selectors) => selectors.map((selector) => ({ selector, message }));

const NO_PRINTING = ban(
  "Only src/cli prints or exits.",
  "MemberExpression[object.name='console']",
  "MemberExpression[object.name='process'][property.name=/^(stdout|stderr|exit|exitCode)$/]",
);

const NO_CHANCE = ban(
  "The output must be the same on every run and machine.",
  "MemberExpression[property.name=/^(localeCompare|toLocale|random|hrtime)/]",
  "Identifier[name=/^(Date|Intl|performance|randomUUID|randomBytes|randomInt)$/]",
);

export default defineConfig(
  { ignores: ["dist/", "coverage/", ".cache/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["**/*.ts"], extends: [tseslint.configs.recommended] },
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
  Object.entries(MAY_IMPORT).map(([folder, allowed]) => importRules(folder, allowed)),
  { files: ["src/**"], ignores: ["src/cli/**"], rules: { "no-restricted-syntax": ["error", ...NO_PRINTING] } },
  {
    files: DETERMINISTIC.map((folder) => `src/${folder}/**`),
    rules: { "no-restricted-syntax": ["error", ...NO_PRINTING, ...NO_CHANCE] },
  },
);
