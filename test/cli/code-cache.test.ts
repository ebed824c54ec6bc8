import { readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { crdgen, project, ROOT, run, widget, write } from "../support/project.js";

const LOADER = pathToFileURL(join(ROOT, "dist/cli/code-cache.js")).href;

function setUp() {
  const cwd = project({ "answer.cjs": "module.exports = () => 41;" });
  const script = `import { loadWithCodeCache } from "${LOADER}"; console.log(loadWithCodeCache(process.argv[1])());`;
  const load = (cache = "cache") =>
    run(process.execPath, ["--input-type=module", "-e", script, join(cwd, "answer.cjs")], {
      env: { XDG_CACHE_HOME: join(cwd, cache) },
    });
  const cacheFile = () => globSync("cache/**", { cwd, absolute: true }).join();
  return { cwd, load, cacheFile };
}

const printed = (stdout) => ({ status: 0, stdout, stderr: "" });

test("a good cache is used and left alone", async () => {
  const { load, cacheFile } = setUp();
  await load();
  const { ino } = statSync(cacheFile());
  expect(await load()).toEqual(printed("41\n"));
  expect(statSync(cacheFile()).ino).toBe(ino);
});

test("a stale cache is not used, though the source has the same length", async () => {
  const { cwd, load } = setUp();
  await load();
  write(cwd, { "answer.cjs": "module.exports = () => 42;" });
  expect(await load()).toEqual(printed("42\n"));
});

test.each([
  ["overwritten in part", (bytes) => bytes.fill(7, 60, 200)],
  ["cut short", (bytes) => bytes.subarray(0, 2)],
])("a cache that is %s is replaced", async (_name, damage) => {
  const { load, cacheFile } = setUp();
  await load();
  const damaged = damage(readFileSync(cacheFile()));
  writeFileSync(cacheFile(), damaged);
  expect(await load()).toEqual(printed("41\n"));
  expect(readFileSync(cacheFile())).not.toEqual(damaged);
});

test("a cache that cannot be written does no harm", async () => {
  expect(await setUp().load("answer.cjs")).toEqual(printed("41\n"));
});

async function cachedBy(start) {
  const cwd = project(widget("interface Spec { size: Int32 }"));
  expect(await start(cwd, { env: { XDG_CACHE_HOME: join(cwd, "cache") } })).toMatchObject({ status: 0 });
  return globSync("cache/**", { cwd })
    .map((path) => basename(path))
    .sort();
}

test("the CLI caches the parser, and loads no more of the compiler than a command needs", async () => {
  expect(await cachedBy((cwd, options) => crdgen(cwd, ["generate"], options))).toEqual([
    "cli.cjs.generate",
    "syntax.cjs.any",
  ]);
  expect(await cachedBy((cwd, options) => crdgen(cwd, ["--version"], options))).toEqual(["cli.cjs.any"]);
});

test("the library writes no cache, nor do the processes that it starts", async () => {
  const script = `import { generate, verify } from "${pathToFileURL(join(ROOT, "dist/index.js")).href}";
    process.exitCode = (await generate()).ok && (await verify({ runs: 2 })).ok ? 0 : 1;`;
  const start = (cwd, options) => run(process.execPath, ["--input-type=module", "-e", script], { cwd, ...options });
  expect(await cachedBy(start)).toEqual([]);
});

test("the caches of other versions go once they have lain unused for a month", async () => {
  const { cwd, load } = setUp();
  const names = ["0.0.1-node-v20.0.0-x64/a", "0.0.2-node-v20.0.0-x64/a", "notes/a"];
  write(join(cwd, "cache/crdgen"), Object.fromEntries(names.map((name) => [name, ""])));
  const longAgo = new Date(Date.now() - 31 * 24 * 60 * 60 * 1000);
  for (const name of [names[0], names[2]]) utimesSync(join(cwd, "cache/crdgen", name), longAgo, longAgo);
  await load();
  expect(globSync("*/a", { cwd: join(cwd, "cache/crdgen") }).sort()).toEqual(names.slice(1));
});
