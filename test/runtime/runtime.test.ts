import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { changedPaths } from "../../src/runtime/changed-paths.js";
import { fromWireJson, toWireJson } from "../../src/runtime/cluster/wire-json.js";
import {
  allOf,
  annotationsChanged,
  anyOf,
  conditionsChanged,
  findCondition,
  generationChanged,
  labelsChanged,
  not,
  removeCondition,
  setCondition,
} from "../../src/runtime/index.js";
import { isolatedEnv, kubeconfigText } from "../support/kubeconfig.js";
import { project, ROOT, run } from "../support/project.js";

describe("conditions", () => {
  const report = { type: "Ready", status: "True", reason: "Done", message: "", observedGeneration: 1 };
  const ready = Object.freeze({ ...report, lastTransitionTime: "2030-01-01T00:00:00Z" });
  const other = Object.freeze({ ...ready, type: "Synced" });
  const list = Object.freeze([ready, other]);
  const clock = { now: () => new Date("2031-02-03T04:05:06.999Z") };

  test("a new one gets the time in whole seconds", () => {
    expect(setCondition(undefined, { type: "Ready", status: "False", reason: "New" }, clock)).toStrictEqual({
      conditions: [
        { type: "Ready", status: "False", reason: "New", message: "", lastTransitionTime: "2031-02-03T04:05:06Z" },
      ],
      changed: true,
    });
    expect(setCondition([], report).conditions[0].lastTransitionTime).toMatch(/T\d\d:\d\d:\d\dZ$/);
  });

  test("the same report later changes nothing", () => {
    expect(setCondition(list, report, clock)).toEqual({ conditions: list, changed: false });
  });

  test.each([{ reason: "Other" }, { message: "Hm." }, { observedGeneration: 2 }, { observedGeneration: undefined }])(
    "%o is recorded, and the time stays",
    (news) => {
      const conditions = [{ ...ready, ...news }, other];
      expect(setCondition(list, { ...report, ...news }, clock)).toEqual({ conditions, changed: true });
    },
  );

  test("a new status moves the time, whatever time the report carries", () => {
    const [changed] = setCondition(list, { ...ready, status: "False" }, clock).conditions;
    expect(changed).toEqual({ ...ready, status: "False", lastTransitionTime: "2031-02-03T04:05:06Z" });
  });

  test("they are found and removed by type", () => {
    expect([findCondition(list, "Synced"), findCondition(undefined, "Synced")]).toEqual([other, undefined]);
    expect(removeCondition(list, "Ready")).toEqual({ conditions: [other], changed: true });
    expect(removeCondition(list, "Gone")).toEqual({ conditions: list, changed: false });
    expect(removeCondition(undefined, "Ready")).toEqual({ conditions: [], changed: false });
  });
});

describe("predicates", () => {
  const [ready, other] = ["Ready", "Synced"].map((type) => ({ type, status: "True", observedGeneration: 1 }));
  const object = (metadata = {}, conditions = [ready, other]) => ({
    metadata: { generation: 1, ...metadata },
    status: { conditions },
  });
  const UPDATES = {
    "empty maps": [object(), object({ annotations: {}, labels: {} })],
    "order, reason and time": [object(), object({}, [other, { ...ready, reason: "New", lastTransitionTime: "now" }])],
    generation: [object(), object({ generation: 2 })],
    annotations: [object(), object({ annotations: { a: "" } })],
    labels: [object({ labels: { a: "1" } }), object({ labels: { a: "2" } })],
    "Ready added": [object({}, [other]), object()],
    "Ready removed": [object({}, [ready]), { metadata: { generation: 1 } }],
    "Ready status": [object(), object({}, [{ ...ready, status: "False" }, other])],
    "Ready observed": [object(), object({}, [{ ...ready, observedGeneration: 2 }, other])],
    "other added": [object({}, [ready]), object()],
    "other removed": [object(), object({}, [ready])],
    "other status": [object(), object({}, [ready, { ...other, status: "Unknown" }])],
    "other observed": [object(), object({}, [ready, { ...other, observedGeneration: 2 }])],
  };

  test.each([
    ["generation", generationChanged, "generation"],
    ["labels", labelsChanged, "labels"],
    [
      "annotations, any condition added or removed, or the status of one other than Ready",
      anyOf(
        annotationsChanged,
        conditionsChanged({ on: ["added", "removed"] }),
        conditionsChanged({ except: ["Ready"], on: ["status"] }),
      ),
      "annotations, Ready added, Ready removed, other added, other removed, other status",
    ],
    [
      "the same with Ready",
      anyOf(annotationsChanged, conditionsChanged({ on: ["added", "removed", "status"] })),
      "annotations, Ready added, Ready removed, Ready status, other added, other removed, other status",
    ],
    ["only Ready", conditionsChanged({ only: ["Ready"] }), "Ready added, Ready removed, Ready status, Ready observed"],
    [
      "generation, annotations, or Ready added or removed",
      anyOf(generationChanged, annotationsChanged, conditionsChanged({ only: ["Ready"], on: ["added", "removed"] })),
      "generation, annotations, Ready added, Ready removed",
    ],
    [
      "allOf and not",
      allOf(conditionsChanged({ on: ["status"] }), not(conditionsChanged({ only: ["Ready"] }))),
      "other status",
    ],
  ])("%s", (_name, predicate, expected) => {
    const passed = Object.keys(UPDATES).filter((name) => predicate(...UPDATES[name]));
    expect(passed.join(", ")).toBe(expected);
    expect([predicate(undefined, object()), predicate(object(), null)]).toEqual([true, true]);
  });
});

