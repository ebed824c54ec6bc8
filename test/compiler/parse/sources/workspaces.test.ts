import { describe, expect, test } from "vitest";
import { withoutUndefined } from "../../../../src/core/json.js";
import { generateFrom, widget } from "../../../support/project.js";
import { compileProject } from "../../../support/real-project.js";

const json = JSON.stringify;
const SHORT = { type: "string", maxLength: 3 };
const LABEL = "/** @maxLength 3 */\nexport type Label = string;";

describe("a workspace package", () => {
  const BUILD = json({ compilerOptions: { composite: true, rootDir: "src", outDir: "dist" } });
  const SOURCE_CONDITION = { module: "nodenext", customConditions: ["source"] };
  const STALE = { "common/dist/index.d.ts": "export type Label = number;" };
  const FILES = {
    ...widget('import type { Label } from "common";\ninterface Spec { a: Label }'),
    "tsconfig.json": json({ compilerOptions: { module: "nodenext" }, references: [{ path: "common" }] }),
    "common/package.json": json({ exports: { source: "./src/index.ts", types: "./dist/index.d.ts" } }),
    "common/tsconfig.json": BUILD,
    "common/src/index.ts": 'export * from "./label.js";',
    "common/src/label.ts": LABEL,
  };
  const solution = (path) => json({ files: [], references: [{ path }] });
  const compiled = (files) =>
    compileProject(withoutUndefined({ ...FILES, ...files }), { "node_modules/common": "common" });
  const labelIn = async (files) => (await compiled(files)).fields.a;

  test.each([
    ["a reference, before it is built", {}],
    ["a reference, beside a stale build", STALE],
    ["a reference and its main file", { ...STALE, "common/package.json": json({ main: "dist/index.js" }) }],
    [
      "a reference to a reference",
      { ...STALE, "common/tsconfig.json": solution("tsconfig.lib.json"), "common/tsconfig.lib.json": BUILD },
    ],
    ["a condition", { ...STALE, "tsconfig.json": json({ compilerOptions: SOURCE_CONDITION }) }],
    [
      "a condition of the referenced project that includes the importer",
      {
        ...STALE,
        "tsconfig.json": json({
          files: [],
          references: [{ path: "tsconfig.e2e.json" }, { path: "tsconfig.app.json" }],
        }),
        "tsconfig.e2e.json": json({ compilerOptions: { module: "nodenext" }, include: ["e2e", "*.ts"] }),
        "tsconfig.app.json": json({ compilerOptions: SOURCE_CONDITION, include: ["api"] }),
      },
    ],
    [
      "the paths of such a project",
      {
        ...STALE,
        "tsconfig.json": solution("tsconfig.app.json"),
        "tsconfig.app.json": json({
          compilerOptions: { paths: { common: ["./common/src"] } },
          files: ["api/v1/widget.ts"],
        }),
      },
    ],
  ])("is read from its sources through %s", async (_way, files) => {
    expect(await labelIn(files)).toEqual(SHORT);
  });

  const UNREFERENCED = { ...STALE, "tsconfig.json": "{}" };
  const built = (compilerOptions, rest = {}) => ({ "common/tsconfig.json": json({ compilerOptions, ...rest }) });
  const typesAt = (types) => ({
    "common/package.json": json({ name: "common", types }),
    [`common/${types}`]: "export type Label = number;",
  });

  test.each([
    ["rootDir and outDir", {}],
    [
      "them before it is built",
      { "common/package.json": json({ main: "dist/index.js" }), "common/dist/index.d.ts": undefined },
    ],
    [
      "declarationDir",
      { ...built({ rootDir: "src", outDir: "dist", declarationDir: "types" }), ...typesAt("types/index.d.ts") },
    ],
    ["outDir alone", built({ outDir: "dist" })],
    [
      "outDir, as TypeScript 6 uses it",
      { ...built({ outDir: "dist" }, { include: ["src"] }), ...typesAt("dist/src/index.d.ts") },
    ],
    [
      "the folder that it includes",
      {
        ...built({ outDir: "dist" }, { include: ["lib/**/*.ts"] }),
        "common/lib/index.ts": LABEL,
        "common/src/index.ts": "",
      },
    ],
    [
      "a base that it extends",
      {
        "common/tsconfig.json": json({ extends: "../base.json" }),
        "base.json": json({ compilerOptions: { rootDir: "${configDir}/src", outDir: "${configDir}/dist" } }),
      },
    ],
    ["tsconfig.build.json", { ...built({ noEmit: true }), "common/tsconfig.build.json": BUILD }],
    [
      "a project that it references",
      {
        "common/tsconfig.json": solution("src"),
        "common/src/tsconfig.json": json({ compilerOptions: { outDir: "../dist" } }),
      },
    ],
    [
      "an outDir outside the package",
      {
        ...built({ rootDir: "src", outDir: "../dist/common" }),
        "package.json": "{}",
        "dist/common/index.d.ts": "export type Label = number;",
        "tsconfig.json": json({ compilerOptions: { paths: { common: ["./dist/common"] } } }),
      },
    ],
    ["a bundler's .d.mts", typesAt("dist/index.d.mts")],
    ["a build in place", { ...built({}), ...typesAt("src/index.d.ts") }],
    [
      "a declaration map",
      { ...built({}), "common/dist/index.d.ts.map": json({ sourceRoot: "", sources: ["../src/index.ts"] }) },
    ],
    [
      "a path into its build",
      { "tsconfig.json": json({ compilerOptions: { paths: { common: ["./common/dist/index.js"] } } }) },
    ],
  ])("that no reference names is read from its sources through %s", async (_way, files) => {
    expect(await labelIn({ ...UNREFERENCED, ...files })).toEqual(SHORT);
  });

  describe("whose sources are not found", () => {
    const BUNDLED = { ...UNREFERENCED, ...built({ noEmit: true }) };
    const reported = async (files) => (await compiled({ ...BUNDLED, ...files })).diagnostics;

    test("is reported at its import, with the fields that use it", async () => {
      expect(await reported({})).toMatchObject([
        {
          code: "sources-not-found",
          file: "api/v1/widget.ts",
          line: 2,
          message: expect.stringContaining("common/dist/index.d.ts"),
          fix: expect.stringContaining("common/tsconfig.json"),
          related: [{ line: 3 }],
        },
      ]);
    });

    const CONSTANTS = { "common/dist/index.d.ts": 'export declare const MOST = 3, NAME = "a";' };
    const using = (field) => widget(`import { MOST, NAME } from "common";\ninterface Spec {\n${field} }`);

    test.each([
      ["it has no tsconfig.json", { "common/tsconfig.json": undefined }],
      ["a bundle is at its root", { ...built({ outDir: "dist" }, { include: ["src"] }), ...typesAt("index.d.ts") }],
      ["the source is gone", { "common/tsconfig.json": BUILD, "common/src/index.ts": undefined }],
      [
        "the source is JavaScript",
        {
          "common/tsconfig.json": BUILD,
          "common/src/index.ts": undefined,
          "common/src/label.ts": undefined,
          "common/src/index.js": "",
        },
      ],
      [
        "the map is a bundle's",
        { "common/dist/index.d.ts.map": json({ sources: ["../src/index.ts", "../src/label.ts"] }) },
      ],
      ["its build has a package.json", { "common/dist/package.json": json({ type: "module" }) }],
      ["a field has the type of its constant", { ...CONSTANTS, ...using("a: typeof NAME") }],
      ["a tag names its constant", { ...CONSTANTS, ...using("/** @maxLength {@link MOST} */\na: string") }],
    ])("is reported if %s", async (_case, files) => {
      expect(await reported(files)).toMatchObject([{ code: "sources-not-found" }]);
    });

    test.each([
      [
        "no kind uses it",
        widget('import type { Label } from "common";\ntype Other = Label;\ninterface Spec { a: string }'),
      ],
      [
        "only an ignored field uses it",
        widget('import type { Label } from "common";\ninterface Spec { a: string;\n/** @ignore */\nb: Label }'),
      ],
      [
        "it has only declarations",
        {
          "common/src/index.ts": undefined,
          "common/src/label.ts": undefined,
          "common/vitest.config.ts": "",
          "common/test/a.ts": "",
        },
      ],
      ["the declarations are among its sources", typesAt("src/written.d.ts")],
      ["the declarations are outside its build", { "common/tsconfig.json": BUILD, ...typesAt("written.d.ts") }],
    ])("is not reported if %s", async (_case, files) => {
      expect(await reported(files)).toEqual([]);
    });
  });

  test("that is installed is read from its build, though it ships its sources", async () => {
    const store = "node_modules/.pnpm/common@1/node_modules/";
    const files = Object.entries({ ...FILES, ...UNREFERENCED }).map(([path, text]) => [
      path.startsWith("common/") ? store + path : path,
      text,
    ]);
    expect(await compileProject(Object.fromEntries(files), { "node_modules/common": `${store}common` })).toMatchObject({
      fields: { a: { type: "number" } },
      diagnostics: [],
    });
  });
});

