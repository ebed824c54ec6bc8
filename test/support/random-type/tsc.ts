// The TypeScript compiler itself, as the judge of what a type holds.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { AUTHOR_TYPES } from "../../../src/core/installation.js";

const OPTIONS = {
  strict: true,
  strictPropertyInitialization: false,
  lib: ["lib.es2022.d.ts"],
  types: [],
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Preserve,
};

const fromDisk = new Map();

const parse = (path, text) => ts.createSourceFile(path, text, ts.ScriptTarget.Latest);

/** `files` are by absolute path. */
export function programOf(files) {
  const host = {
    ...ts.createCompilerHost(OPTIONS),
    getSourceFile(path) {
      if (path in files) return parse(path, files[path]);
      if (!fromDisk.has(path)) fromDisk.set(path, parse(path, readFileSync(path, "utf8")));
      return fromDisk.get(path);
    },
    resolveModuleNameLiterals: (literals, importer) =>
      literals.map(({ text }) => {
        const path = text === "crdgen" ? AUTHOR_TYPES : posix.join(importer, "..", text.replace(/js$/, "ts"));
        return { resolvedModule: { resolvedFileName: path, extension: ts.Extension.Ts } };
      }),
  };
  return ts.createProgram(Object.keys(files), OPTIONS, host);
}

export function errorsIn(program, path) {
  const file = program.getSourceFile(path);
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((error) => ({
    line: file.getLineAndCharacterOfPosition(error.start).line,
    message: ts.flattenDiagnosticMessageText(error.messageText, " "),
  }));
}

/** For each question, whether each of its values can be written as the `spec` of the Kite in its file. */
export function acceptedByTsc(files, questions) {
  const asking = questions.map(({ kindFile, values }) => [
    kindFile.replace(/kind\.ts$/, "values.ts"),
    [
      'import type { Kite } from "./kind.js";',
      ...values.map((value, index) => `const v${index}: Kite["spec"] = ${JSON.stringify(value)};`),
    ].join("\n"),
  ]);
  const program = programOf({ ...files, ...Object.fromEntries(asking) });
  return questions.map(({ values }, question) => {
    const refused = new Set(errorsIn(program, asking[question][0]).map(({ line }) => line - 1));
    return values.map((_, index) => !refused.has(index));
  });
}
