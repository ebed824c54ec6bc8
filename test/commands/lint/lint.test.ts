import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { check, generate, init, lint, loadConfig } from "../../../src/index.js";
import { kiteCrd } from "../../support/kite-crd.js";
import { crdgen, project, ROOT, run, widget, write } from "../../support/project.js";

const TEXT = { type: "string" };
const HOSTS = { type: "array", items: TEXT };
const crd = (properties) =>
  stringify(kiteCrd({ field: { type: "object", properties } }), { aliasDuplicateObjects: false });
const brief = ({ diagnostics }) => diagnostics.map(({ line, code, path }) => `${line} ${code} ${path}`);
const lintTypes = (types, options = {}) => lint({ cwd: project(widget(types)), ...options });

describe("types", () => {
  test("a finding is a warning at its line, with a tag as its fix", async () => {
    expect(await lintTypes("interface Spec {\n  hosts: string[];\n}")).toMatchObject({
      ok: true,
      crds: ["widgets.example.com"],
      diagnostics: [
        {
          severity: "warning",
          code: "missing-list-type",
          file: "api/v1/widget.ts",
          line: 3,
          path: "spec.hosts",
          fix: "Add @listType atomic if that is meant, or @listType set if no item may repeat.",
        },
      ],
    });
  });

  test("a built-in scalar is reported where it is used", async () => {
    const result = await lintTypes("interface Spec {\na: Integer;\nb?: Duration;\nc: Duration | null;\nd: Quantity }");
    expect(brief(result).sort()).toEqual([
      "3 unsized-integer spec.a",
      "4 duration-field spec.b",
      "5 duration-field spec.c",
      "5 nullable-field spec.c",
    ]);
  });

  test("a shared type or alias is reported once, across fields and versions", async () => {
    const kind = (more) => `import type { Resource } from "crdgen"; import type { Part, Ratio } from "../shared.js";
      /** @group example.com\n${more} */ export interface Widget extends Resource { spec: { a: Part; b: Part; c: Ratio; d: Ratio } }`;
    const cwd = project({
      "api/shared.ts": "export interface Part { Size: string }\nexport type Ratio = number;",
      "api/v1/widget.ts": kind("@storageVersion"),
      "api/v2/widget.ts": kind(""),
    });
    expect((await lint({ cwd })).diagnostics).toMatchObject([
      { file: "api/shared.ts", line: 1, path: "spec.a.Size", detail: "The same holds for spec.b.Size." },
      { file: "api/shared.ts", line: 2, path: "spec.c", detail: "The same holds for spec.d." },
    ]);
  });

  test("the keys of a mapped type are different fields", async () => {
    const { diagnostics } = await lintTypes('interface Spec { a: Record<"X" | "Y", string> }');
    expect(diagnostics.map(({ path }) => path)).toEqual(["spec.a.X", "spec.a.Y"]);
  });

  test("the tag that a fix names mends the finding, at its line", async () => {
    const options = { lint: { enable: ["unbounded-string"], disable: ["missing-list-type"] } };
    const lines = [
      "interface Spec {",
      "a: string[];",
      "b: Record<string, string>;",
      "c: Name[];",
      "d: string[][] }",
      "type Name = string;",
    ];
    const { diagnostics } = await lintTypes(lines.join("\n"), options);
    const tags = diagnostics.map(({ fix }) => /@\S+/.exec(fix)[0]);
    expect(tags).toEqual(["@items.maxLength", "@values.maxLength", "@items.items.maxLength", "@maxLength"]);
    diagnostics.forEach(({ line }, index) => (lines[line - 2] = `/** ${tags[index]} 9 */\n${lines[line - 2]}`));
    expect((await lintTypes(lines.join("\n"), options)).diagnostics).toEqual([]);
  });

  test("items pass if a generated rule or a union asks for a field", async () => {
    const items = (tag) => `\n/** ${tag} a, b */\ninterface ${tag.slice(1)} { a?: string; b?: string }`;
    const types = `interface Spec { a: exactlyOneOf[]; b: atLeastOneOf[]; c: atMostOneOf[]; d: ({ a: string } | { b: string })[] }`;
    const { diagnostics } = await lintTypes(
      types + ["@exactlyOneOf", "@atLeastOneOf", "@atMostOneOf"].map(items).join(""),
      {
        allow: ["missing-list-type"],
      },
    );
    expect(diagnostics).toMatchObject([{ code: "items-all-optional", path: "spec.c[*]" }]);
  });

  test("the fields of Kubernetes' types and of built-in ones are not the user's", async () => {
    const cwd = project(
      widget(`import type { V1PodTemplateSpec, V1Toleration } from "@kubernetes/client-node";
        interface Spec {
          template: V1PodTemplateSpec; meta: ObjectMeta;
          tolerations: V1Toleration[];
          mine: V1Toleration & { Extra: string } }`),
    );
    symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
    expect(brief(await lint({ cwd, lint: { enable: ["boolean-field"] } }))).toEqual([
      "5 missing-list-type spec.tolerations",
      "6 field-name-case spec.mine.Extra",
    ]);
  });

  test("descriptions are judged as written, even if none is generated", async () => {
    const options = { maxDescriptionLength: 0, lint: { enable: ["missing-description"] } };
    const result = await lintTypes(
      "/** It. */\ninterface Spec {\n/** A. */\na: string;\nb: string;\n/**\n * C.\n * @noDescriptions\n */\nc: { d: string } }",
      options,
    );
    expect(brief(result)).toEqual(["6 missing-description spec.b"]);
  });

  test("an error in the types leaves no answer", async () => {
    expect(await lintTypes("interface Spec { a: Missing }")).toMatchObject({ outcome: "aborted", crds: [] });
  });

  test("the starter is clean", async () => {
    const cwd = project();
    await init({ cwd });
    expect(await lint({ cwd })).toMatchObject({ crds: [expect.any(String)], diagnostics: [] });
    await generate({ cwd });
    expect(await lint({ cwd, paths: ["config/crd"] })).toMatchObject({ crds: [expect.any(String)], diagnostics: [] });
  });
});

