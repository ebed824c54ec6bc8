import { describe, expect, test } from "vitest";
import { fieldsAt } from "../../src/compiler/position.js";
import { showPath } from "../../src/core/path.js";
import { memoryHost } from "../../src/host/memory-host.js";
import { explain } from "../../src/index.js";
import { Compiler } from "../../src/project/compiler.js";
import { project } from "../support/project.js";

const kind = (name, fields) => `import type { Resource } from "crdgen"; import type { Shared } from "./shared.js";
export interface ${name} extends Resource<"example.com/v1"> { spec: {
${fields}
} }`;

const filesWith = (pot, pan, shared = "a?: string") => ({
  "api/v1/pot.ts": kind("Pot", pot),
  "api/v1/pan.ts": kind("Pan", pan),
  "api/v1/shared.ts": `export interface Shared {\n${shared}\n}`,
});

const compiled = (files) => new Compiler().compile(memoryHost(files), {});
const errorsIn = async (files) =>
  (await compiled(files)).diagnostics.map(({ code, file }) => `${code} ${file.slice(7)}`);

const MISSPELT = "/** @maxLenght 3 */ name?: string";
const BAD_RULE = "/** @rule self.b == '' */ shared?: Shared";

describe("one run shows", () => {
  test.each([
    [MISSPELT, "unknown-marker"],
    ["name?: Gone", "unresolved-type"],
    ["name?: string |", "syntax-error"],
  ])("a kind's error beside %s in another", async (mistake, code) => {
    const badDefault = "/** @default c */ mode?: 'a' | 'b'";
    expect(await errorsIn(filesWith(mistake, badDefault))).toEqual(["bad-default pan.ts", `${code} pot.ts`]);
  });

  test("a rule's error beside a misspelt tag in another file of the same kind", async () => {
    expect(await errorsIn(filesWith("a?: string", BAD_RULE, MISSPELT))).toEqual([
      "rule-unknown-field pan.ts",
      "unknown-marker shared.ts",
    ]);
  });

  test("no error that only follows from another", async () => {
    const unbounded = "/** @maxItemz 3\n@rule self.all(a, self.all(b, a != b + 'x')) */ list?: string[]";
    expect(await errorsIn(filesWith("a?: string", unbounded.replace("@maxItemz 3", "")))).toContain("rule-cost pan.ts");
    expect(await errorsIn(filesWith("a?: string", unbounded))).toEqual(["unknown-marker pan.ts"]);
    expect(await errorsIn(filesWith("a?: string", BAD_RULE, "b?: Gone"))).toEqual(["unresolved-type shared.ts"]);
  });
});

test("a kind with an error has a model, which says what is at a place", async () => {
  const api = await compiled(filesWith(`${MISSPELT};\nshared?: Shared`, "list?: Shared[]"));
  const at = (file, line) =>
    fieldsAt(api, { file: `api/v1/${file}`, line, column: 3 }).map(
      ({ crd, path }) => `${crd.kind.value} ${showPath(path)}`,
    );
  expect(api.crds).toEqual([]);
  expect(at("pot.ts", 3)).toEqual(["Pot spec.name"]);
  expect(at("pot.ts", 2)).toEqual(["Pot "]);
  expect(at("shared.ts", 2)).toEqual(["Pan spec.list[*].a", "Pot spec.shared.a"]);
  expect(at("pot.ts", 1)).toEqual([]);
  expect([...api.filesOf(api.kinds[0].at)].sort()).toEqual(["api/v1/pan.ts", "api/v1/shared.ts"]);
});

test("explain takes a place, and shows what it can beside an error", async () => {
  const cwd = project(filesWith(MISSPELT, "list?: Shared[]"));
  expect(await explain({ cwd, target: "api/v1/shared.ts:2" })).toMatchObject({
    outcome: "aborted",
    diagnostics: [{ code: "unknown-marker" }],
    kinds: [{ kind: "Pan", path: "spec.list[*].a" }],
  });
  const codeFor = async (target) => (await explain({ cwd, target, allow: ["unknown-marker"] })).diagnostics[0].code;
  expect(await codeFor("api/v1/pan.ts:1")).toBe("unknown-explain-target");
  expect(await codeFor("api/v1/pan.ts:99")).toBe("usage");
});

test("an edit to one kind leaves the other's work, and a remembered finding moves with its line", async () => {
  const compiler = new Compiler({ isLongLived: true });
  const run = (pot) => compiler.compile(memoryHost(filesWith(pot, "shared?: Shared")), { allow: ["unknown-marker"] });
  const [first, second] = [await run("a?: string"), await run("b?: string")];
  expect(second.crds.map(({ crd }, index) => crd === first.crds[index].crd)).toEqual([true, false]);
  expect((await run("a: {}")).diagnostics).toMatchObject([{ code: "pruned-empty", line: 3 }]);
  expect((await run("\n\na: {}")).diagnostics).toMatchObject([{ code: "pruned-empty", line: 5 }]);
});

test("a run that is cancelled rejects, and the next is right", async () => {
  const compiler = new Compiler({ isLongLived: true });
  const [before, after] = ["a?: string", "b?: string"].map((field) =>
    filesWith("shared?: Shared", "c?: string", field),
  );
  const controller = new AbortController();
  const host = memoryHost(before);
  const readText = (path) => (controller.abort("edited"), host.readText(path));
  await expect(compiler.compile({ ...host, readText }, {}, controller)).rejects.toBe("edited");
  expect((await compiler.compile(memoryHost(after), {})).files).toEqual((await compiled(after)).files);
});
