import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { flake } from "../../../src/index.js";
import { CLI, crdgen, project } from "../../support/project.js";

/** A command that runs `script` with the run's number in $n and the output folder in $out. */
const counting = (script, out = "{out}") => [
  "sh",
  "-c",
  `n=$(($(cat count 2>/dev/null || echo 0) + 1)); echo $n > count; out=$0; mkdir -p "$out"; ${script}`,
  out,
];

/** A command that gives each of these texts in turn. */
function takingTurns(name, texts) {
  const cwd = project(Object.fromEntries(texts.map((text, index) => [`text${index + 1}`, text])));
  return { cwd, runs: texts.length, command: counting(`cp text$n "$out/${name}"`) };
}

const messagesFor = async (name, texts) =>
  (await flake(takingTurns(name, texts))).diagnostics.map(({ message }) => message);

const crd = (names, spec = "{}") => `kind: CustomResourceDefinition
metadata: { name: vspherevms.example.com }
spec:
  names: ${names}
  versions: [{ name: v1, schema: { openAPIV3Schema: { properties: { spec: ${spec} } } } }]
`;

describe("what varies", () => {
  test("a field is reported with its values and their counts", async () => {
    const [given, bare] = [crd("{ categories: [cluster-api] }"), crd("{}")];
    const { cwd, command } = takingTurns("vms.yaml", [bare, given, given, bare, given]);
    const { status, stderr } = await crdgen(cwd, ["flake", "--runs", "5", "--", ...command]);
    expect(status).toBe(1);
    expect(stderr).toContain(
      "vspherevms spec.names.categories: [cluster-api] in 3 runs, absent in 2. The meaning changed.",
    );
    expect(stderr).toContain("5 runs gave 2 different outputs:\n  3 runs, first in run 2\n  2 runs, first in run 1\n");
  });

  test("rules that swap places are a change of order, which can be allowed", async () => {
    const rules = (...texts) =>
      crd("{}", JSON.stringify({ "x-kubernetes-validations": texts.map((rule) => ({ rule })) }));
    const texts = [rules("a", "b"), rules("b", "a")];
    expect(await messagesFor("a.yaml", texts)).toEqual([
      "vspherevms v1 spec (x-kubernetes-validations): [a, b] in 1 run, [b, a] in 1. Only the order changed.",
    ]);
    expect((await flake(takingTurns("a.yaml", texts))).diagnostics).toMatchObject([{ code: "flaky-order" }]);
    expect((await flake({ ...takingTurns("a.yaml", texts), allow: ["flaky-order"] })).ok).toBe(true);
  });

  test.each([
    ["keys", '{"a":1,"b":2}', '{"b":2,"a":1}', [["order", undefined]]],
    ["a list of scalars", '{"l":[1,2]}', '{"l":[2,1]}', [["order", "l"]]],
    ["a repeated item", '{"l":[1,1,2]}', '{"l":[1,2,2]}', [["meaning", "l"]]],
    ["text for a number", '{"a":1}', '{"a":"1"}', [["meaning", "a"]]],
    ["null for nothing", '{"a":null}', "{}", [["meaning", "a"]]],
    ["the last digit", '{"a":9007199254740993}', '{"a":9007199254740992}', [["meaning", "a"]]],
    ["an odd key", '{"__proto__":{"a.b":1}}', '{"__proto__":{"a.b":2}}', [["meaning", '__proto__["a.b"]']]],
    ["an unnamed item", '[{"a":1},{"a":[2,3]}]', '[{"a":1},{"a":[3,2]}]', [["order", "[1].a"]]],
    [
      "a moved and changed item",
      '[{"name":"a","v":1},{"name":"b"}]',
      '[{"name":"b"},{"name":"a","v":2}]',
      [
        ["order", undefined],
        ["meaning", "[name=a].v"],
      ],
    ],
    ["layout", '{"a":1}', '{ "a": 1 }', [["text", undefined]]],
    ["a broken file", '{"a":1}', '{"a":', [["text", undefined]]],
  ])("in JSON: %s", async (_name, first, second, expected) => {
    const { variations } = await flake(takingTurns("a.json", [first, second]));
    expect(variations.map(({ change, path }) => [change, path])).toEqual(expected);
  });

  test("a value in a named item has a path that names the item", async () => {
    const texts = ["string", "integer"].map((type) => crd("{}", `{ items: { type: ${type} } }`));
    expect((await flake(takingTurns("a.yaml", texts))).diagnostics).toMatchObject([
      {
        code: "flaky-value",
        path: "spec.versions[name=v1].schema.openAPIV3Schema.properties.spec.items.type",
        message: "vspherevms v1 spec[*] (type): string in 1 run, integer in 1. The meaning changed.",
      },
    ]);
  });

  test("documents are matched by name", async () => {
    const role = (name, verb) => `---\nkind: Role\nmetadata: { name: ${name} }\nverb: ${verb}\n`;
    expect(
      await messagesFor("a.yaml", [role("a", "get") + role("b", "get"), role("b", "list") + role("a", "get")]),
    ).toEqual([
      "Role/b verb: get in 1 run, list in 1. The meaning changed.",
      "a.yaml: [Role/a, Role/b] in 1 run, [Role/b, Role/a] in 1. Only the order changed.",
    ]);
  });

  test.each([
    ["a\nb\n", "a\nc\n", "-b\n+c"],
    ["a\n", "a\r\n", "line endings"],
    ["\0a", "\0b", "not text"],
  ])("another file gets a text diff: %j and %j", async (first, second, detail) => {
    expect((await flake(takingTurns("zz.go", [first, second]))).diagnostics).toMatchObject([
      { code: "flaky-text", file: "zz.go", detail: expect.stringContaining(detail) },
    ]);
  });

  test("a steady command passes, though it writes its folder's path, and no shell reads its words", async () => {
    const cwd = project();
    const command = ["sh", "-c", 'echo "$0" > "$0/path"; echo "$1" > word', "{out}", "$HOME; *"];
    const { status, stdout } = await crdgen(cwd, ["flake", "--verbose", "--", ...command]);
    expect([status, stdout]).toEqual([
      0,
      "10 runs gave the same output.\nThat rules out a flake rate of 26% or more, with 95% confidence.\n",
    ]);
    expect(readFileSync(join(cwd, "word"), "utf8")).toBe("$HOME; *\n");
  });
});

