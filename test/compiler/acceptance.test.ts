// `@allow` and `accept` silence what they name, and nothing beside it.
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { apiReference, diff, explain, generate, lint, loadConfig, validate, verify } from "../../src/index.js";
import { outputOf } from "../support/marked.js";
import { crdgen, generateFrom, project, widget } from "../support/project.js";

const SLASHES = "@pattern /^a$/";
const RANGE = "/** @rule self.low <= self.high */\ninterface Range { low: Int32; high: Int32; unit?: string }";

const shown = ({ diagnostics }) => diagnostics.map(({ severity, code, line }) => `${severity} ${code} ${line}`);
const found = async (types, options, files) => shown(await generateFrom({ ...widget(types), ...files }, options));

const kite = (version, fields, tags = "") => ({
  [`api/${version}/kite.ts`]: `import type { Resource } from "crdgen";
/** A kite. ${tags} */
export interface Kite extends Resource<"example.com/${version}", "Kite"> {
  spec: {
${fields.join("\n")}
  };
}`,
});
const STORED = kite("v1", ["a?: string;"], "@storageVersion");

describe("@allow", () => {
  it.each([
    ["in a block", `/**\n * Its size.\n * @allow pruned-empty The vendor\n *   wants it so.\n */`],
    ["after prose on one line", "/** Its size. @allow pruned-empty */"],
    ["before another tag", "/** Its size. @allow pruned-empty: it is a switch @mapType atomic */"],
    ["in a line comment", "/** Its size. */\n// @allow pruned-empty"],
    ["with CRLF", "/**\r\n * Its size.\r\n * @allow pruned-empty\r\n */"],
  ])("is read %s, and is no part of the description", async (_, comment) => {
    const cwd = project(widget(`interface Spec {\n${comment}\nsize: {} }`));
    const { crds, diagnostics } = await generate({ cwd, write: false });
    expect(diagnostics).toEqual([]);
    const { size } = crds[0].crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties;
    expect(size.description).toBe("Its size.");
  });

  it("covers neither the next field, nor one within, nor another code", async () => {
    const allow = "/** @allow pruned-empty */";
    expect(await found(`interface Spec {\n${allow}\na: {};\nb: {} }`)).toEqual(["error pruned-empty 5"]);
    expect(await found(`interface Spec {\n${allow}\na: {\nb: {} } }`)).toEqual([
      "warning unused-allow 3",
      "error pruned-empty 5",
    ]);
    expect(await found(`interface Spec {\na: {}; // @allow pruned-empty\nb: {} }`)).toContain("error pruned-empty 4");
    expect(await found(`interface Spec {\n/**\n * ${SLASHES}\n * @allow pruned-empty\n */\na: string }`)).toEqual([
      "error doubtful-marker-value 4",
      "warning unused-allow 5",
    ]);
  });

  it("covers one use on a field, and every use on a type", async () => {
    const types = (onType, onField) =>
      `${onType} interface Empty {}\ninterface Spec {\n${onField}\na: Empty[];\nb: Empty }`;
    expect(await found(`\n${types("", "/** @allow pruned-empty */")}`)).toEqual(["error pruned-empty 6"]);
    expect(await found(`\n${types("/** @allow pruned-empty */", "")}`)).toEqual([]);
  });

  it("covers an error that would stop the checks, in verify and explain too", async () => {
    const cwd = project(widget("interface Spec {\n/** @allow unknown-marker @maxLenght 3 */\na: string }"));
    expect(shown(await generate({ cwd }))).toEqual([]);
    expect(shown(await verify({ cwd, runs: 2 }))).toEqual([]);
    expect(shown(await explain({ cwd, target: "Widget" }))).toEqual([]);
  });

  it("stands at the user's field for a type from a package", async () => {
    const files = { "node_modules/parts/index.d.ts": "export interface Part {\n  config: {};\n}" };
    const types = (comment) => `import type { Part } from "parts";\ninterface Spec {\n${comment}\npart: Part }`;
    expect(await found(types(""), {}, files)).toEqual(["error pruned-empty 5"]);
    expect(await found(types("/** @allow pruned-empty */"), {}, files)).toEqual([]);
  });

  it.each([
    ["markers-dropped", "silences nothing here"],
    ["marker-dropped", 'no diagnostic code "marker-dropped"'],
    ["bad-default", "cannot be allowed"],
    ["", "names no code"],
  ])("that silences nothing is a warning: %j", async (code, words) => {
    const { ok, diagnostics } = await generateFrom(widget(`interface Spec {\n/** @allow ${code} */\na: string }`));
    expect([ok, diagnostics]).toMatchObject([
      true,
      [{ code: "unused-allow", severity: "warning", line: 3, column: 5, message: expect.stringContaining(words) }],
    ]);
  });

  it("is not called unused where an error kept a check from running, or where allow has the code too", async () => {
    const field = "/** @allow pruned-empty */\na: {};";
    expect(await found(`interface Spec {\n${field}\nb: symbol }`)).toEqual(["error unsupported-type 5"]);
    expect(await found(`interface Spec {\n${field} }`, { allow: ["pruned-empty"] })).toEqual([]);
  });

  it("accepts one lost field, and leaves the others in the error", async () => {
    const v2 = (...more) => kite("v2", ["a?: string;", "/** @allow version-loses-data */ b?: string;", ...more]);
    expect(shown(await generateFrom({ ...STORED, ...v2() }))).toEqual([]);
    const { diagnostics } = await generateFrom({ ...STORED, ...v2("c?: string;", "d?: string;") });
    expect(diagnostics).toMatchObject([{ line: 7, message: expect.stringContaining("drops spec.c, spec.d, which") }]);
  });

  it("covers the next RBAC marker only", async () => {
    const marker = "// +kubebuilder:rbac:groups=example.com,resources=widget,verbs=get\n";
    const allow = "// @allow ineffective-marker The kind is renamed next week.\n";
    const lines = async (text) => shown(await outputOf("rbac", `${text}export class Controller {}`));
    expect(await lines(allow + marker)).toEqual([]);
    expect(await lines(allow + marker + marker)).toEqual(["error ineffective-marker 3"]);
    expect(await lines(allow + marker.replace("widget", "widgets"))).toEqual(["warning unused-allow 1"]);
  });

  it("serves lint and diff, and generate leaves their codes to them", async () => {
    const spec = (tags, type) => widget(`interface Spec {\n/** Its names. ${tags} */\nnames: ${type} }`);
    const codes = async (files) => (await lint({ cwd: project(files) })).diagnostics.map(({ code }) => code);
    const allowed = spec("@allow missing-list-type", "string[]");
    expect(await codes(spec("", "string[]"))).toContain("missing-list-type");
    expect(await codes(allowed)).not.toContain("missing-list-type");
    expect(await codes(spec("@allow missing-list-type", "string"))).toContain("unused-allow");
    expect(shown(await generateFrom(allowed))).toEqual([]);

    const old = { "old/v1/widget.ts": spec("", "string[]")["api/v1/widget.ts"] };
    const passes = async (tags) =>
      (await diff({ cwd: project({ ...old, ...spec(tags, "string[]") }), old: "old", new: "api" })).ok;
    expect([await passes("@maxItems 3"), await passes("@maxItems 3 @allow bound-narrowed")]).toEqual([false, true]);
  });
});