describe("an installed package", () => {
  test.each([
    ["nodenext", "module", "import"],
    ["nodenext", "commonjs", "require"],
    ["preserve", "commonjs", "import"],
  ])("gives a project with module %s and type %s its %s export", async (module, type, condition) => {
    const { fields } = await compileProject({
      ...widget('import type { Way } from "p";\ninterface Spec { a: Way }'),
      "package.json": json({ type }),
      "tsconfig.json": json({ compilerOptions: { module } }),
      "node_modules/p/package.json": json({ exports: { import: "./a.d.mts", require: "./a.d.cts" } }),
      "node_modules/p/a.d.mts": 'export type Way = "import";',
      "node_modules/p/a.d.cts": 'export type Way = "require";',
    });
    expect(fields.a.enum).toEqual([condition]);
  });

  test.each([
    ["api", [{ code: "unresolved-type" }]],
    ["src", []],
  ])("is found as a bundler would only from a file that no project includes: %s", async (included, expected) => {
    const { diagnostics } = await generateFrom({
      ...widget('import type { Way } from "p/way";\ninterface Spec { a: Way }'),
      "package.json": json({ type: "module" }),
      "tsconfig.json": json({ compilerOptions: { module: "nodenext" }, include: [included] }),
      "node_modules/p/package.json": json({}),
      "node_modules/p/way.d.ts": 'export type Way = "up";',
    });
    expect(diagnostics).toMatchObject(expected);
  });

  const NAMESPACE = `declare namespace p {\n${LABEL} }\ndeclare function p(): void;\nexport = p;`;

  test.each([
    ['export type * from "./label";', 'import type { Label as A } from "p";'],
    ['export type * as all from "./label";', 'import type { all } from "p"; type A = all.Label;'],
    ['export { Label as $Label$1 } from "./label";', 'import type { $Label$1 as A } from "p";'],
    [NAMESPACE, 'import type { Label as A } from "p";'],
    [NAMESPACE, 'import p from "p"; type A = p.Label;'],
    [NAMESPACE, 'import p = require("p"); type A = p.Label;'],
    ['import { Label } from "./label"; export = Label;', 'import A = require("p");'],
  ])("with %j is read through %s", async (index, imports) => {
    const { fields } = await compileProject({
      ...widget(`${imports}\ninterface Spec { a: A }`),
      "node_modules/p/index.d.ts": index,
      "node_modules/p/label.d.ts": LABEL,
    });
    expect(fields.a).toEqual(SHORT);
  });
});

describe("a folder of one of Kubernetes' own groups", () => {
  const IMPORTER = widget('import type { Label } from "../core/label.js";\ninterface Spec { a: Label }');

  test.each([
    [{ "api/core/doc.ts": "// +groupName=\nexport {};", "api/core/label.ts": LABEL }],
    [{ "api/core/label.ts": `// +groupName=\n\n${LABEL}` }],
    [{ "api/core/label.ts": `// +groupName=""\n${LABEL}` }],
    [{ "api/core/label.ts": `// +groupName=apps\n\n${LABEL}` }],
  ])("may be imported: %j", async (files) => {
    expect(await compileProject({ ...IMPORTER, ...files })).toMatchObject({ fields: { a: SHORT }, diagnostics: [] });
  });

  test("may hold no kind", async () => {
    const source = "// +groupName=\n\n/** @resource */\nexport interface Pod { spec: { a: string } }";
    expect((await generateFrom({ "api/v1/pod.ts": source })).diagnostics).toContainEqual(
      expect.objectContaining({ code: "bad-marker-value", line: 1 }),
    );
  });
});