describe("CRD files", () => {
  test("a finding is at its field, with a schema key as its fix, and check has none", async () => {
    const text = crd({ hosts: HOSTS });
    const cwd = project({ "a.yaml": text });
    const line = text.split("\n").findIndex((each) => each.includes("hosts:")) + 1;
    expect(await lint({ cwd, paths: ["a.yaml"], strict: true })).toMatchObject({
      outcome: "failed",
      diagnostics: [{ file: "a.yaml", line, fix: expect.stringContaining("x-kubernetes-list-type: atomic") }],
    });
    expect((await check({ cwd, files: ["a.yaml"] })).diagnostics).toEqual([]);
  });

  test("each is judged, beside a broken file and another CRD of its name", async () => {
    const cwd = project({ "a/1.yaml": crd({ A: TEXT }), "a/2.yaml": crd({ B: TEXT }), "a/3.yaml": "a: [" });
    expect(await lint({ cwd, paths: ["a"] })).toMatchObject({
      outcome: "aborted",
      diagnostics: [{ path: "spec.A" }, { path: "spec.B" }, { code: "bad-yaml" }],
    });
  });

  test("a folder without a CRD is no pass", async () => {
    const result = await lint({ cwd: project({ "a/b.yaml": "a: 1" }), paths: ["a"] });
    expect(result).toMatchObject({ outcome: "aborted", diagnostics: [{ code: "no-crds" }] });
  });
});

