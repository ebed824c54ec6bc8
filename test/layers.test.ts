// The rules that keep the layers apart must be able to fail.
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ESLint } from "eslint";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";
import { project, ROOT, run } from "./support/project.js";

const importing = (...specifiers) => specifiers.map((specifier) => `import "${specifier}";\n`).join("");

test("an import that no rule allows is refused, and so is a cycle", async () => {
  const cwd = project({
    "package.json": '{ "type": "module" }',
    "src/index.ts": "",
    "src/cli/main.ts": importing("../index.js", "../compiler/merge/merge.js", "node:fs"),
    "src/unlisted/module.ts": importing("../cli/main.js"),
    "src/compiler/merge/merge.ts": importing("../../index.js", "node:fs", "node:path", "ts-morph"),
    "src/runtime/connect.ts": importing("../analysis/diff.js", "../core/a.js"),
    "src/analysis/diff.ts": "",
    "src/core/a.ts": 'import type { B } from "./b.js";\nexport type A = B[];',
    "src/core/b.ts": 'import type { A } from "./a.js";\nexport type B = { a: A };',
  });
  cpSync(join(ROOT, ".dependency-cruiser.js"), join(cwd, ".dependency-cruiser.js"));
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));

  const { stdout } = await run(join(ROOT, "node_modules/.bin/depcruise"), ["src", "--output-type", "json"], { cwd });
  const violations = JSON.parse(stdout).summary.violations.map(
    ({ rule, from, to }) => `${rule.name}: ${from} -> ${to.replace(/.*node_modules\/([^/]+).*/, "$1")}`,
  );
  expect(violations.sort()).toEqual([
    "no-cycles: src/core/a.ts -> src/core/b.ts",
    "not-in-allowed: src/compiler/merge/merge.ts -> fs",
    "not-in-allowed: src/compiler/merge/merge.ts -> src/index.ts",
    "not-in-allowed: src/compiler/merge/merge.ts -> ts-morph",
    "not-in-allowed: src/runtime/connect.ts -> src/analysis/diff.ts",
    "not-in-allowed: src/unlisted/module.ts -> src/cli/main.ts",
    "one-form-of-path: src/compiler/merge/merge.ts -> path",
  ]);
});

const eslint = new ESLint({ cwd: ROOT, overrideConfig: [tseslint.configs.disableTypeChecked] });

test.each([
  ["apiserver/cel", "Math.random()", true],
  ["compiler/merge", "Date.now()", true],
  ["emit", '"a".localeCompare("b")', true],
  ["core", "process.env.HOME", true],
  ["commands", "console.log(1)", true],
  ["host", "require.cache", true],
  ["host", "Date.now()", false],
  ["cli", "console.log(1)", false],
])("in src/%s, %s is banned: %s", async (folder, expression, isBanned) => {
  const filePath = join(ROOT, "src", folder, "module.ts");
  const [{ messages }] = await eslint.lintText(`export const value = ${expression};\n`, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(isBanned ? ["no-restricted-syntax"] : []);
});

test("only one module asks the system for a real path", async () => {
  const filePath = join(ROOT, "src/commands/module.ts");
  const [{ messages }] = await eslint.lintText('export { realpathSync } from "node:fs";\n', { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(["no-restricted-imports"]);
});
