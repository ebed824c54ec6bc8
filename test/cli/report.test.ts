import { join } from "node:path";
import { expect, test } from "vitest";
import { codeFrame } from "../../src/cli/report/code-frame.js";
import { annotation } from "../../src/cli/report/github.js";
import { repositoryPaths } from "../../src/cli/report/repository-path.js";
import { diagnostic } from "../../src/core/diagnostic.js";
import { crdgen, project } from "../support/project.js";

const underline = (text, place) => codeFrame(["above", text, "below", "far"], { file: "a", line: 2, ...place });

test.each([
  ["a point", "runs: many", { column: 7 }, "      ^"],
  ["a range", "runs: many # why", { column: 7, endLine: 2, endColumn: 11 }, "      ^^^^"],
  ["an empty range", "runs:", { column: 6, endLine: 2, endColumn: 6 }, "     ^"],
  ["the first line of a longer range", "out: [a,", { column: 6, endLine: 4, endColumn: 2 }, "     ^^^"],
  ["a range after an escaped character", "\x07 ab", { column: 3, endLine: 2, endColumn: 5 }, "     ^^"],
  ["as much of a long line as is shown", "x".repeat(500), { column: 1, endLine: 2, endColumn: 501 }, "^".repeat(200)],
])("the frame underlines %s", (_name, text, place, marks) => {
  const [above, , markerLine, ...below] = underline(text, place);
  expect([above, markerLine, below]).toEqual(["  1 | above", `    | ${marks}`, ["  3 | below"]]);
});

test("there is no frame for a place beyond the shown columns", () => {
  expect(underline("x".repeat(500), { column: 300 })).toEqual([]);
});

test("an annotation has the end of its range, if there is one", () => {
  const annotate = (end) =>
    annotation(diagnostic("bad-config", { message: "No.", at: { file: "a", line: 2, column: 7, ...end } }));
  expect(annotate({})).toMatch(/^::error file=a,line=2,col=7,title=bad-config::/);
  expect(annotate({ endLine: 2, endColumn: 11 })).toMatch(/^::error file=a,line=2,col=7,endLine=2,endColumn=11,title=/);
});

test.for([
  ["a repository", ["a/.git"], undefined, "b/c/d.ts"],
  ["a checkout into a subfolder", ["a/b/.git"], "a", "c/d.ts"],
  ["a submodule", ["a/.git", "a/b/.git"], "a", "b/c/d.ts"],
  ["a checkout without git", [".git"], "a", "b/c/d.ts"],
  ["a workspace that is elsewhere", ["a/b/.git", "z/.git"], "z", "c/d.ts"],
])("an annotation's path is from the root in %s", ([, marks, workspace, path]) => {
  const top = project(Object.fromEntries([...marks, "a/b/c/d.ts"].map((file) => [file, ""])));
  const fromRoot = repositoryPaths(join(top, "a/b/c"), workspace && join(top, workspace));
  expect(["d.ts", "-", "git:main:d.ts"].map(fromRoot)).toEqual([path, "-", "git:main:d.ts"]);
});

test("the command gives that path in annotations only", async () => {
  const cwd = join(project({ ".git": "", "operator/a.yaml": "a: [" }), "operator");
  const [github, text] = await Promise.all(
    ["github", "text"].map((form) => crdgen(cwd, ["check", ".", "--format", form])),
  );
  expect([github.stdout, text.stderr]).toEqual([
    expect.stringMatching(/^::error file=operator\/a\.yaml,/),
    expect.stringMatching(/^a\.yaml:/),
  ]);
});
