// Which imports the source may have. Anything that no rule here allows is an error.
// docs/internals/architecture.md explains it.

/** A layer imports only from itself and from those before it. */
const LAYERS = [
  "core",
  "schema",
  "apiserver",
  "analysis",
  "compiler",
  "emit",
  "host",
  "runtime",
  "testing",
  "project",
  "commands",
  "cli",
];

/** These end up in an operator's process, so they take less than their place would allow. */
const NARROWER = { runtime: ["core", "schema", "apiserver", "runtime"] };

/** The packages that each folder may import. */
const PACKAGES = {
  core: ["fastest-levenshtein", "json-stable-stringify"],
  apiserver: ["ajv", "re2js"],
  "apiserver/cel": ["@marcbachmann/cel-js"],
  "analysis/diff": ["picomatch"],
  "compiler/markers": ["yaml"],
  "compiler/parse": ["@eslint-community/regexpp", "ts-morph", "@ts-morph/common"],
  emit: ["prettier", "yaml"],
  host: ["ajv", "picomatch", "pidtree", "shell-quote", "stubborn-fs", "tinyexec", "tinyglobby", "yaml"],
  runtime: [
    "@kubernetes/client-node",
    "http-proxy-agent",
    "https-proxy-agent",
    "socks-proxy-agent",
    "tinyexec",
    "yaml",
  ],
  testing: ["fast-check"],
  commands: ["diff", "shell-quote", "tinyglobby"],
  "commands/lsp": ["vscode-languageserver", "vscode-languageserver-textdocument"],
  "commands/verify/second-opinion": ["ts-morph"],
  cli: ["@babel/code-frame", "commander", "picocolors"],
};

/** The layers before `host` are pure. Of Node's modules they get only those that compute, or that load a package. */
const PURE_NODE_MODULES = ["buffer", "module", "net", "path", "zlib"];

const anyOf = (names) => `(${names.join("|")})`;
const within = (folders) => ({ path: `^src/${anyOf(folders)}/` });

export default {
  forbidden: [
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    { name: "no-unresolved-imports", severity: "error", from: {}, to: { couldNotResolve: true } },
    {
      // A fault in code that both used would not show. It may name the types that say where things are written.
      name: "independent-second-opinion",
      severity: "error",
      from: within(["commands/verify/second-opinion"]),
      to: { path: "^src/compiler/", pathNot: "^src/compiler/model/resolved\\.ts$" },
    },
    {
      // The kubeconfig's paths go straight back to the system, and never reach a Host.
      name: "one-form-of-path",
      severity: "error",
      from: { pathNot: ["^src/core/portable-path\\.ts$", within(["runtime/cluster"]).path] },
      to: { dependencyTypes: ["core"], path: "^path(/|$)" },
    },
    {
      // Advice must not slow or fail another command. crdgen.yaml needs only the names of the rules.
      name: "lint-rules-only-in-lint",
      severity: "error",
      from: { pathNot: within(["analysis/lint", "commands/lint", "commands/lsp"]).path },
      to: { ...within(["analysis/lint"]), pathNot: "/settings\\.ts$" },
    },
  ],
  allowed: [
    ...LAYERS.map((layer, index) => ({
      from: within([layer]),
      to: within(NARROWER[layer] ?? LAYERS.slice(0, index + 1)),
    })),
    ...Object.entries(PACKAGES).map(([folder, packages]) => ({
      from: within([folder]),
      to: { path: `(^|/)node_modules/${anyOf(packages)}/` },
    })),
    { from: within(LAYERS), to: { dependencyTypes: ["core"], path: `^${anyOf(PURE_NODE_MODULES)}$` } },
    { from: within(LAYERS.slice(LAYERS.indexOf("host"))), to: { dependencyTypes: ["core"] } },
    { from: within(["runtime"]), to: { path: "^src/types\\.ts$" } },
    { from: { path: "^src/index\\.ts$" }, to: { path: "^src/types\\.ts$" } },
    { from: { path: "^src/index\\.ts$" }, to: within(LAYERS.slice(0, LAYERS.indexOf("cli"))) },
    { from: within(["eslint"]), to: within(["compiler/markers"]) },
    { from: within(["cli"]), to: { path: "^src/index\\.ts$" } },
  ],
  allowedSeverity: "error",
  options: {
    doNotFollow: { path: "node_modules" },
    // An import of a type counts too.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
