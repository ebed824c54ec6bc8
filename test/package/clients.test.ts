// The package beside each major release of @kubernetes/client-node. These tests start a real API server.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startApiServer } from "../../src/testing/index.js";
import { CLIENT_NODE_PROGRAM, KITE_PROJECT } from "../support/client-programs.js";
import { kubeconfigText } from "../support/kubeconfig.js";
import { compiles, node22, succeeds, tarball } from "../support/package.js";
import { project, run } from "../support/project.js";

const LONG = { timeout: 600_000 };
const IS_NODE_20 = process.versions.node.startsWith("20.");
const CLI = "node_modules/crdgen/bin/crdgen.js";

const folder = mkdtempSync(join(tmpdir(), "crdgen-test-"));
let packed, cluster;

beforeAll(async () => {
  packed = await tarball(folder);
  cluster = await startApiServer();
}, LONG.timeout);

afterAll(async () => {
  await cluster?.stop();
  rmSync(folder, { recursive: true });
});

/** Connects with a kubeconfig, and prints what two applies did, or else why they failed. */
const CONNECT = `import { applyIfChanged, connect } from "crdgen/runtime";
try {
  const cluster = await connect({ kubeconfig: process.argv[2] });
  const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: process.argv[3] }, data: { a: "b" } };
  const apply = async () => (await applyIfChanged(cluster, object, { fieldManager: "test" })).outcome;
  console.log(await apply(), await apply());
} catch (error) {
  console.log(error.code, error.message);
}`;

/** A project that had the client first, and has since installed crdgen and generated its files. */
async function projectWithClient(release) {
  const { url, token } = cluster;
  const cwd = project({
    ...KITE_PROJECT,
    "connect.js": CONNECT,
    "program.ts": CLIENT_NODE_PROGRAM,
    "no-ca": kubeconfigText({ server: url }, { token }),
  });
  await succeeds(cwd, "npm", "install", "--prefer-offline", `@kubernetes/client-node@${release}`);
  await succeeds(cwd, "npm", "install", "--prefer-offline", packed);
  await succeeds(cwd, "npm", "ls");
  await succeeds(cwd, process.execPath, CLI, "generate");
  return cwd;
}

test.for([
  ["1.4", () => process.execPath],
  ["2", node22],
])("beside the client %s, connect, apply and the generated types work", LONG, async ([release, findNode]) => {
  const node = findNode();
  const { kubeconfig } = cluster;
  const cwd = await projectWithClient(release);
  const connect = (program, file) => succeeds(cwd, program, "connect.js", file, `with-${release}`);
  expect(await connect(node, kubeconfig)).toBe("created unchanged\n");
  expect(await connect(node, "no-ca")).toMatch(/^untrusted /);

  await succeeds(cwd, node, CLI, "apply", "--kubeconfig", kubeconfig);
  await compiles(cwd, "--types", "node", "--module", "nodenext", "program.ts");
  const seen = JSON.parse(await succeeds(cwd, node, "program.js", kubeconfig, `with-${release}`));
  expect(seen).toMatchObject({ createdSize: 2, watchedSize: 2 });

  const underThisNode = release === "2" && IS_NODE_20 ? /^missing-client .* needs Node 22/ : /^unchanged unchanged/;
  expect(await connect(process.execPath, kubeconfig)).toMatch(underThisNode);
});

test("beside the client 0.22, it installs and generates, and apply says which client it needs", LONG, async () => {
  const cwd = await projectWithClient("0.22");
  const { status, stderr } = await run(process.execPath, [CLI, "apply", "--kubeconfig", cluster.kubeconfig], {
    cwd,
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/missing-client.*0\.22.* needs 1\.4 or 2/)]);
});
