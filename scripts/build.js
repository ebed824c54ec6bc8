// Builds a clean dist: the library as modules, and the CLI as one file as well, which starts several times faster.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build, transform } from "esbuild";
import { cutCompiler } from "./cut-compiler.js";

const require = createRequire(import.meta.url);

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, [require.resolve("typescript/bin/tsc")], { stdio: "inherit" });

const { COMPILER_MODULE, SYNTAX_MODULE } = await import("../dist/core/installation.js");
const { SYNTAX_EXPORTS } = await import("../dist/compiler/parse/syntax-exports.js");
const compiler = require.resolve(COMPILER_MODULE);
const declarations = readFileSync(join(compiler, "../../lib/typescript.d.ts"), "utf8");
const nodeTests = new Set(declarations.match(/(?<=^ {4}function )is\w+/gm));
const cut = cutCompiler(compiler, [...SYNTAX_EXPORTS, ...nodeTests]);
writeFileSync(SYNTAX_MODULE, (await transform(cut, { minify: true, format: "cjs", legalComments: "inline" })).code);

const { metafile } = await build({
  entryPoints: { cli: "dist/cli/main.js", start: "dist/cli/start.js" },
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20",
  // Large, and seldom needed.
  external: [
    "prettier",
    "@kubernetes/client-node",
    "*-proxy-agent",
    "vscode-languageserver*",
    "./dist/runtime/cluster/import-client.cjs",
  ],
  // Its ES module finds picomatch through a `require` of its own making, and so would load a second copy from disk.
  alias: { fdir: require.resolve("fdir") },
  // Less text is read faster. Names are kept for stack traces.
  minifyWhitespace: true,
  // A script with a code cache cannot call import().
  supported: { "dynamic-import": false },
  banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
  define: { "import.meta.url": "moduleUrl" },
  metafile: true,
  logLevel: "warning",
});

const packages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []),
);
const notices = [...packages].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8"));
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
});
writeFileSync("dist/cli.licences.txt", ["cli.cjs contains these packages.", ...notices].join("\n\n---\n\n"));
