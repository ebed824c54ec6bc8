import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { printYaml } from "../src/emit/yaml.js";
import { generate, importCrds } from "../src/index.js";
import { canonicalText, fromCanonicalText } from "../src/model/json.js";
import { project } from "./support/project.js";
import { randomCrd } from "./support/random-crd.js";

const RUNS = Number(process.env.CRDGEN_RUNS ?? 40);
const SEED = Number(process.env.CRDGEN_SEED ?? 1);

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

test("any valid CRD comes back from its types, and none of its text becomes code or a path", async () => {
  const comesBack = async (crd) => {
    const cwd = project({ "crd.yaml": printYaml(crd) });
    const imported = await importCrds({ cwd, paths: ["crd.yaml"], out: "api" });
    expect(imported.diagnostics).toEqual([]);
    expect(readdirSync(cwd).sort()).toEqual(["api", "crd.yaml"]);
    for (const { file } of imported.files) {
      expect(file).toMatch(/^api\/example\.com\/v\d\/[a-z\d-]+\.ts$/);
      const source = ts.createSourceFile(file, readFileSync(join(cwd, file), "utf8"), ts.ScriptTarget.Latest);
      expect(source.statements.every(isTypeOnly)).toBe(true);
      expect(source.commentDirectives).toBeUndefined();
    }
    const { crds } = await generate({ cwd, write: false });
    expect(crds.map((each) => comparable(each.crd))).toEqual([comparable(crd)]);
  };
  await fc.assert(fc.asyncProperty(randomCrd, comesBack), { seed: SEED, numRuns: RUNS, endOnFailure: true });
}, 600_000);
