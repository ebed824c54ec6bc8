// Loads a large CommonJS file with V8's compiled code from an earlier process, which takes a third of the time.
// The cache holds code and no result. If it is stale, damaged or cannot be written, loading is only slower.
import { isAscii } from "node:buffer";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { homedir } from "node:os";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { COMPILER_MODULE, requireNow, SYNTAX_MODULE } from "../core/installation.js";
import { basename, dirname, join } from "../core/portable-path.js";
import { packageVersion } from "../host/package.js";

const CHECKSUM_BYTES = 4;
const IDLE_MS = 30 * 24 * 60 * 60 * 1000;

/** One file, however many places crdgen is installed in, so that the folder does not grow with each. */
function cacheFile(name: string): string {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "crdgen");
  return join(folder, `${packageVersion()}-node-${process.version}-${process.arch}`, name);
}

/** V8 does not check that cached code is intact, and compares only the length of the source. */
function checksum(source: Uint8Array, code: Uint8Array): number {
  return crc32(code, crc32(source));
}

function readCache(name: string, source: Uint8Array): Uint8Array | undefined {
  try {
    const file = cacheFile(name);
    // This is code that we will run, so it must be the user's own.
    if (statSync(file).uid !== (process.getuid?.() ?? 0)) return undefined;
    const stored = readFileSync(file);
    const code = stored.subarray(CHECKSUM_BYTES);
    return stored.readUInt32BE() === checksum(source, code) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** Another project may still use another version, so its folder goes only when nothing has read it for a while. */
function pruneBeside(folder: string): void {
  const isIdle = (path: string): boolean => {
    const { atimeMs, mtimeMs } = statSync(path);
    return Date.now() - Math.max(atimeMs, mtimeMs) > IDLE_MS;
  };
  for (const name of readdirSync(dirname(folder)).filter((each) => each.includes("-node-v"))) {
    const other = join(dirname(folder), name);
    if (other !== folder && readdirSync(other).every((file) => isIdle(join(other, file))))
      rmSync(other, { recursive: true, force: true });
  }
}

function writeCache(name: string, source: Uint8Array, script: Script): void {
  let temporary: string | undefined;
  try {
    const file = cacheFile(name);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const code = script.createCachedData();
    const head = Buffer.alloc(CHECKSUM_BYTES);
    head.writeUInt32BE(checksum(source, code));
    writeFileSync(`${file}.${process.pid}`, "", { mode: 0o600 });
    temporary = `${file}.${process.pid}`;
    writeFileSync(temporary, Buffer.concat([head, code]));
    renameSync(temporary, file);
    pruneBeside(dirname(file));
  } catch {
    if (temporary !== undefined) rmSync(temporary, { force: true });
  }
}

/**
 * Returns the file's exports, as `require` would; a later `require` of it gets the same. Each `use` calls other
 * functions of the file, and so has a cache of its own.
 */
export function loadWithCodeCache(path: string, use = ""): unknown {
  const name = `${basename(path)}.${/^[a-z]+$/.test(use) ? use : "any"}`;
  const require = createRequire(path);
  const source = readFileSync(path);
  const cachedData = process.env.CRDGEN_NO_CODE_CACHE ? undefined : readCache(name, source);
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${source.toString(isAscii(source) ? "latin1" : "utf8")}\n})`;
  const script = new Script(wrapped, { filename: path, cachedData });
  const module = Object.assign(new Module(path), { filename: path, loaded: true });
  (script.runInThisContext() as (...args: unknown[]) => void)(module.exports, require, module, path, dirname(path));
  require.cache[path] = module;
  // At exit, so that it has the functions that were compiled on their first call.
  const isWanted = !process.env.CRDGEN_NO_CODE_CACHE && script.cachedDataRejected !== false;
  if (isWanted) process.once("exit", () => writeCache(name, source, script));
  return module.exports;
}

/** Makes the first `require` of a file use the code cache. A command that has no need of it does not load it. */
function cacheOnDemand(path: string): void {
  const placeholder = Object.assign(new Module(path), { filename: path, loaded: true });
  let exports: unknown;
  Object.defineProperty(placeholder, "exports", { get: () => (exports ??= loadWithCodeCache(path)) });
  requireNow.cache[path] ??= placeholder;
}

export function cacheCompilerOnDemand(): void {
  cacheOnDemand(SYNTAX_MODULE);
  cacheOnDemand(requireNow.resolve(COMPILER_MODULE));
}
