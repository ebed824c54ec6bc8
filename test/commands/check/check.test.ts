import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { check, verify } from "../../../src/index.js";
import { kiteCrd } from "../../support/kite-crd.js";
import { crdgen, diagnosticsOf, generateFrom, project, ROOT, run, widget } from "../../support/project.js";

const SOUND = stringify(kiteCrd());
const UNTYPED = stringify(kiteCrd({ field: { description: "No type." } }));
const PRUNED = stringify(kiteCrd({ field: { type: "object" } }));

const checkFiles = (files, options) => check({ cwd: project(files), files: ["."], ...options });

describe("on files", () => {
  test("each CRD gets its own verdict, and other objects are passed over", async () => {
    const result = await checkFiles({ "a.yaml": `kind: ConfigMap\n---\n${SOUND}`, "b/c.yml": UNTYPED });
    expect(result).toMatchObject({
      outcome: "failed",
      crds: [
        { name: "kites.example.com", file: "a.yaml", line: 3, ok: true },
        { file: "b/c.yml", ok: false },
      ],
      diagnostics: [{ code: "not-structural", file: "b/c.yml", line: 19, column: 13, path: "spec" }],
    });
  });

  test("a byte order mark, CRLF, JSON and a List change nothing", async () => {
    const { crds, diagnostics } = await checkFiles({
      "a.yaml": `\ufeff# Kites\n---\n---\n${SOUND}`.replaceAll("\n", "\r\n"),
      "b.json": JSON.stringify({ kind: "List", items: [kiteCrd()] }),
    });
    expect([crds.length, diagnostics]).toEqual([2, []]);
  });

  test.each([
    ["failed", "undecodable-crd", SOUND.replace("k8s.io/v1", "k8s.io/v1beta1")],
    ["failed", "undecodable-crd", SOUND.replace("kind: CustomResourceDefinition", "kind: CRD")],
    ["failed", "undecodable-crd", stringify({ ...kiteCrd(), spec: [] })],
    ["passed", "duplicate-key", `${SOUND}kind: CustomResourceDefinition\n`],
    ["aborted", "bad-yaml", "a: [\n"],
    ["aborted", "no-crds", "kind: ConfigMap\n"],
  ])("the outcome is %s for %s", async (outcome, code, text) => {
    expect(await checkFiles({ "a.yaml": text })).toMatchObject({ outcome, diagnostics: [{ code }] });
  });

  test("a warning passes unless strict, and an error that the server insists on cannot be allowed", async () => {
    const files = { "a.yaml": PRUNED };
    expect(await checkFiles(files)).toMatchObject({ ok: true, diagnostics: [{ severity: "warning" }] });
    expect(await checkFiles(files, { strict: true })).toMatchObject({ outcome: "failed", crds: [{ ok: false }] });
    expect(await checkFiles(files, { strict: true, allow: ["pruned-empty"] })).toMatchObject({ ok: true });
    expect(await checkFiles({ "a.yaml": UNTYPED }, { allow: ["not-structural"] })).toMatchObject({ ok: false });
    expect(await checkFiles(files, { allow: ["nothing"] })).toMatchObject({ outcome: "aborted" });
  });

  test("a field named __proto__ is checked like any other", async () => {
    const text = JSON.stringify(kiteCrd({ field: { type: "object", properties: { hidden: {} } } }));
    const { diagnostics } = await checkFiles({ "a.json": text.replace("hidden", "__proto__") });
    expect(diagnostics).toMatchObject([{ code: "not-structural", path: "spec.__proto__" }]);
  });

  test("the deepest schema that a file may hold is checked to its end", async () => {
    let field = {};
    for (let depth = 0; depth < 380; depth++) field = { type: "array", items: field };
    const { diagnostics } = await checkFiles({ "a.json": JSON.stringify(kiteCrd({ field })) });
    expect(diagnostics).toMatchObject([{ code: "not-structural" }]);
  });

  test("the command reads the output folder of crdgen.yaml, or standard input", async () => {
    const cwd = project({ "crdgen.yaml": "out: crds\npaths: [api]\nstrict: true\n", "crds/a.yaml": PRUNED });
    const [folder, piped] = await Promise.all([crdgen(cwd, ["check"]), crdgen(cwd, ["check", "-"], { input: SOUND })]);
    expect(folder).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("crds/a.yaml:19:13: error[pruned-empty]"),
    });
    expect(piped).toEqual({ status: 0, stdout: "1 CRD checked, none failed.\n", stderr: "" });
  });
});

