import { expect, test } from "vitest";
import { explain } from "../../../src/index.js";
import { crdgen, project, widget } from "../../support/project.js";

const API = {
  "api/shared.ts": `/**
 * @maxLength 63
 * @pattern ^a
 */
export type Name = string;
/** @mapType atomic */
export interface Ref { name: Name }`,
  "api/v1/machine.ts": `import type { Resource } from "crdgen";
import type { Name, Ref } from "../shared.js";
/**
 * @group example.com
 * @storageVersion
 * @categories fleet
 */
export interface Machine extends Resource {
  spec: {
    /** @mapType granular */
    bootstrapRef: Ref;
    /**
     * @maxLength 100
     * @pattern z$
     */
    host: Name;
    disks: { size: number }[];
  };
}`,
  "api/v2/machine.ts": `import type { Resource } from "crdgen";
import type { Ref } from "../shared.js";
/**
 * @group example.com
 * @categories fleet, all
 */
export interface Machine extends Resource {
  spec: { bootstrapRef?: Ref };
}`,
};

const squeezed = (text) => text.replace(/(?<=\S) {2,}/g, "  ");

test("a field shows each value, its line, what it overrode and by which rule", async () => {
  const { status, stdout, stderr } = await crdgen(project(API), ["explain", "Machine/v1.spec.host"]);
  expect([status, stderr]).toEqual([0, ""]);
  expect(squeezed(stdout)).toBe(`Machine/v1.spec.host in example.com, at api/v1/machine.ts:16
  required: true  api/v1/machine.ts:16
  type: "string"  api/shared.ts:5
  maxLength: 63  api/shared.ts:2 (the tighter bound holds)
    overrode 100  api/v1/machine.ts:13
  pattern: "^a"  api/shared.ts:3 (all of them hold)
  pattern: "z$"  api/v1/machine.ts:14 (all of them hold)

No webhook converts the versions, so data is lost:
  a write through v2 erases spec.host, which v1 stores  api/v1/machine.ts:16
`);
});

test("a kind shows what is shared, what each version says, and where they differ, even under strict", async () => {
  const { status, stdout } = await crdgen(project({ ...API, "crdgen.yaml": "strict: true" }), ["explain", "Machine"]);
  const [shared, v1, , differences] = squeezed(stdout).split("\n\n");
  expect(status).toBe(0);
  expect(shared).toContain('categories: "fleet"  api/v2/machine.ts:5 (the union over the versions)');
  expect(shared).toContain('plural: "machines"  api/v2/machine.ts:7 (by default)');
  expect(v1).toContain('storage: true  api/v1/machine.ts:5\n  categories: "fleet"  api/v1/machine.ts:6');
  expect(differences).toBe(`The versions differ at:
  spec.bootstrapRef (map type)
    v1: granular  api/v1/machine.ts:10
    v2: atomic  api/shared.ts:6
  spec.bootstrapRef (requiredness)
    v1: required  api/v1/machine.ts:11
    v2: optional  api/v2/machine.ts:8`);
});

test("without a version, a field is shown in each that has it", async () => {
  const { kinds } = await explain({ cwd: project(API), target: "machines.spec.bootstrapRef" });
  expect(
    kinds[0].versions.map(({ facts }) => facts.find(({ name }) => name === "x-kubernetes-map-type")),
  ).toMatchObject([
    {
      value: "granular",
      line: 10,
      rule: "nearest-wins",
      overrode: [{ value: "atomic", file: "api/shared.ts", line: 6 }],
    },
    { value: "atomic", line: 6 },
  ]);
});

test.each(["disks[*].size", "disks[0].size", "disks.size", '["disks"][].size'])(
  "%s reaches into a list",
  async (path) => {
    const { kinds } = await explain({ cwd: project(API), target: `Machine.spec.${path}` });
    expect(kinds).toMatchObject([{ path: "spec.disks[*].size", versions: [{ version: "v1" }] }]);
  },
);

