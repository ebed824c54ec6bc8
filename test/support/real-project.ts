import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect } from "vitest";
import { secondOpinion } from "../../src/commands/verify/second-opinion/second-opinion.js";
import { compileCrds } from "../../src/compiler/compile.js";
import { openHost } from "../../src/host/open-host.js";
import { project } from "./project.js";

/**
 * Compiles the one kind in these files on disk, beside links that lead from each path in `links` to its target. The
 * second opinion must agree with the schema, since it resolves the same imports by itself.
 */
export async function compileProject(files, links = {}) {
  const cwd = project(files);
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    symlinkSync(resolve(cwd, target), join(cwd, path));
  }
  const host = openHost({ cwd });
  const { crds, diagnostics } = await compileCrds(host, { paths: ["api"] });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const [{ crd, resolved }] = crds;
  const schema = crd.spec.versions[0].schema.openAPIV3Schema;
  const kind = { kind: resolved.kind.value, version: resolved.versions[0], schema };
  expect(secondOpinion(host, ["api"], [kind])).toMatchObject({ diagnostics: [], notCompared: [] });
  return { root: schema, fields: schema.properties.spec.properties, diagnostics };
}