describe("a file that comes and goes", () => {
  const SOMETIMES = 'echo a > "$out/a"; if [ $((n % 2)) = 1 ]; then echo b > "$out/b"; fi';

  test.each([
    ["{out}", "b"],
    ["gen", "gen/b"],
  ])("is reported in %s, and nothing of the user's is removed", async (out, file) => {
    const cwd = project({ "gen/mine": "mine" });
    const { diagnostics } = await flake({ cwd, out: "gen", runs: 5, command: counting(SOMETIMES, out) });
    expect(diagnostics).toMatchObject([
      { code: "flaky-presence", message: `${file} comes and goes: present in 3 runs, absent in 2.` },
    ]);
    expect(readFileSync(join(cwd, "gen/mine"), "utf8")).toBe("mine");
  });

  test("gives no answer where the command wrote only once, and no rate where that is allowed", async () => {
    const options = { out: "gen", runs: 6, command: counting('[ -e "$out/a" ] || echo a > "$out/a"', "gen") };
    expect(await flake({ cwd: project(), ...options })).toMatchObject({
      outcome: "aborted",
      diagnostics: [{ code: "nothing-judged" }],
      idleRuns: 5,
    });
    const allowed = await flake({ cwd: project(), ...options, allow: ["nothing-judged"] });
    expect([allowed.ok, allowed.flakeRateRuledOut]).toEqual([true, undefined]);
  });

  test("gives no answer where the folder cannot tell", async () => {
    const command = counting('echo a > "$out/a"; [ $n != 1 ] || echo b > "$out/b"', "gen");
    expect(await flake({ cwd: project(), out: "gen", runs: 3, command })).toMatchObject({
      outcome: "aborted",
      diagnostics: [{ code: "written-once", file: "gen/b" }],
    });
  });
});

