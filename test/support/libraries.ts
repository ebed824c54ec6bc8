import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { toDocument } from "../../src/compiler/merge/to-document.js";
import { openHost } from "../../src/host/open-host.js";
import { Compiler } from "../../src/project/compiler.js";
import { project, ROOT, widget } from "./project.js";

/** Reads a Spec beside the real packages. `codes` has each diagnostic with its line in `types`. */
export async function readSpec(types, files = {}) {
  const cwd = project({ ...widget(types), ...files });
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  const { models, diagnostics, sources } = await new Compiler().check(openHost({ cwd }), { paths: ["api"] });
  const { spec } = toDocument(models[0]).spec.versions[0].schema.openAPIV3Schema.properties;
  const codes = diagnostics.map(({ code, line }) => `${code} ${line - 1}`);
  return { cwd, spec, fields: spec.properties, diagnostics, codes, sources };
}
