// `validate` and `check` on the folders of a repository, with all else that lies in them.
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, generate, validate } from "../../../src/index.js";
import { commit } from "../../support/git.js";
import { crdgen, project, widget as types, write } from "../../support/project.js";
import { widgetCrd } from "../../support/widget-crd.js";

const SPEC = {
  type: "object",
  properties: { size: { type: "integer", "x-kubernetes-validations": [{ rule: "self == oldSelf" }] } },
};
const CRD = JSON.stringify(widgetCrd(SPEC));
const TEMPLATE = "{{- if .Values.on }}\nkind: [\n";

const widget = (size, name = "w") =>
  `apiVersion: example.com/v1\nkind: Widget\nmetadata: { name: ${name} }\nspec: { size: ${size} }\n`;
const folderWith = (files) => project({ "crds/widget.json": CRD, ...files });
const validateIn = (cwd, options = {}) => validate({ cwd, crds: ["crds"], files: ["apps"], ...options });
const found = ({ outcome, diagnostics }) => [outcome, ...diagnostics.map(({ code, file }) => `${code} ${file}`)];

describe("a file that cannot be read", () => {
  test.for(["apps", "crds"])("in %s is reported, and the others are judged", async (folder) => {
    const result = await validateIn(folderWith({ [`${folder}/z.yaml`]: TEMPLATE, "apps/a.yaml": widget("many") }));
    expect(found(result)).toEqual(["aborted", "schema-violation apps/a.yaml", `bad-yaml ${folder}/z.yaml`]);
    expect(result.resources).toMatchObject([{ state: "refused" }]);
  });

  test("may be a broken link, but not one that leads in a circle", async () => {
    const cwd = folderWith({ "apps/a.yaml": widget(1) });
    symlinkSync("gone.yaml", join(cwd, "apps/b.yaml"));
    symlinkSync(".", join(cwd, "apps/here"));
    expect((await validateIn(cwd, { exclude: ["here"] })).diagnostics).toMatchObject([
      { code: "unreadable-input", file: "apps/b.yaml" },
    ]);
  });

  test.for([
    ["t.yaml", TEMPLATE, { fix: expect.stringContaining("--exclude") }],
    ["a.json", '// Mine.\n{ "kind": "Widget" }', { message: "Neither JSON nor YAML has // comments." }],
  ])("such as %s has its cause named", async ([name, text, cause]) => {
    expect((await validateIn(folderWith({ [`apps/${name}`]: text }))).diagnostics).toMatchObject([cause]);
  });

  test("is not a folder that is named like a file", async () => {
    const cwd = folderWith({ "apps/one.yaml/README.md": "a: b: c", "apps/one.yaml/a.yaml": widget(1) });
    expect(found(await validateIn(cwd))).toEqual(["passed"]);
  });
});

describe("kustomize's input", () => {
  test.for([
    "patches: [{ path: in/put.yaml }]",
    "patchesStrategicMerge: [./in/put.yaml]",
    "patchesJson6902: [{ path: in/put.yaml }]",
    "configMapGenerator: [{ name: a, files: [key=in/put.yaml] }]",
    "helmCharts: [{ valuesFile: in/put.yaml }]",
    "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nconfigurations: [in/put.yaml]",
  ])("is passed over for %j", async (kustomization) => {
    const files = {
      "apps/kustomization.yml": kustomization,
      "apps/in/put.yaml": "- op: add",
      "apps/a.yaml": widget(1),
    };
    expect(await validateIn(folderWith(files))).toMatchObject({
      diagnostics: [],
      passedOver: ["apps/in/put.yaml", "apps/kustomization.yml"],
    });
  });

  test("is known when it is given without its kustomization, and alone is no pass unless that is allowed", async () => {
    const cwd = folderWith({ "apps/Kustomization": "patches: [{ path: in/a.yaml }]", "apps/in/a.yaml": "- op: add" });
    const files = ["apps/in/a.yaml"];
    expect(found(await validateIn(cwd, { files }))).toEqual(["aborted", "nothing-judged undefined"]);
    expect(found(await validateIn(cwd, { files, allow: ["nothing-judged"] }))).toEqual(["passed"]);
  });

  test("is neither a file that is also a resource, nor Flux's Kustomization, nor one that is broken", async () => {
    const cwd = folderWith({
      "apps/kustomization.yaml": "resources: [a.yaml]\nconfigMapGenerator: [{ files: [a.yaml] }]",
      "apps/a.yaml": widget("many"),
      "apps/b/kustomization.yaml": "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization",
      "apps/c/kustomization.yaml": "resources: [",
    });
    expect(found(await validateIn(cwd))).toEqual([
      "aborted",
      "schema-violation apps/a.yaml",
      "document-skipped apps/b/kustomization.yaml",
      "bad-yaml apps/c/kustomization.yaml",
    ]);
  });

  test("among CRDs is passed over by both commands", async () => {
    const cwd = folderWith({
      "crds/kustomization.yaml": "resources: [widget.json]\npatches: [{ path: patch.yaml }]",
      "crds/patch.yaml": "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {}",
      "apps/a.yaml": widget(1),
    });
    expect(found(await validateIn(cwd))).toEqual(["passed"]);
    expect(await check({ cwd, files: ["crds"] })).toMatchObject({ diagnostics: [], crds: [{ ok: true }] });
  });
});

