import { describe, expect, it } from "vitest";
import { diff, loadConfig } from "../../../src/index.js";
import { fields, json, kite, kiteWith } from "../../support/diff.js";
import { crdgen, project, widget } from "../../support/project.js";

const choice = (...values) => kiteWith({ type: "string", enum: values });
const sides = (before, after) => ({ "old.yaml": json(before), "new.yaml": json(after) });
const compare = (files, options) => diff({ cwd: project(files), old: "old.yaml", new: "new.yaml", ...options });
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

describe("the verdict", () => {
  it("fails on a breaking change, and lists the harmless ones beside it", async () => {
    const result = await compare(sides(fields("a"), fields("b")));
    expect(result).toMatchObject({
      outcome: "failed",
      diagnostics: [{ code: "field-removed", message: "Kite v1 spec.a: The field was removed.", file: "new.yaml" }],
      changes: [
        { level: "breaking", kind: "Kite", version: "v1", path: "spec.a", accepted: false, old: { file: "old.yaml" } },
        { level: "info", code: "field-added", path: "spec.b" },
      ],
    });
  });

  it("fails on a risky change only when strict", async () => {
    const files = sides(choice("a"), choice("a", "b"));
    expect(await compare(files)).toMatchObject({ outcome: "passed", diagnostics: [{ severity: "warning" }] });
    expect((await compare(files, { strict: true })).outcome).toBe("failed");
  });

  it.each([
    [{ accept: [{ code: "field-removed", path: "spec.a" }] }, [true, false]],
    [{ accept: [{ code: "field-removed", path: "spec.a", version: "v2" }] }, [false, false]],
    [{ accept: [{ code: "type-narrowed", path: "spec.a" }] }, [false, false]],
    [{ accept: [{ code: "field-removed", kind: "Kite" }] }, [true, true]],
    [{ allow: ["field-removed"] }, [true, true]],
  ])("accepts what %j names, and no more", async (options, accepted) => {
    const result = await compare(sides(fields("a", "ab"), fields()), options);
    expect(result.changes.map((change) => change.accepted)).toEqual(accepted);
    expect(result.diagnostics).toHaveLength(accepted.filter((each) => !each).length);
  });

  it("places a CRD that is new or gone on its own side only", async () => {
    const { changes } = await compare(sides(kite(), kite({ names: { kind: "Top", plural: "tops" } })));
    expect(changes.map((change) => [change.code, change.old?.file, change.new?.file])).toEqual([
      ["crd-removed", "old.yaml", undefined],
      ["crd-added", undefined, "new.yaml"],
    ]);
  });

  it("refuses standard input for both sides", async () => {
    expect(codes(await compare({}, { old: "-", new: "-" }))).toEqual(["usage"]);
  });

  it.each([
    ["unreadable-input", {}],
    ["no-crds", { "old.yaml": "kind: ConfigMap" }],
    ["bad-yaml", { "old.yaml": "a: [" }],
    ["crd-given-twice", { "old.yaml": json(fields("a"), fields("b")) }],
  ])("has no answer after %s", async (code, files) => {
    const result = await compare({ "new.yaml": json(kite()), ...files });
    expect([result.outcome, codes(result), result.changes]).toEqual(["aborted", [code], []]);
  });

  it("points at the TypeScript line on each side", async () => {
    const cwd = project({
      "old/v1/widget.ts": widget("interface Spec { size: Int32 }")["api/v1/widget.ts"],
      ...widget("interface Spec {\n/** @maximum 5 */\nsize: Int32;\n}"),
    });
    expect((await diff({ cwd, old: "old", new: "api" })).diagnostics).toMatchObject([
      { code: "bound-narrowed", file: "api/v1/widget.ts", line: 3, related: [{ file: "old/v1/widget.ts", line: 2 }] },
    ]);
  });
});

describe("accept in crdgen.yaml", () => {
  it("takes the entry that a diagnostic gives", async () => {
    const side = (scope, properties) =>
      kite({ scope, versions: [{ spec: { type: "array", items: { type: "object", properties } } }] });
    const [before, after] = [side("Cluster", { "a.b": { type: "string" } }), side("Namespaced", {})];
    const sides = { cwd: project({ "a.json": json(before), "b.json": json(after) }), old: "a.json", new: "b.json" };
    const entries = (await diff(sides)).diagnostics.map(({ fix }) => /\{.*\}/.exec(fix)[0]);
    const { config } = await loadConfig(project({ "crdgen.yaml": `accept: [${entries.join(", ")}]` }));
    expect((await diff({ ...config, ...sides })).changes).toMatchObject([{ accepted: true }, { accepted: true }]);
  });

  it.each([
    ["accept: [{ code: field-remove }]", "Did you mean field-removed?"],
    ["accept: [{ code: field-removed, paht: spec.a }]", "Did you mean path?"],
    ["accept: [{ path: spec.a }]", "accept must be a list of changes"],
    ["accept: [field-removed]", "accept must be a list of changes"],
  ])("refuses %s", async (text, advice) => {
    const [{ code, message, fix }] = (await loadConfig(project({ "crdgen.yaml": text }))).diagnostics;
    expect(code).toBe("bad-config");
    expect(`${message} ${fix}`).toContain(advice);
  });
});

describe("the command", () => {
  it("lists every change, honours crdgen.yaml, and reads standard input", async () => {
    const cwd = project({
      "new.yaml": json(fields("b")),
      "crdgen.yaml": "accept: [{ code: field-removed, path: spec.a }]",
    });
    expect(await crdgen(cwd, ["diff", "-", "new.yaml"], { input: json(fields("a")) })).toEqual({
      status: 0,
      stderr: "",
      stdout: `Kite (example.com/v1)
  accepted  spec.a: The field was removed.
  info      spec.b: The field is new.

2 changes: 0 breaking, 0 risky, 1 accepted.
`,
    });
  });

  it("writes Markdown in which users' text stays text", async () => {
    const cwd = project(sides(choice("ok", "a|<b>*c* @d"), choice("ok")));
    const { status, stdout } = await crdgen(cwd, ["diff", "old.yaml", "new.yaml", "--format", "markdown"]);
    expect(status).toBe(1);
    expect(stdout).toContain("### Breaking (1)");
    expect(stdout).toContain(
      '| Kite | v1 | `spec` | The enum lost "a\\|\\<b\\>\\*c\\* @&#8288;d". | `enum-narrowed` | `new.yaml:',
    );
  });
});