describe("inside generate", () => {
  const specWith = (comment, type) => `interface Spec {\n/**\n${comment}\n*/\nfield: ${type};\n}`;

  test.each([
    ["bad-pattern", "@pattern (?!a)", "string", "RE2"],
    ["bad-default", "@default c", '"a" | "b"', '"c"'],
    [
      "bad-list-type",
      "@listMapKey a\n@listType map",
      "{ a?: string }[]",
      "Remove the field's ?, or give it a @default.",
    ],
    ["bad-list-type", "@listType set", "{ a: string }[]", "@mapType atomic"],
    ["undecodable-crd", "@schema { nullable: 1 }", "string", "true or false"],
    ["not-structural", "@schema { oneOf: [{ type: string }] }", "string", "oneOf"],
    ["unusable-bound", "@maximum 9007199254740993", "Int64", "@maximum 9007199254740993"],
    ["ignored-format", "@format url", "string", "@format url"],
  ])("%s stands at the line of %j", async (code, comment, type, mention) => {
    const diagnostics = await diagnosticsOf(specWith(comment, type));
    expect(diagnostics).toMatchObject([{ code, file: "api/v1/widget.ts", line: 4 }]);
    expect(`${diagnostics[0].message} ${diagnostics[0].fix}`).toContain(mention);
  });

  test("what is wrong with a kind stands at its tag or field", async () => {
    const source = `import type { Resource } from "crdgen";
      /**
       * @group example.com
       * @printColumn { name: Phase, type: string, jsonPath: .status.phaze }
       * @selectableField .status
       */
      export interface Widget extends Resource {
        status?: { phase?: string };
      }`;
    expect((await generateFrom({ "api/v1/widget.ts": source })).diagnostics).toMatchObject([
      { code: "dead-path", line: 4, fix: "Did you mean phase?" },
      { code: "bad-selectable-field", line: 5 },
      { code: "status-without-subresource", line: 8, fix: "Add @statusSubresource to the kind." },
    ]);
  });

  test("a mistake in a type that two fields use is shown once, and neither generate nor verify goes on", async () => {
    const files = widget("interface Spec { a: Name; b: Name }\n/** @pattern ( */\ntype Name = string;");
    const refused = { outcome: "aborted", diagnostics: [{ code: "bad-pattern", line: 3, path: "spec.a" }] };
    expect(await generateFrom(files)).toMatchObject({ ...refused, crds: [] });
    expect(await verify({ cwd: project(files) })).toMatchObject(refused);
  });

  test("an empty type that is a switch in one field is still reported where it is meant for data", async () => {
    const diagnostics = await diagnosticsOf("interface Spec { a?: Empty; config?: Empty }\ninterface Empty {}");
    expect(diagnostics).toMatchObject([{ code: "pruned-empty", path: "spec.config" }]);
  });

  test("the code for rules and patterns is loaded only for an API that has them", async () => {
    // The debugger is told of every script that has been compiled, whether it was imported or required.
    const listScripts = `data:text/javascript,import { Session } from "node:inspector";
      process.on("exit", () => {
        const session = new Session();
        session.connect();
        session.on("Debugger.scriptParsed", ({ params }) => console.error(params.url));
        session.post("Debugger.enable");
      });`;
    // Through the library, whose modules are files of their own. In the CLI's bundle the same imports are as lazy.
    const generating = `import { generate } from "${pathToFileURL(join(ROOT, "dist/index.js")).href}";
      process.exitCode = (await generate()).ok ? 0 : 1;`;
    const loadedFor = async (comment) => {
      const cwd = project(widget(specWith(comment, "string")));
      const { status, stderr } = await run(
        process.execPath,
        ["--import", listScripts, "--input-type=module", "-e", generating],
        { cwd },
      );
      expect(status).toBe(0);
      return ["/re2js/", "/cel-js/", "/dist/apiserver/cel/", "/ajv/"].filter((part) => stderr.includes(part));
    };
    const [plain, constrained] = await Promise.all(
      ["@default a", "@pattern ^a\n@rule self != 'b'\n@default a"].map(loadedFor),
    );
    expect(plain).toEqual([]);
    expect(constrained).toEqual(["/re2js/", "/cel-js/", "/dist/apiserver/cel/", "/ajv/"]);
  });
});

test("a bad pattern, a bad rule and a bad default on three fields are all reported in one run", async () => {
  const diagnostics = await diagnosticsOf(`interface Spec {
    /** @pattern ^(?!a) */ a: string;
    /** @rule self.nope */ b: { c: string };
    /** @default z */ d?: "x" | "y";
  }`);
  expect(diagnostics.map(({ code }) => code)).toEqual(["bad-pattern", "rule-unknown-field", "bad-default"]);
});

test("a class name that only a newer Go knows gets a warning, and still matches", async () => {
  const codesFor = async (text) =>
    (await diagnosticsOf(`interface Spec {\n/** @default ${text} @pattern ^\\p{Letter}+$ */ a?: string }`)).map(
      ({ code }) => code,
    );
  expect(await codesFor("é")).toEqual(["unportable-pattern"]);
  expect(await codesFor("1")).toEqual(["bad-default", "unportable-pattern"]);
});

test.for([
  [false, "none", {}],
  [false, "selfSigned", { description: "Signs with the certificate's own key.", default: {} }],
  [true, "metadata", {}],
  [true, "helmValues", {}],
  [true, "plugin", { description: "Arbitrary input of the plugin." }],
  [true, "plugin", { example: { a: 1 } }],
  [true, "plugin", { minProperties: 1 }],
  [true, "needed", {}],
  [true, "plugins", { type: "array", items: { type: "object" } }],
  [true, "plugins", { additionalProperties: { type: "object" } }],
])("it is %s that data is at risk in an empty %s with %j", async ([isAtRisk, name, schema]) => {
  const properties = { needed: { type: "string" }, [name]: { type: "object", ...schema } };
  const crd = kiteCrd({ field: { type: "object", properties, required: ["needed"] } });
  const { diagnostics } = await checkFiles({ "a.json": JSON.stringify(crd) });
  expect(diagnostics.map(({ code }) => code)).toEqual(isAtRisk ? ["pruned-empty"] : []);
});
