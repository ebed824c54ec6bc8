import { describe, expect, test } from "vitest";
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
  const labelIn = async (files) =>
    (await compileProject({ ...FILES, ...files }, { "node_modules/common": "common" })).fields.a;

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

  test("is read from its build, as tsc reads it, if nothing leads to its sources", async () => {
    expect(await labelIn({ ...STALE, "tsconfig.json": "{}" })).toEqual({ type: "number" });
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
