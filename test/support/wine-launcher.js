// Runs under wine, where Node cannot use a pipe that comes from Linux. So a request and its result are files.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const file = process.argv[2];
const { cwd, args } = JSON.parse(readFileSync(file, "utf8"));
// As after an installation of Node, npm.cmd and npx.cmd are on the path.
process.env.PATH = `${dirname(process.execPath)};${process.env.PATH}`;
const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
writeFileSync(file, JSON.stringify({ status, stdout, stderr }));
