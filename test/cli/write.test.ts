import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { CLI, project, run, widget } from "../support/project.js";

const FILES = widget(`interface Spec {\n/** ${"Words. ".repeat(1000)}*/\na: string }`);

const inShell = (script, args) =>
  run("sh", ["-c", script, "sh", process.execPath, CLI, ...args], { cwd: project(FILES) });

test.for([["generate", "--stdout"], ["generate", "--stdout", "--format", "json"], ["docs"], ["generate", "--help"]])(
  "%j fails if a file takes only a part of its output",
  async (args) => {
    expect(await inShell('ulimit -f 1; CRDGEN_NO_CODE_CACHE=1 "$@" > output', args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("error[write-failed]: Cannot write to standard output: file too large."),
    });
  },
);

test("a stream that takes nothing is a failure, if there is something to write to it", async () => {
  const [output, error, unused] = await Promise.all([
    inShell('"$@" 1< /dev/null', ["--version"]),
    inShell('"$@" 2< /dev/null', ["verify", "--runs", "1"]),
    inShell('"$@" 2< /dev/null', ["generate", "--stdout"]),
  ]);
  expect(output).toMatchObject({ status: 2, stderr: expect.stringContaining("bad file descriptor") });
  expect([error.status, unused.status]).toEqual([2, 0]);
});

test("a closed pipe changes no exit status, however many writes follow", async () => {
  const child = spawn(process.execPath, [CLI, "generate", "--format", "github"], {
    cwd: project(widget("interface Spec {\n/** @allow ignored-format */\nname: string }")),
  });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect([status, stderr]).toEqual([0, ""]);
});
