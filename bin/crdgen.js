#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { cacheCompilerOnDemand, loadWithCodeCache } from "../dist/cli/code-cache.js";

cacheCompilerOnDemand();

const args = process.argv.slice(2);
const { main } = loadWithCodeCache(fileURLToPath(new URL("../dist/cli.cjs", import.meta.url)), args[0]);

process.exitCode = await main(args);
