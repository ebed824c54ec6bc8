import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { globFor, matchesPath } from "../../../src/analysis/diff/path-glob.js";
import { parsePath } from "../../../src/core/path.js";
import { diff } from "../../../src/index.js";
import { fields, json, kite, kiteWith } from "../../support/diff.js";
import { crdgen, project, write } from "../../support/project.js";

const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);
const SIDES = { old: "old.yaml", new: "new.yaml" };

describe("the path of an entry", () => {
  it.each([
    [true, "spec.**", "spec.a[*].b"],
    [true, "spec.**", "spec"],
    [true, "spec.a.**", "spec.a[*]"],
    [true, "**.b", 'spec["x.y/z"].b'],
    [true, "spec.*.b", "spec.a[*].b"],
    [true, "spec.*", 'spec["x.y/z"]'],
    [true, "spec.a[*].*", "spec.a[*].b"],
    [true, "spec.tls*", "spec.tlsSecret"],
    [true, "spec.{a.b,c}", "spec.a.b"],
    [true, '["a b"].*', '["a b"].$ref'],
    [false, "spec.*", "spec.a.b"],
    [false, "spec.**", "specs.a"],
    [false, "spec.a[*].*", "spec.a.b.c"],
    [false, "spec.a[*]", "spec.a.b"],
    [false, "spec.a", "spec.a[*]"],
    [false, 'spec["*.io"]', 'spec["a.io"]'],
    [false, "!spec.a*", "spec.b"],
    [false, "**", ""],
  ])("is %s of %s for %s", (expected, written, path) => {
    expect(matchesPath(written, parsePath(path))).toBe(expected);
  });

  it.each([
    ["spec.a", "spec.a", "spec.a"],
    ["spec.**.rack.key", "spec.kafka.rack.key", "spec.rack.key"],
    ["**.a[*]", "spec.a[*]", "status.a[*]"],
    ["spec.{x,y}.{a,b}", "spec.x.a", "spec.y.b"],
    ["**.{a,b}", "a", "spec.b"],
    ["spec.**", "spec.a", 'spec["b.c"]'],
  ])("is %s for %s and %s", (glob, ...paths) => {
    expect(globFor(paths.map(parsePath))).toBe(glob);
    expect(paths.every((path) => matchesPath(glob, parsePath(path)))).toBe(true);
  });
});

describe("an entry that can match nothing", () => {
  const ports = kiteWith({ type: "array", items: { type: "object", properties: { name: { type: "string" } } } });
  const run = (entry) =>
    crdgen(project({ "a.yaml": json(ports), "crdgen.yaml": `accept:\n  - ${entry}` }), [
      ...["diff", "a.yaml", "a.yaml", "--strict"],
    ]);

  it.each([
    ["{ code: field-removed, kind: Kiet }", "neither side has the kind Kiet. Did you mean Kite?"],
    ["{ code: field-removed, kind: Kite, version: v2 }", "neither side has the version v2 in Kite."],
    ["{ code: field-removed, path: spec.name }", "neither side has the path spec.name. Did you mean spec[*].name?"],
    ["{ code: field-removed, path: status.** }", "neither side has the path status.**."],
  ])("is a note for %s", async (entry, reason) => {
    const stdout = `crdgen.yaml:2: accept[0] can match nothing: ${reason}\nNo changes.\n`;
    expect(await run(entry)).toEqual({ status: 0, stderr: "", stdout });
  });

  it.each([
    "{ code: crd-removed, version: v1 }",
    "{ code: version-removed, path: spec }",
    "{ code: field-removed, path: .spec }",
    '{ code: field-removed, path: "spec[0].name" }',
  ])("is a warning for %s", async (entry) => {
    const { status, stderr } = await run(entry);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^crdgen.yaml:2:\d+: error\[accept-never-matches\]/)]);
  });

  it("is not one whose field is there and did not change", async () => {
    expect((await run("{ code: bound-narrowed, path: spec.**.name }")).stdout).toBe("No changes.\n");
  });
});

describe("a baseline", () => {
  const text = (maxLength) => kiteWith({ type: "string", maxLength });
  const scaled = (specReplicasPath) =>
    kite({ versions: [{ subresources: { scale: { specReplicasPath, statusReplicasPath: ".status.n" } } }] });
  const choice = (...values) => kiteWith({ type: "string", enum: values });

  it.each([
    ["a bound", text(100), text(64), text(1)],
    ["an enum", choice("a", "b: #", "c"), choice("a", "c"), choice("a")],
    ["a setting", scaled(".spec.a"), scaled(".spec.b"), scaled(".spec.c")],
    ["a field", fields("a", "b"), fields("a"), fields()],
  ])("accepts one change to %s, and not the next", async (_, first, second, third) => {
    const cwd = project({ "old.yaml": json(first), "new.yaml": json(second), "next.yaml": json(third) });
    const options = { cwd, ...SIDES, baseline: "ci/accepted.yaml", strict: true };
    expect(await diff({ ...options, updateBaseline: true })).toMatchObject({ ok: true, changes: [{ accepted: true }] });
    expect(await diff(options)).toMatchObject({ ok: true, changes: [{ accepted: true }] });
    expect((await diff({ ...options, new: "next.yaml" })).outcome).toBe("failed");
    expect(await diff({ ...options, old: "new.yaml", new: "next.yaml" })).toMatchObject({
      outcome: "failed",
      notes: [expect.stringContaining("match no change: 1")],
    });
  });

  it("holds only what nothing else accepts, and is written anew over a conflict", async () => {
    const cwd = project({ "old.yaml": json(fields("a", "b")), "new.yaml": json(fields("c")) });
    const options = { cwd, ...SIDES, baseline: "b.yaml", accept: [{ code: "field-removed", path: "spec.a" }] };
    const update = async () => (await diff({ ...options, updateBaseline: true })).notes;
    expect(await update()).toEqual(["Wrote b.yaml."]);
    const written = readFileSync(join(cwd, "b.yaml"), "utf8");
    expect(written.match(/path: .*/g)).toEqual(["path: spec.b"]);

    write(cwd, { "b.yaml": `\uFEFF${written.replaceAll("\n", "\r\n")}` });
    expect(await update()).toEqual(["b.yaml is up to date."]);
    write(cwd, { "b.yaml": `${written}<<<<<<< HEAD\n` });
    expect(codes(await diff(options))).toEqual(["bad-baseline"]);
    expect(await update()).toEqual(["Wrote b.yaml."]);
  });

  it.each(["", "# None.\n", "changes:\n"])("accepts nothing if it is %j", async (content) => {
    const cwd = project({ "old.yaml": json(fields("a")), "new.yaml": json(fields()), "b.yaml": content });
    expect(codes(await diff({ cwd, ...SIDES, baseline: "b.yaml" }))).toEqual(["field-removed"]);
  });

  it.each([
    ["bad-baseline", { baseline: "b.yaml" }],
    ["bad-baseline", { baseline: "new.yaml", updateBaseline: true }],
    ["unreadable-input", { baseline: "b.yaml", updateBaseline: true, old: "nowhere" }],
    ["usage", { updateBaseline: true }],
  ])("gives %s for %j, and writes nothing", async (code, options) => {
    const cwd = project({ "old.yaml": json(fields("a")), "new.yaml": json(fields()) });
    const result = await diff({ cwd, ...SIDES, ...options });
    expect([result.outcome, codes(result)]).toEqual(["aborted", [code]]);
    expect(existsSync(join(cwd, "b.yaml"))).toBe(false);
    expect(readFileSync(join(cwd, "new.yaml"), "utf8")).toBe(json(fields()));
  });
});