describe("exclude", () => {
  const files = { "apps/a.yaml": widget(1), "apps/chart/templates/t.yaml": TEMPLATE };

  test.for([
    "**/templates/**",
    "templates",
    "templates/",
    "t.*",
    "apps/chart",
    "./apps/*/templates/*.{yml,yaml}",
    "apps\\*\\templates",
    "templates\\",
  ])("%s passes over a template", async (glob) => {
    const cwd = folderWith(files);
    const passed = { ok: true, passedOver: ["apps/chart/templates/t.yaml"] };
    expect(await validateIn(cwd, { crds: ["."], exclude: [glob] })).toMatchObject(passed);
    expect(await check({ cwd, files: ["."], exclude: [glob] })).toMatchObject(passed);
  });

  test("takes a bracket in brackets as it is", async () => {
    const cwd = folderWith({ "apps/a.yaml": widget(1), "apps/[id]/t.yaml": TEMPLATE });
    expect((await validateIn(cwd, { exclude: ["[[]id]"] })).passedOver).toEqual(["apps/[id]/t.yaml"]);
  });

  test.for(["", "chart/templates", "!a.yaml"])("%j does not", async (glob) => {
    expect(await validateIn(folderWith(files), { exclude: [glob] })).toMatchObject({ outcome: "aborted" });
  });

  test("leaves the CRDs that are named as such, and is an error if it leaves no resource", async () => {
    const cwd = folderWith({ "apps/a.yaml": widget(1) });
    expect((await validateIn(cwd, { files: ["."], exclude: ["crds"] })).resources).toMatchObject([{ kind: "Widget" }]);
    expect((await validateIn(cwd, { exclude: ["**"] })).diagnostics).toMatchObject([{ code: "no-resources" }]);
  });

  test("the command counts what it skipped and passed over, and --strict passes", async () => {
    const cwd = folderWith({ ...files, "apps/b.yaml": "apiVersion: apps/v1\nkind: Deployment" });
    expect(
      await crdgen(cwd, ["validate", "--crds", "crds", "--exclude", "templates", "--strict", "--verbose", "apps"]),
    ).toEqual({
      status: 0,
      stdout:
        "2 resources: 1 accepted, 1 skipped.\n1 file not read: excluded, generated by crdgen, or input to kustomize.\n",
      stderr: "",
    });
  });
});

describe("a run that judged nothing", () => {
  const OTHERS = { "apps/a.yaml": "apiVersion: v1\nkind: ConfigMap\n---\napiVersion: acme.io/v1\nkind: Glider\n" };

  test("does not pass if every object is skipped, even where skipping is allowed", async () => {
    const result = await validateIn(folderWith(OTHERS), { allow: ["document-skipped"] });
    expect(found(result)).toEqual(["aborted", "nothing-judged undefined"]);
    expect((await validateIn(folderWith({ ...OTHERS, "apps/b.yaml": widget(1) }))).ok).toBe(true);
  });

  test.for([
    [{ type: "integer", "x-kubernetes-validations": [{ rule: "self.unknown()" }] }, 1],
    [{ type: "string", pattern: "(" }, "a"],
  ])("does not pass if %j cannot be run, unless that is allowed", async ([size, value]) => {
    const crd = JSON.stringify(widgetCrd({ type: "object", properties: { size } }));
    const cwd = project({ "crds/a.json": crd, "apps/a.yaml": widget(value) });
    const result = await validateIn(cwd);
    expect([...found(result), result.resources[0].state]).toEqual([
      "aborted",
      "verdict-unknown apps/a.yaml",
      "skipped",
    ]);
    expect(found(await validateIn(cwd, { allow: ["verdict-unknown"] }))).toEqual(["passed"]);
  });
});

