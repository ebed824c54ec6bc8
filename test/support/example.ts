// The example's operator, compiled against the built package.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { parse } from "yaml";
import { ROOT, run } from "./project.js";

export const EXAMPLE = join(ROOT, "example");
export const COMPILED_EXAMPLE = join(ROOT, ".cache/example/controller");

export async function compileExample() {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const compiled = await run(process.execPath, [tsc, "-p", join(EXAMPLE, "controller")]);
  expect(compiled).toMatchObject({ status: 0, stdout: "" });
}

export const importExample = (name) => import(join(COMPILED_EXAMPLE, `${name}.js`));

/** The example's CRD. Its own `conversion` names a Service, which the test server cannot reach. */
export function exampleCrd(conversion) {
  const crd = parse(readFileSync(join(EXAMPLE, "config/crd/bases/backup.example.com_backupplans.yaml"), "utf8"));
  return { ...crd, spec: { ...crd.spec, conversion } };
}
