// The package under other package managers, runtimes and compilers. These tests start a real API server.
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { startApiServer } from "../../src/testing/index.js";
import { commit } from "../support/git.js";
import { node22, succeeds, tarball } from "../support/package.js";
import { crdgen, project, ROOT, write } from "../support/project.js";

const LONG = { timeout: 600_000 };
const CLI = "node_modules/crdgen/bin/crdgen.js";
const GENERATED = ["config/crd/bases/toolchains.example.com_kites.yaml", "generated/crds.ts"];

/** Each comes from its makers' own package. */
const TOOLS = {
  pnpm: "10.33.0",
  "@yarnpkg/cli-dist": "4.13.0",
  bun: "1.3.11",
  deno: "2.8.0",
  "oldest-typescript": "npm:typescript@5.0.4",
};

const FILES = {
  "package.json": '{ "name": "kites", "type": "module", "private": true }',
  "crdgen.yaml": "outputs:\n  module: { out: generated }\n",
  "api/v1/kite.ts": `import type { Int32, Resource } from "crdgen";
    import type { Container } from "kubernetes-types/core/v1.d.ts";
    /** @group toolchains.example.com */
    export interface Kite extends Resource {
      spec: {
        /** @minimum 1 @default 2 */
        size?: Int32;
        container?: Container;
      };
    }`,
  "library.js": `import { generate, loadConfig, verify } from "crdgen";
    const { config } = await loadConfig();
    const { files } = await generate(config);
    const { diagnostics, evidence } = await verify({ ...config, runs: 2 });
    const missing = (await generate({ paths: ["missing"] })).diagnostics[0].message;
    console.log(JSON.stringify({ actions: files.map(({ action }) => action), diagnostics, evidence, missing }));`,
  "operator.ts": `import { createValidator } from "crdgen/runtime";
    import { Kite } from "./generated/crds.ts";
    const metadata = { name: "a", namespace: "default" };
    const kite: Kite = { apiVersion: "toolchains.example.com/v1", kind: "Kite", metadata, spec: {} };
    // @ts-expect-error: it is a number
    export const wrong: Kite = { spec: { size: "2" } };
    const { ok, value } = (await createValidator(Kite.crd)).admit(kite);
    if (ok) console.log(Kite.plural, value.spec.size.toFixed());`,
  "connect.js": `import { applyIfChanged, connect } from "crdgen/runtime";
    const cluster = await connect({ kubeconfig: process.argv[2] });
    const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: process.argv[3] }, data: { a: "b" } };
    const apply = async () => (await applyIfChanged(cluster, object, { fieldManager: "test" })).outcome;
    console.log(await apply(), await apply());`,
};

const folder = mkdtempSync(join(tmpdir(), "crdgen-test-"));
const tool = (name) => join(folder, "node_modules/.bin", name);
const generatedIn = (cwd) => GENERATED.map((file) => readFileSync(join(cwd, file), "utf8"));
let packages, cluster, expected;

beforeAll(async () => {
  packages = [`crdgen@file:${await tarball(folder)}`, "kubernetes-types@1.30.0", "@kubernetes/client-node@1.4.0"];
  write(folder, { "package.json": JSON.stringify({ dependencies: TOOLS }) });
  await succeeds(folder, "npm", "install", "--prefer-offline");
  const registry = (await succeeds(folder, "npm", "config", "get", "registry")).trim().replace(/\/$/, "");
  const settings = {
    YARN_NPM_REGISTRY_SERVER: registry,
    YARN_GLOBAL_FOLDER: join(folder, "yarn"),
    YARN_ENABLE_TELEMETRY: "0",
    BUN_INSTALL_CACHE_DIR: join(folder, "bun"),
    DO_NOT_TRACK: "1",
    DENO_DIR: join(folder, "deno"),
    DENO_NO_UPDATE_CHECK: "1",
    npm_config_store_dir: join(folder, "pnpm"),
    npm_config_update_notifier: "false",
  };
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);

  const reference = join(folder, "reference");
  write(reference, FILES);
  symlinkSync(join(ROOT, "node_modules"), join(reference, "node_modules"));
  expect(await crdgen(reference, ["generate"])).toMatchObject({ status: 0 });
  expected = generatedIn(reference);
  cluster = await startApiServer();
}, LONG.timeout);

afterAll(async () => {
  await cluster?.stop();
  rmSync(folder, { recursive: true });
});

const DENO = [tool("deno"), "run", "--allow-all"];

describe.for([
  { name: "pnpm", add: [tool("pnpm"), "add"], cli: [tool("pnpm"), "exec", "crdgen"], script: [process.execPath] },
  { name: "yarn", add: [tool("yarn"), "add"], cli: [tool("yarn"), "crdgen"], script: [tool("yarn"), "node"] },
  { name: "bun", add: [tool("bun"), "add"], cli: [tool("bun"), "--bun", "crdgen"], script: [tool("bun")] },
  // Deno installs no tarball.
  { name: "deno", add: ["npm", "install", "--prefer-offline"], cli: [...DENO, CLI], script: DENO },
])("under $name", ({ name, add, cli, script }) => {
  test("the CLI and the library give the same bytes, and reach a cluster", LONG, async () => {
    const cwd = commit(project(FILES));
    await succeeds(cwd, ...add, ...packages);
    await succeeds(cwd, ...cli, "generate");
    expect(generatedIn(cwd)).toEqual(expected);
    expect(await succeeds(cwd, ...cli, "verify", "--verbose")).toMatch(
      /2 of them had another process, working folder.* link/,
    );
    expect(await succeeds(cwd, ...cli, "diff", "git:HEAD:api", "api")).toBe("No changes.\n");
    expect(JSON.parse(await succeeds(cwd, ...script, "library.js"))).toMatchObject({
      actions: ["unchanged", "unchanged"],
      diagnostics: [],
      evidence: { movedRuns: 1, secondOpinion: { mismatches: 0, notCompared: [] } },
      missing: "Cannot read missing: no such file or directory.",
    });

    const { kubeconfig } = cluster;
    await succeeds(cwd, ...cli, "apply", "--kubeconfig", kubeconfig);
    expect(await succeeds(cwd, ...script, "connect.js", kubeconfig, name)).toBe("created unchanged\n");
  });
});

test("the module runs as TypeScript, and passes deno check and the oldest tsc", LONG, async () => {
  const cwd = project(FILES);
  await succeeds(cwd, "npm", "install", "--prefer-offline", ...packages.slice(0, 2));
  await succeeds(cwd, process.execPath, CLI, "generate");
  for (const runtime of [[node22()], [tool("bun")], DENO])
    expect(await succeeds(cwd, ...runtime, "operator.ts")).toBe("kites 2\n");
  await succeeds(cwd, tool("deno"), "check", "operator.ts");

  const compilers = [join(folder, "node_modules/oldest-typescript"), join(ROOT, "node_modules/typescript")];
  const flags = "--strict --skipLibCheck --target es2022 --declaration --rootDir . --outDir built".split(" ");
  for (const compiler of compilers) {
    for (const [module, resolution] of [
      ["node16", "node16"],
      ["nodenext", "nodenext"],
      ["esnext", "bundler"],
    ]) {
      const modules = ["--module", module, "--moduleResolution", resolution];
      await succeeds(cwd, process.execPath, join(compiler, "bin/tsc"), ...flags, ...modules, "generated/crds.ts");
    }
  }
});
