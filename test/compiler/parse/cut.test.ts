// The build cuts the parser and the module resolver out of ts-morph's compiler. An upgrade that breaks the cut fails here.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Linter } from "eslint";
import globals from "globals";
import { globSync } from "tinyglobby";
import { ts as whole } from "ts-morph";
import { expect, test } from "vitest";
import { ts as cut } from "../../../src/compiler/parse/compiler.js";
import { COMPILER_MODULE, requireNow, SYNTAX_MODULE } from "../../../src/core/installation.js";
import { project, ROOT } from "../../support/project.js";

function outline(ts, name, text) {
  const file = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
  const nodes = [];
  const visit = (node) => {
    nodes.push([node.kind, node.flags, node.getStart(), node.end, node.text, Object.keys(node).length].join());
    ts.forEachChild(node, visit);
  };
  ts.forEachChild(file, visit);
  return {
    nodes: nodes.join("\n"),
    errors: file.parseDiagnostics.map(({ start, messageText }) => [start, messageText]),
  };
}

test("it is a small part of the compiler", () => {
  expect(statSync(SYNTAX_MODULE).size).toBeLessThan(statSync(requireNow.resolve(COMPILER_MODULE)).size / 10);
});

test("it uses no name that was left out", () => {
  // The compiler looks for this hook of a profiler among the globals.
  const languageOptions = { sourceType: "commonjs", globals: { ...globals.node, onProfilerEvent: "readonly" } };
  const config = { languageOptions, rules: { "no-undef": "error" } };
  const problems = new Linter().verify(readFileSync(SYNTAX_MODULE, "utf8"), config);
  expect(problems.map(({ message }) => message)).toEqual([]);
});

test("each export has the value or the type that it has in the whole compiler", () => {
  const shown = (value) => (typeof value === "function" ? value.length : value);
  for (const [name, value] of Object.entries(cut)) expect(shown(value), name).toEqual(shown(whole[name]));
});

test("it parses whole and broken files as the whole compiler does", () => {
  const paths = globSync(["src/compiler/parse/**/*.ts", "testdata/**/*.ts"], { cwd: ROOT, absolute: true });
  let errors = 0;
  for (const path of paths) {
    const text = readFileSync(path, "utf8");
    for (const variant of [text, text.replaceAll(/[{)"]\s/g, " ")]) {
      const expected = outline(whole, path, variant);
      expect(outline(cut, path, variant), path).toEqual(expected);
      errors += expected.errors.length;
    }
  }
  expect(errors).toBeGreaterThan(paths.length);
});

test.each(["bundler", "nodenext", "node10"])(
  "it reads a tsconfig.json and resolves imports alike, under %s",
  (mode) => {
    const cwd = project({
      "tsconfig.json": '{ "extends": "./base.json", "compilerOptions": { "misspelt": 1 } } // A comment.',
      "base.json": JSON.stringify({ compilerOptions: { moduleResolution: mode, paths: { "@/*": ["./src/*"] } } }),
      "src/a.ts": "",
      "node_modules/modern/package.json": '{ "exports": { "./*": { "types@>=5": "./types/*.d.ts" } } }',
      "node_modules/modern/types/b.d.ts": "",
      "node_modules/old/package.json": '{ "types": "c.d.ts", "typesVersions": { "*": { "*": ["new/*"] } } }',
      "node_modules/old/new/c.d.ts": "",
    });
    const answers = (ts) => {
      const { options, errors } = ts.getParsedCommandLineOfConfigFile(join(cwd, "tsconfig.json"), {}, whole.sys);
      const resolve = (name) => ts.resolveModuleName(name, join(cwd, "src/x.ts"), options, whole.sys).resolvedModule;
      return {
        errors: errors.map(({ messageText }) => messageText),
        files: ["./a.js", "@/a", "old", "modern/b", "missing"].map((name) => resolve(name)?.resolvedFileName),
      };
    };
    expect(answers(cut)).toEqual(answers(whole));
    expect(answers(cut).files[2]).toBe(join(cwd, "node_modules/old/new/c.d.ts"));
  },
);
