import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { memoryHost } from "../../src/host/memory-host.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "bin/crdgen.js");

export function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** A folder with these files, removed when the test ends. */
export function project(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "crdgen-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  write(folder, files);
  return folder;
}

/** Runs a program to its end. Gives `{ status, stdout, stderr }`. */
export function run(command, args, { input, env, ...options } = {}) {
  return new Promise((resolve) => {
    const settings = { maxBuffer: 1 << 28, env: { ...process.env, ...env }, ...options };
    execFile(command, args, settings, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    ).stdin.end(input);
  });
}

/** Runs the built CLI. */
export function crdgen(cwd, args, options = {}) {
  return run(process.execPath, [CLI, ...args], { cwd, ...options });
}

const IMPORTS = `import type { Bytes, Condition, Duration, Int32, Int64, Integer, IntOrString, Json, ObjectMeta, Quantity, RawExtension, Resource, Time } from "crdgen";`;

/** A file with the kind Widget on its first line, so that line numbers in `types` stay as they are. */
export function widget(types) {
  const source = `${IMPORTS} /** @group example.com */ export interface Widget extends Resource { spec: Spec } `;
  return { "api/v1/widget.ts": source + (types.startsWith("\n") ? "" : "\n") + types };
}

/** What `generate` makes of these files, which are never on disk. */
export async function generateFrom(files, options = {}) {
  // Imported here, so that a test which generates nothing does not load the compiler.
  const { Compiler } = await import("../../src/project/compiler.js");
  const { deliver } = await import("../../src/commands/generate/generate.js");
  const host = memoryHost(files);
  return deliver(host.cwd, await new Compiler().compile(host, options), { ...options, write: false });
}

/** The schema of the type `Spec` among `types`, which must generate without an error. */
export async function specOf(types, files = {}) {
  const { crds, diagnostics } = await generateFrom({ ...widget(types), ...files });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return crds[0].crd.spec.versions[0].schema.openAPIV3Schema.properties.spec;
}

/** The schema of a field of this type. `before` may hold the field's comment. */
export async function schemaOf(type, { before = "", types = "" } = {}) {
  return (await specOf(`interface Spec {\n${before}\nfield: ${type};\n}\n${types}`)).properties.field;
}

export async function diagnosticsOf(types, files = {}) {
  return (await generateFrom({ ...widget(types), ...files })).diagnostics;
}
