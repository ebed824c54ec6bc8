// Starts the bundled CLI. This file is bundled apart from it, because it is what loads the code cache.
import { PACKAGE_FOLDER } from "../core/installation.js";
import { join } from "../core/portable-path.js";
import { cacheCompilerOnDemand, loadWithCodeCache } from "./code-cache.js";
import type * as Cli from "./main.js";

cacheCompilerOnDemand();

const args = process.argv.slice(2);
// The language server writes no file, and starts too seldom to need the cache.
if (args[0] === "lsp") process.env.CRDGEN_NO_CODE_CACHE = "1";
const { main } = loadWithCodeCache(join(PACKAGE_FOLDER, "dist", "cli.cjs"), args[0]) as typeof Cli;

// A run whose work never ends must not pass.
process.exitCode = 2;
void main(args).then((status) => (process.exitCode = status));
