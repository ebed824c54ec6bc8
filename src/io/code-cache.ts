// Loads a large CommonJS file with V8's compiled code from an earlier process, which takes a third of the time.
// The cache holds code and no result. If it is stale, damaged or cannot be written, loading is only slower.
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";
import { isMainThread } from "node:worker_threads";
import { crc32 } from "node:zlib";

const CHECKSUM_BYTES = 4;

function cacheFileFor(path: string): string {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "crdgen");
  return join(folder, `${basename(path)}-${process.version}-${process.arch}-${crc32(path).toString(16)}`);
}

/** V8 checks neither that cached code is whole nor, beyond its length, that the source is the same. */
function checksum(source: Uint8Array, code: Uint8Array): number {
  return crc32(code, crc32(source));
}

function readCache(path: string, source: Uint8Array): Uint8Array | undefined {
  try {
    const file = cacheFileFor(path);
    // This is code that we will run, so it must be the user's own.
    if (statSync(file).uid !== (process.getuid?.() ?? 0)) return undefined;
    const stored = readFileSync(file);
    const code = stored.subarray(CHECKSUM_BYTES);
    return stored.readUInt32BE() === checksum(source, code) ? code : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(path: string, source: Uint8Array, script: Script): void {
  let temporary: string | undefined;
  try {
    const file = cacheFileFor(path);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const code = script.createCachedData();
    const head = Buffer.alloc(CHECKSUM_BYTES);
    head.writeUInt32BE(checksum(source, code));
    writeFileSync(`${file}.${process.pid}`, "", { mode: 0o600 });
    temporary = `${file}.${process.pid}`;
    writeFileSync(temporary, Buffer.concat([head, code]));
    renameSync(temporary, file);
  } catch {
    if (temporary !== undefined) rmSync(temporary, { force: true });
  }
}

/** Gives the file's exports, as `require` would; a later `require` of it gets the same. */
export function loadWithCodeCache(path: string): unknown {
  const require = createRequire(path);
  const loaded = require.cache[path];
  if (loaded) return loaded.exports;
  const source = readFileSync(path);
  const cachedData = process.env.CRDGEN_NO_CODE_CACHE ? undefined : readCache(path, source);
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${source.toString()}\n})`;
  const script = new Script(wrapped, { filename: path, cachedData });
  const module = Object.assign(new Module(path), { filename: path, loaded: true });
  (script.runInThisContext() as (...args: unknown[]) => void)(module.exports, require, module, path, dirname(path));
  require.cache[path] = module;
  // At exit, so that it has the functions that were compiled on their first call.
  const isWanted = isMainThread && !process.env.CRDGEN_NO_CODE_CACHE && script.cachedDataRejected !== false;
  if (isWanted) process.once("exit", () => writeCache(path, source, script));
  return module.exports;
}
