// Whatever happens to a run, every file is left whole.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, symlinkSync, truncateSync, utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { temporaryPathIn } from "../../../src/host/temporary-files.js";
import { generate } from "../../../src/index.js";
import { CLI, crdgen, project, ROOT, run, write } from "../../support/project.js";

const KINDS = ["Alpha", "Beta", "Gamma"];

const api = (edition, padding = 0) => ({
  "api/v1/kinds.ts": [
    'import type { Resource } from "crdgen";',
    ...KINDS.map(
      (kind, index) =>
        `/** ${edition}${" word".repeat(index * padding)} @group example.com */ export interface ${kind} extends Resource {}`,
    ),
  ].join("\n"),
});

async function generatedThenEdited(padding) {
  const cwd = project(api("Old"));
  await generate({ cwd, out: "out" });
  const contents = () =>
    Object.fromEntries(
      readdirSync(join(cwd, "out")).map((name) => [name, readFileSync(join(cwd, "out", name), "utf8")]),
    );
  const before = contents();
  write(cwd, api("New", padding));
  const after = Object.fromEntries((await generate({ cwd, write: false })).crds.map(({ name, text }) => [name, text]));
  return { cwd, contents, before, after };
}

/** Runs `generate` after some code of the test's own, in the same process. */
function generateAfter(cwd, prelude) {
  return run(
    process.execPath,
    ["--import", `data:text/javascript,${encodeURIComponent(prelude)}`, CLI, "generate", "-o", "out"],
    { cwd },
  );
}

test("a disk that fills up after the first file changes no file", async () => {
  const { cwd, contents, before } = await generatedThenEdited(20_000);
  // The kernel refuses a write past this size as it does one past the end of the disk.
  const { status, stderr } = await run(
    "sh",
    ["-c", 'ulimit -f 32 && exec "$0" "$@"', process.execPath, CLI, "generate", "-o", "out"],
    { cwd },
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining("write-failed")]);
  expect(contents()).toEqual(before);
});

test("a read-only folder is a clear error", async () => {
  const { cwd, contents, before } = await generatedThenEdited();
  chmodSync(cwd, 0o755);
  chmodSync(join(cwd, "out"), 0o555);
  // Root may write anywhere, so the process gives that up once it has loaded its code.
  const script = `import { changeFiles } from "${pathToFileURL(join(ROOT, "dist/host/write-files.js")).href}";
    if (process.getuid() === 0) process.seteuid(65534);
    try { changeFiles(process.cwd(), [{ path: process.cwd() + "/out/example.com_alphas.yaml", text: "new" }]); } catch (error) { console.log(error.message); }`;
  const { stdout } = await run(process.execPath, ["--input-type=module", "-e", script], { cwd });
  chmodSync(join(cwd, "out"), 0o755);
  expect(stdout).toBe("Cannot write out/example.com_alphas.yaml: permission denied.\n");
  expect(contents()).toEqual(before);
});

test("a kill between two files leaves each old or new, and the next run finishes the job", async () => {
  const { cwd, contents, before, after } = await generatedThenEdited();
  const prelude = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
    const { renameSync } = fs;
    fs.renameSync = (from, to) => { renameSync(from, to); process.kill(process.pid, "SIGKILL"); };
    syncBuiltinESMExports();`;
  expect((await generateAfter(cwd, prelude)).status).toBe("SIGKILL");
  const [first] = Object.keys(before);
  expect(contents()).toMatchObject({ ...before, [first]: after[first] });
  expect((await crdgen(cwd, ["generate", "-o", "out"])).status).toBe(0);
  expect(contents()).toEqual(after);
});

test("a rename is tried again while its target is briefly open", async () => {
  const { cwd, contents, after } = await generatedThenEdited();
  const prelude = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
    const [{ renameSync }, codes] = [fs, ["EPERM", "EBUSY", "EACCES"]];
    fs.renameSync = (from, to) => {
      if (to.endsWith(".yaml") && codes.length > 0) throw Object.assign(new Error("open"), { code: codes.pop() });
      renameSync(from, to);
    };
    syncBuiltinESMExports();`;
  expect((await generateAfter(cwd, prelude)).status).toBe(0);
  expect(contents()).toEqual(after);
});

test("a run with nothing to write removes what a killed one left, but not the files of one at work", async () => {
  const cwd = project(api("Text"));
  await generate({ cwd, out: "out" });
  const folder = join(cwd, "out");
  const ended = spawnSync(process.execPath, ["-e", ""]).pid;
  const live = () => basename(temporaryPathIn(folder));
  const killed = () => live().replace(String(process.pid), ended);
  const elsewhere = () => killed().replace("@", "@other");
  const [kept, stale] = [
    [live(), elsewhere(), "_helpers.tmp"],
    [live(), elsewhere()],
  ];
  for (const name of [...kept, ...stale, killed(), `.crdgen-${ended}-a1.tmp`]) write(folder, { [name]: "" });
  for (const name of [...stale, "_helpers.tmp"]) utimesSync(join(folder, name), 0, 0);
  await generate({ cwd, out: "out" });
  expect(
    readdirSync(folder)
      .filter((name) => name.endsWith(".tmp"))
      .sort(),
  ).toEqual(kept.sort());
});

test("two runs at once both succeed", async () => {
  const { cwd, contents, after } = await generatedThenEdited(20_000);
  const runs = await Promise.all([1, 2, 3].map(() => crdgen(cwd, ["generate", "-o", "out", "--prune"])));
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
  expect(contents()).toEqual(after);
});

test("a reader that closes the pipe is no error", async () => {
  const child = spawn(process.execPath, [CLI, "generate", "--stdout"], { cwd: project(api("Text", 20_000)) });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect([status, stderr.join("")]).toEqual([0, ""]);
});

test("a folder that links to itself is read once, and a link to itself is a clear error", async () => {
  const cwd = project(api("Text"));
  symlinkSync("..", join(cwd, "api/v1/up"));
  symlinkSync("loop", join(cwd, "loop"));
  expect((await generate({ cwd, write: false })).crds).toHaveLength(KINDS.length);
  for (const options of [{ paths: ["loop"] }, { out: "loop" }]) {
    expect((await generate({ cwd, ...options })).diagnostics).toMatchObject([
      { code: "unreadable-input", file: "loop" },
    ]);
  }
});

test.each([
  ["too large", (path) => truncateSync(path, 17 * 2 ** 20), "limit-exceeded"],
  ["in Latin-1", (path) => write("/", { [path]: Buffer.from("// é\nexport {};", "latin1") }), "unreadable-input"],
])("a source that is %s is refused by name", async (_name, spoil, code) => {
  const cwd = project(api("Text"));
  spoil(join(cwd, "api/v1/kinds.ts"));
  expect((await generate({ cwd })).diagnostics).toMatchObject([{ code, file: "api/v1/kinds.ts" }]);
});
