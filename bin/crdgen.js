#!/usr/bin/env node
// The rest is CommonJS, which Node loads faster: importing a built-in module loads every part of it.
import { createRequire } from "node:module";

createRequire(import.meta.url)("../dist/start.cjs");