test("changed paths name leaves and items, and leave out the server's bookkeeping", () => {
  const before = { metadata: { resourceVersion: "1" }, spec: { list: [1, 2], big: 2n ** 62n, gone: null } };
  const after = {
    metadata: { resourceVersion: "2", labels: { "a.io/b": "c" } },
    spec: { list: [1, 3, {}], big: 2n ** 62n + 1n, constructor: {} },
  };
  expect(changedPaths(before, after)).toEqual([
    'metadata.labels["a.io/b"]',
    "spec.big",
    "spec.constructor",
    "spec.gone",
    "spec.list[1]",
    "spec.list[2]",
  ]);
  expect(changedPaths(after, structuredClone(after))).toEqual([]);
});

describe("JSON on the wire", () => {
  test("keeps every digit, and leaves strings and fractions alone", () => {
    const text =
      '{"__proto__":-9223372036854775808,"a":"\\" 9007199254740993","b":0.12345678901234568,"c":9007199254740991}';
    expect(Object.values(fromWireJson(text))).toEqual([
      -(2n ** 63n),
      '" 9007199254740993',
      0.12345678901234568,
      2 ** 53 - 1,
    ]);
    expect(toWireJson(fromWireJson(text))).toBe(text);
    expect(() => toWireJson({ replicas: NaN })).toThrow('"replicas" is NaN');
  });

  test("reads back what it wrote", () => {
    const value = fc.array(fc.oneof(fc.string({ unit: "binary" }), fc.integer(), fc.bigInt(2n ** 53n, 2n ** 64n)));
    const comesBack = (sent) => void expect(fromWireJson(toWireJson(sent))).toEqual(sent);
    fc.assert(fc.property(value, comesBack), { seed: 1 });
  });
});

test("a user with neither the compiler, the client nor Node's types can compile and run against it", async () => {
  const cwd = project({
    "package.json": '{ "type": "module" }',
    kubeconfig: kubeconfigText({ server: "https://127.0.0.1:1" }),
    "program.ts": `import { anyOf, applyIfChanged, ClusterError, connect, generationChanged, setCondition } from "crdgen/runtime";
      interface Widget { kind?: "Widget"; metadata?: { name?: string }; spec: { size: number }; status?: { size: number } }
      export const wakes = anyOf<Widget>(generationChanged, (before, after) => before?.spec.size !== after?.spec.size);
      try {
        const cluster = await connect({ kubeconfig: "kubeconfig" });
        // @ts-expect-error: a size is a number
        await applyIfChanged<Widget>(cluster, { status: { size: "1" } }, { fieldManager: "me" });
        const { object } = await applyIfChanged(cluster, { kind: "Widget", spec: { size: 1 } }, { fieldManager: "me" });
        object.spec.size.toFixed();
      } catch (error) {
        const { changed } = setCondition([], { type: "Ready", status: "True", reason: "Done" });
        console.log(changed, error instanceof ClusterError && error.code);
      }`,
  });
  const installed = join(cwd, "node_modules/crdgen");
  mkdirSync(installed, { recursive: true });
  for (const part of ["package.json", "dist"]) cpSync(join(ROOT, part), join(installed, part), { recursive: true });
  // Neither fast-check nor the compiler is among these, so importing the runtime must not load them.
  mkdirSync(join(cwd, "node_modules/@marcbachmann"));
  for (const name of ["yaml", "json-stable-stringify", "fastest-levenshtein", "@marcbachmann/cel-js"])
    symlinkSync(join(ROOT, "node_modules", name), join(cwd, "node_modules", name), "junction");

  const tsc = [join(ROOT, "node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022"];
  expect(await run(process.execPath, [...tsc, "program.ts"], { cwd })).toMatchObject({ status: 0, stdout: "" });
  const env = { ...isolatedEnv(cwd), NODE_PATH: "" };
  expect(await run(process.execPath, ["program.js"], { cwd, env })).toMatchObject({ stdout: "true missing-client\n" });
});

test.each(["a", "🪁"])("a condition's message of many %s is cut once, to what the server takes", (char) => {
  const report = { type: "Ready", status: "False", reason: "Failed", message: `a${char.repeat(40_000)}` };
  const { conditions } = setCondition(undefined, report);
  expect(conditions[0].message).toBe(`a${char.repeat(32_767)}`);
  expect(setCondition(conditions, report).changed).toBe(false);
});