test("@schema overrides, and the fields that it adds can be explained", async () => {
  const cwd = project(
    widget(`/** @schema { properties: { a: { maxLength: 9 }, b: { type: integer } }, required: [b] } */
      interface Spec {
        /** @maxLength 3 */
        a: string }`),
  );
  const factsOf = async (name) => (await explain({ cwd, target: `Widget.spec.${name}` })).kinds[0].versions[0].facts;
  expect((await factsOf("a")).at(-1)).toMatchObject({
    value: 9,
    line: 2,
    rule: "schema-last",
    overrode: [{ value: 3, line: 4 }],
  });
  expect(await factsOf("b")).toMatchObject([
    { name: "required", value: true },
    { name: "type", value: "integer" },
  ]);
});

test("JSON keeps every digit", async () => {
  const cwd = project(widget("interface Spec {\n/** @maximum 4611686018427387904 */\na: Int64 }"));
  const { stdout } = await crdgen(cwd, ["explain", "Widget.spec.a", "--format", "json"]);
  expect(JSON.parse(stdout).kinds[0].versions[0].facts.at(-1)).toMatchObject({
    name: "maximum",
    value: "4611686018427387904",
  });
});

test("a kind in two groups is shown for both, or for the one that is named", async () => {
  const cwd = project({
    ...API,
    "api/other/v2/machine.ts": API["api/v2/machine.ts"].replace("example.com", "other.io").replace("../", "../../"),
  });
  const groups = async (group) => (await explain({ cwd, target: "Machine", group })).kinds.map((kind) => kind.group);
  expect([await groups(), await groups("other.io")]).toEqual([["example.com", "other.io"], ["other.io"]]);
});

test.each([
  ["Machin", "Did you mean Machine?"],
  ["Machine/v9beta9", "Choose from v1, v2."],
  ["Machine.spec.bootstrapref", "Did you mean bootstrapRef?"],
  ["Machine.size", "That name is at spec.disks[*].size."],
  ["Machine.spec.constructor", "Choose from bootstrapRef, disks, host."],
  ["Machine.spec[*]", "Leave out the brackets."],
  ["Machine.v1.spec", "Put a slash before the version: Machine/v1."],
  ["machines.example.com", "--group example.com"],
])("%s gets a suggestion", async (target, fix) => {
  expect(await explain({ cwd: project(API), target })).toMatchObject({
    outcome: "aborted",
    diagnostics: [{ code: "unknown-explain-target", fix: expect.stringContaining(fix) }],
  });
});

test.each(["Machine..spec", "Machine/v1/spec", "Machine]", ".spec"])("%s is not a target", async (target) => {
  expect(await explain({ cwd: project(API), target })).toMatchObject({
    outcome: "aborted",
    diagnostics: [{ code: "usage", fix: expect.stringContaining("Write it like") }],
  });
});

test("an index stands for every item", async () => {
  const { kinds } = await explain({ cwd: project(API), target: "Machine.spec.disks[3].size" });
  expect(kinds).toMatchObject([{ path: "spec.disks[*].size" }]);
});

test("a field with dots in its name gets its spelling", async () => {
  const cwd = project({ ...API, "api/v1/machine.ts": API["api/v1/machine.ts"].replace("host:", '"a.io/host":') });
  const { diagnostics } = await explain({ cwd, target: "Machine.spec.a.io/host" });
  expect(diagnostics).toMatchObject([{ fix: expect.stringContaining('spec["a.io/host"]') }]);
});

test("an overlay stands in front of the file on disk", async () => {
  const overlay = { "api/shared.ts": `\n${API["api/shared.ts"].replace("63", "7")}` };
  const { kinds } = await explain({ cwd: project(API), overlay, target: "Machine/v1.spec.host" });
  expect(kinds[0].versions[0].facts.find(({ name }) => name === "maxLength")).toMatchObject({
    value: 7,
    file: "api/shared.ts",
    line: 3,
  });
});