describe("old objects from git", () => {
  const ENVIRONMENTS = { "apps/live/w.yaml": widget(1), "apps/test/w.yaml": widget(2) };

  /** A file that is `null` afterwards is removed. */
  async function afterChange(before, after, old = "git:main:apps") {
    const cwd = commit(folderWith(before));
    for (const [path, text] of Object.entries(after)) {
      if (text === null) rmSync(join(cwd, path));
      else write(cwd, { [path]: text });
    }
    return found(await validateIn(cwd, { old }));
  }

  test.for([
    ["no change", {}, ["passed"]],
    ["an edit", { "apps/test/w.yaml": widget(1) }, ["failed", "rule-violation apps/test/w.yaml"]],
    ["a new resource", { "apps/live/x.yaml": widget(3, "x") }, ["passed"]],
    ["a new environment", { "apps/trial/w.yaml": widget(3) }, ["passed"]],
    [
      "an edit in a file that moved",
      { "apps/live/w.yaml": null, "apps/live/moved.yaml": widget(2) },
      ["failed", "rule-violation apps/live/moved.yaml"],
    ],
    [
      "an edit in one of two folders that moved",
      {
        "apps/live/w.yaml": null,
        "apps/test/w.yaml": null,
        "apps/eu/live/w.yaml": widget(1),
        "apps/eu/test/w.yaml": widget(1),
      },
      ["failed", "rule-violation apps/eu/test/w.yaml"],
    ],
  ])("%s", async ([, after, expected]) => expect(await afterChange(ENVIRONMENTS, after)).toEqual(expected));

  test("two of one name in a file give no answer once one is edited", async () => {
    const pair = (size) => ({ "apps/a.yaml": `${widget(1)}---\n${widget(size)}` });
    expect(await afterChange(pair(2), pair(3))).toEqual(["aborted", "verdict-unknown apps/a.yaml"]);
  });

  test("a file that was broken gives no answer only for a resource that it may have had", async () => {
    const broken = { ...ENVIRONMENTS, "apps/a.yaml": "a: [" };
    const warning = "old-not-found git:main:apps/a.yaml";
    expect(await afterChange(broken, { "apps/a.yaml": null })).toEqual(["passed", warning]);
    expect(await afterChange(broken, { "apps/a.yaml": widget(1, "a") })).toEqual([
      "aborted",
      "verdict-unknown apps/a.yaml",
      warning,
    ]);
  });

  test("its own path that was not there passes", async () => {
    expect(await afterChange({}, { "apps/a.yaml": widget(1) })).toEqual(["passed", "old-not-found undefined"]);
  });

  test.for([
    ["git:main:app", "unreadable-input"],
    ["git:main:apps/liv", "unreadable-input"],
    ["git:main:docs", "unusable-old"],
  ])("%s is no answer, since all would look new", async ([old, code]) => {
    const before = { ...ENVIRONMENTS, "docs/a.md": "" };
    expect(await afterChange(before, {}, old)).toEqual(["aborted", `${code} undefined`]);
  });

  test("a new folder passes under strict, also when only a file of it is named", async () => {
    const cwd = commit(folderWith({}));
    write(cwd, { "apps/a.yaml": widget(1) });
    const result = await validateIn(cwd, { old: "git:main:./apps/", files: ["apps/a.yaml"], strict: true });
    expect(result).toMatchObject({ ok: true, diagnostics: [{ severity: "info" }] });
  });

  test("a revision that is not there is no answer", async () => {
    expect(await afterChange(ENVIRONMENTS, {}, "git:absent:apps")).toEqual(["aborted", "unreadable-input undefined"]);
  });
});

test("validate passes over the schemas and the templates that crdgen has generated, and no others", async () => {
  const cwd = project({
    ...types("interface Spec { size: Int32 }"),
    "apps/a.yaml": widget(1),
    "apps/chart/Chart.yaml": "",
  });
  const outputs = { jsonSchema: { out: "apps/schemas" }, helm: { out: "apps/chart/templates", if: ".Values.on" } };
  const { outputFiles } = await generate({ cwd, out: "crds", outputs });
  const result = await validateIn(cwd);
  expect([found(result), result.passedOver]).toEqual([["passed"], outputFiles.map(({ file }) => file).sort()]);
  write(cwd, { "apps/chart/templates/own.yaml": TEMPLATE });
  expect(found(await validateIn(cwd))).toEqual(["aborted", "bad-yaml apps/chart/templates/own.yaml"]);
});