describe("accept", () => {
  it("names a finding about the CRD by its kind, version and path", async () => {
    const types = "interface Spec {\na: {};\nb: {} }";
    const entry = { code: "pruned-empty", kind: "Widget", version: "v1", path: "spec.a" };
    expect(await found(types, { accept: [entry] })).toEqual(["error pruned-empty 4"]);
    expect(await found(types, { accept: [{ ...entry, path: "spec.*" }] })).toEqual([]);
    for (const other of [{ kind: "Kite" }, { version: "v2" }, { code: "ignored-format" }])
      expect(await found(types, { accept: [{ ...entry, ...other }] })).toHaveLength(2);
  });

  it("must name every field that a declaration serves", async () => {
    const types = `${RANGE}\ninterface Scale { unit: Pick<Range, "unit"> }\ninterface Spec { a: Scale; b: Scale[] }`;
    const accept = (...paths) => ({ accept: paths.map((path) => ({ code: "markers-dropped", kind: "Widget", path })) });
    expect(await found(types, accept("spec.a.unit"))).toEqual(["error markers-dropped 4"]);
    expect(await found(types, accept("spec.a.unit", "spec.b[*].unit"))).toEqual([]);
  });

  it("takes the entry that the error shows, in generate and verify", async () => {
    const cwd = project({ ...STORED, ...kite("v2", ["a?: string;", '"b.c"?: string;']) });
    const [{ fix }] = (await generate({ cwd })).diagnostics;
    expect(fix).toContain("put @allow version-loses-data on this declaration");
    const { config } = await loadConfig(project({ "crdgen.yaml": `accept: [${/\{ code.*\}/.exec(fix)[0]}]` }));
    expect(config.accept).toEqual([{ code: "version-loses-data", kind: "Kite", version: "v2", path: 'spec["b.c"]' }]);
    expect(shown(await generate({ cwd, ...config }))).toEqual([]);
    expect(shown(await verify({ cwd, runs: 3, ...config }))).toEqual([]);
  });

  it("shows an entry for the root that covers none of its fields", async () => {
    const fields = ["a?: string;", "/** @rule self.c == 'x' */", "b?: { c?: string };"];
    const files = kite("v1", fields, "@rule self.spec.a == 'x'");
    const [{ fix }] = (await generateFrom(files)).diagnostics;
    const accept = [parse(/\{ code.*\}/.exec(fix)[0])];
    expect(accept).toMatchObject([{ path: "." }]);
    expect(shown(await generateFrom(files, { accept }))).toEqual(["error rule-optional-field 6"]);
  });

  it("refuses a code that the job cannot go on without", async () => {
    const { diagnostics } = await loadConfig(project({ "crdgen.yaml": "accept: [{ code: bad-default }]" }));
    expect(diagnostics).toMatchObject([{ code: "bad-config", message: "bad-default cannot be accepted." }]);
  });
});

