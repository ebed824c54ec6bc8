import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { canonicalText, fromCanonicalText } from "../../../src/core/json.js";
import { printYaml } from "../../../src/emit/yaml/print.js";
import { generate, importCrds } from "../../../src/index.js";
import { project, ROOT } from "../../support/project.js";
import { randomCrd } from "../../support/random-crd.js";

/** Independent of the comparison that `import` makes: it only spells out what the generated CRDs leave implicit. */
function comparable(crd) {
  const copy = fromCanonicalText(canonicalText(crd));
  const { names, versions } = copy.spec;
  names.singular ??= names.kind.toLowerCase();
  names.listKind ??= `${names.kind}List`;
  const tidy = (schema) => {
    if (schema.description === "") delete schema.description;
    if (schema.required?.sort().length === 0) delete schema.required;
    const children = [...Object.values(schema.properties ?? {}), schema.items, schema.additionalProperties];
    children.filter((child) => typeof child === "object").forEach(tidy);
  };
  for (const { schema, additionalPrinterColumns = [] } of versions) {
    const root = schema.openAPIV3Schema;
    const text = { type: "string" };
    root.properties = { apiVersion: text, kind: text, metadata: { type: "object" }, ...root.properties };
    [root, ...additionalPrinterColumns].forEach(tidy);
  }
  return canonicalText(copy);
}

const isTypeOnly = (statement) =>
  ts.isInterfaceDeclaration(statement) ||
  ts.isTypeAliasDeclaration(statement) ||
  (ts.isImportDeclaration(statement) && statement.importClause.isTypeOnly);

function typeErrorsIn(files) {
  const options = { strict: true, noUnusedLocals: true, lib: ["lib.es5.d.ts"], types: [], skipLibCheck: true };
  const program = ts.createProgram(files, { ...options, paths: { crdgen: [join(ROOT, "src/types.ts")] } });
  return ts.getPreEmitDiagnostics(program).map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
}

test("any valid CRD comes back from types that compile, and none of its text becomes code or a path", async () => {
  const written = [];
  const comesBack = async (crd) => {
    const cwd = project({ "crd.yaml": printYaml(crd) });
    const imported = await importCrds({ cwd, files: ["crd.yaml"], into: "api" });
    expect(imported.diagnostics.filter(({ code }) => code !== "allow-needed")).toEqual([]);
    expect(readdirSync(cwd).sort()).toEqual(["api", "crd.yaml"]);
    for (const { file } of imported.files) {
      expect(file).toMatch(/^api\/example\.com\/v\d\/[a-z\d-]+\.ts$/);
      const source = ts.createSourceFile(file, readFileSync(join(cwd, file), "utf8"), ts.ScriptTarget.Latest);
      expect(source.statements.every(isTypeOnly)).toBe(true);
      expect(source.commentDirectives).toBeUndefined();
      written.push(join(cwd, file));
    }
    const { crds } = await generate({ cwd, write: false });
    expect(crds.map((each) => comparable(each.crd))).toEqual([comparable(crd)]);
  };
  await fc.assert(fc.asyncProperty(randomCrd, comesBack), { seed: 1, numRuns: 40, endOnFailure: true });
  expect(typeErrorsIn(written)).toEqual([]);
}, 600_000);