test("--fail-fast stops at the first difference, and --keep adds one copy of each output", async () => {
  const cwd = project({ "kept/output-1": "mine" });
  const command = counting('echo $((n / 3)) > "$out/a.txt"');
  const { stdout } = await crdgen(cwd, [
    "flake",
    "--fail-fast",
    "--keep",
    "kept",
    "--format",
    "json",
    "--",
    ...command,
  ]);
  expect(JSON.parse(stdout)).toMatchObject({
    runs: 3,
    outputs: [
      { runs: 2, kept: "kept/output-2" },
      { runs: 1, firstRun: 3, kept: "kept/output-3" },
    ],
  });
  const kept = ["output-1", "output-2/a.txt", "output-3/a.txt"].map((path) =>
    readFileSync(join(cwd, "kept", path), "utf8"),
  );
  expect(kept).toEqual(["mine", "0\n", "1\n"]);
});

test.each([
  [
    counting('echo a > "$out/a"; [ $n = 1 ] || { echo said; echo cried >&2; exit 7; }'),
    /In run 2, sh failed with status 7[^]*(said[^]*cried|cried[^]*said)/,
  ],
  [["true", "{out}"], /no-output/],
  [["sh", "-c", "[ -e done ] || touch done {out}/a"], /empty after run 2, though each run before it left files/],
  [["true"], /config\/crd\/bases is empty/],
  [["./nowhere"], /Cannot start .*no such file/],
  [[], /usage/],
])("there is no answer from %j", async (command, pattern) => {
  expect(await crdgen(project(), ["flake", "--", ...command])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(pattern),
  });
});

test.each([
  ["command-failed", { command: ["false"] }],
  ["no-output", { command: ["true", "{out}"] }],
  ["usage", { runs: 0 }],
  ["usage", { timeoutSeconds: 0 }],
  ["limit-exceeded", { runs: 100_001 }],
  ["write-failed", { keep: "file/kept" }],
])("the library reports %s for %j", async (code, options) => {
  const result = await flake({ cwd: project({ file: "" }), command: ["touch", "{out}/a"], ...options });
  expect(result).toMatchObject({ outcome: "aborted", diagnostics: [{ code }] });
});

test("the one run that crdgen.yaml may give verify is made two", async () => {
  const { status, stdout } = await crdgen(project({ "crdgen.yaml": "runs: 1" }), ["flake", "--", "touch", "{out}/a"]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("2 runs gave the same output")]);
});

describe("nothing is left behind", () => {
  // The shell and its child both ignore SIGTERM.
  const STUBBORN = ["sh", "-c", 'trap "" TERM; sleep 300 & echo $$ $! > pids.tmp; mv pids.tmp pids; wait', "{out}"];

  function isRunning(pid) {
    try {
      process.kill(Number(pid), 0);
      // A container's first process may never collect an orphan that has ended.
      return !existsSync("/proc") || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z");
    } catch {
      return false;
    }
  }

  async function expectClean(cwd, temporary) {
    const pids = readFileSync(join(cwd, "pids"), "utf8").trim().split(" ");
    await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 10_000);
    expect(readdirSync(temporary)).toEqual([]);
  }

  test("after a timeout", async () => {
    const [cwd, temporary] = [project(), project()];
    const result = await crdgen(cwd, ["flake", "--timeout", "1", "--", ...STUBBORN], { env: { TMPDIR: temporary } });
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("timed out after 1 s") });
    await expectClean(cwd, temporary);
  });

  test("after Ctrl-C", async () => {
    const [cwd, temporary] = [project(), project()];
    const cli = spawn(process.execPath, [CLI, "flake", "--", ...STUBBORN], {
      cwd,
      env: { ...process.env, TMPDIR: temporary },
    });
    await vi.waitUntil(() => existsSync(join(cwd, "pids")), 60_000);
    cli.kill("SIGINT");
    expect(await once(cli, "exit")).toEqual([130, null]);
    await expectClean(cwd, temporary);
  });
});