describe("since", () => {
  test("leaves out a finding whose line has moved, but not another rule's at that field", async () => {
    const cwd = project({
      "old.yaml": crd({ Bad: TEXT }),
      "new.yaml": crd({ hosts: HOSTS, Bad: { type: "number" } }),
    });
    const { diagnostics, oldFindings } = await lint({ cwd, paths: ["new.yaml"], since: "old.yaml" });
    expect(diagnostics.map(({ code }) => code)).toEqual(["missing-list-type", "float-field"]);
    expect(oldFindings).toBe(1);
  });

  test("reads git, and the CRDs of the same types; a new use of an old type is no news", async () => {
    const part = "\ninterface Part { wait: Duration; ratio: number }";
    const cwd = project(widget(`interface Spec { a: Part }${part}`));
    await generate({ cwd });
    const git = "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a";
    expect((await run("sh", ["-c", git], { cwd })).status).toBe(0);
    write(cwd, widget(`interface Spec { a: Part; b: Part; c: Duration }${part}`));
    for (const since of ["git:HEAD:api", "config/crd/bases"])
      expect(brief(await lint({ cwd, since }))).toEqual(["2 duration-field spec.c"]);
    expect(await lint({ cwd, since: "git:HEAD:later" })).toMatchObject({
      outcome: "aborted",
      diagnostics: [{ code: "unreadable-input" }],
    });
    renameSync(join(cwd, "api"), join(cwd, "later"));
    expect(await lint({ cwd, paths: ["later"], since: "git:HEAD:later" })).toMatchObject({
      diagnostics: { length: 3 },
      notes: [expect.stringContaining("later")],
    });
  });

  test("knows the types in a revision as it does those in a folder", async () => {
    const spec = (type) => widget(`interface Spec {\n/** How long. */\nwait: ${type} }`);
    const cwd = project(spec("string"));
    const git = "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a";
    expect((await run("sh", ["-c", git], { cwd })).status).toBe(0);
    write(cwd, spec("Duration"));
    const settings = { maxDescriptionLength: 0, lint: { enable: ["description-start"] } };
    expect(brief(await lint({ cwd, since: "git:HEAD:api", ...settings }))).toEqual(["4 duration-field spec.wait"]);
  });

  test("a state that cannot be read leaves no answer", async () => {
    const result = await lint({ cwd: project({ "a.yaml": crd({}) }), paths: ["a.yaml"], since: "none.yaml" });
    expect(result).toMatchObject({ outcome: "aborted", diagnostics: [{ code: "unreadable-input" }] });
  });
});

describe("settings", () => {
  test.each([
    ["  enable: [unbounded-strings]", 'There is no lint rule "unbounded-strings".', "Did you mean unbounded-string?"],
    [
      "  { enable: [map-field], disable: [map-field] }",
      "The lint rule map-field is both enabled and disabled.",
      "Remove one of them.",
    ],
  ])("%s is an error at its line", async (setting, message, fix) => {
    const { diagnostics } = await loadConfig(project({ "crdgen.yaml": `lint:\n${setting}` }));
    expect(diagnostics).toMatchObject([{ code: "bad-config", line: 2, message, fix }]);
  });

  test.each([{ lint: { disable: ["float"] } }, { kubernetes: "1.2" }, { paths: ["-"], since: "-" }])(
    "the library refuses %j",
    async (options) => {
      expect(await lint(options)).toMatchObject({ outcome: "aborted", diagnostics: [{ code: "usage" }] });
    },
  );

  test("the command takes them, and its flags", async () => {
    const cwd = project({
      "team/crdgen.yaml": "paths: [crds]\nlint: { enable: [unbounded-list], disable: [missing-list-type] }",
      "team/crds/a.yaml": crd({ hosts: HOSTS }),
    });
    const args = ["lint", "--config", "team/crdgen.yaml", "--strict"];
    const { status, stdout } = await crdgen(cwd, [...args, "--format", "json"]);
    expect(status).toBe(1);
    expect(JSON.parse(stdout).diagnostics).toMatchObject([{ code: "unbounded-list", severity: "error" }]);
    expect(await crdgen(cwd, [...args, "--allow", "unbounded-list", "--kubernetes", "1.31"])).toMatchObject({
      status: 0,
      stdout: "1 CRD linted: 0 findings.\n",
    });
  });
});