describe("what stops the output", () => {
  const MAP_DEFAULT = "a: Record<string, {\n/** @minimum 1 @default 0 */\nn?: Int32 }>";
  it.each([
    ["pruned-empty", "a: {}"],
    ["ignored-format", "/** @format colour */\na: string"],
    ["required-but-pruned", "/** @schema { required: [x] } */\na: { b?: string }"],
    ["rule-optional-field", "/** @rule self.b > 0 */\na: { b?: Int32 }"],
    ["bad-map-default", MAP_DEFAULT],
    ["doubtful-marker-value", `/** ${SLASHES} */\na: string`],
  ])("%s is an error in generate, and stops no command that only reads", async (code, field) => {
    const resource = { "w.yaml": "apiVersion: example.com/v1\nkind: Widget\nmetadata: { name: w }\nspec: {}" };
    const cwd = project({ ...widget(`interface Spec {\nown?: {\n${field} } }`), ...resource });
    const { outcome, diagnostics } = await generate({ cwd });
    const fix = expect.stringContaining(`@allow ${code}`);
    expect([outcome, diagnostics]).toMatchObject(["aborted", [{ code, severity: "error", fix }]]);
    const results = [
      await explain({ cwd, target: "Widget" }),
      await apiReference({ cwd }),
      await lint({ cwd }),
      await validate({ cwd, crds: ["api"], files: ["w.yaml"] }),
      await diff({ cwd, old: "api", new: "api" }),
    ];
    expect(results.map(({ ok }) => ok)).toEqual(results.map(() => true));
  });

  it("includes a scale path that leads nowhere, but not a column", async () => {
    const codes = async (tags) => shown(await generateFrom(kite("v1", ["a?: string;"], tags)));
    expect(await codes("@printColumn { name: B, type: string, jsonPath: .spec.b }")).toEqual(["warning dead-path 2"]);
    const scale = "@scaleSubresource { specReplicasPath: .spec.n, statusReplicasPath: .status.n }";
    expect(await codes(scale)).toEqual(["error dead-scale-path 2", "error dead-scale-path 2"]);
  });
});

it("a stored crdgen.yaml or command may allow a code that is gone", async () => {
  const cwd = project({ ...widget("interface Spec { a: string }"), "crdgen.yaml": "allow: [immutable-bypass]" });
  const { status, stdout } = await crdgen(cwd, ["generate", "--stdout", "--strict", "--allow", "immutable-bypass"]);
  expect([status, parse(stdout).spec.names.kind]).toEqual([0, "Widget"]);
});
