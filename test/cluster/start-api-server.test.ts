import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import pidtree from "pidtree";
import { expect, onTestFinished, test, vi } from "vitest";
import { generate } from "../../src/index.js";
import { admissionHandler, conversionHandler, defineConversion } from "../../src/runtime/index.js";
import { findProgram } from "../../src/testing/api-server/programs.js";
import { startApiServer } from "../../src/testing/index.js";
import { eventually } from "../support/cluster.js";
import { GUARDED_CRD, guardedFiles, WEBHOOK } from "../support/guarded-project.js";
import { webhookMarker } from "../support/marked.js";
import { project, ROOT, run } from "../support/project.js";

const kitesIn = (version) => `/apis/guarded.example.com/${version}/namespaces/default/kites`;
const kite = (version, spec) => ({
  apiVersion: `guarded.example.com/${version}`,
  kind: "Kite",
  metadata: { name: "a" },
  spec,
});

async function generated(settings, source = "") {
  const cwd = project({ ...guardedFiles({}, "g?: string; tags?: string[]; big?: number"), "src/a.ts": source });
  const outputs = { webhooks: { paths: ["src"], out: "hooks" } };
  const { crds, diagnostics } = await generate({ cwd, out: "crds", outputs, ...settings });
  expect(diagnostics).toEqual([]);
  const [{ crd }] = crds;
  const convert = conversionHandler([defineConversion({ crd, hub: "v1", spokes: { v1beta1: {} } })]);
  return { cwd, crd, convert };
}

async function started(options) {
  const server = await startApiServer(options);
  onTestFinished(server.stop);
  return server;
}

test("from its first request, the server converts, mutates, validates and guards", async () => {
  const marker = (mutating, path) => webhookMarker({ groups: "guarded.example.com", mutating, path });
  const { cwd, convert } = await generated(
    { conversion: WEBHOOK },
    marker(true, "/mutate") + marker(false, "/validate"),
  );
  const webhooks = {
    "/convert": convert,
    "/mutate": admissionHandler({
      mutate({ metadata, spec }) {
        metadata.annotations = { ...metadata.annotations, "example.com/a": "é🪁" };
        spec.tags = spec.tags?.slice(2);
        spec.g ??= "default";
      },
    }),
    "/validate": admissionHandler({
      validate({ spec }) {
        if (spec.a === "throw") throw new Error("It broke.");
        return spec.a === "bad" ? ["spec.a", "spec.g"].map((path) => ({ path, message: "is wrong" })) : [];
      },
    }),
  };
  const { cluster, kubeconfig } = await started({ cwd, crds: ["hooks", `crds/${GUARDED_CRD}`], webhooks });
  const { body } = await cluster.request({
    method: "POST",
    path: kitesIn("v1"),
    body: kite("v1", { tags: [..."abcd"] }),
  });
  expect([body.spec, body.metadata.annotations]).toEqual([
    { g: "default", tags: ["c", "d"] },
    { "example.com/a": "é🪁" },
  ]);

  const replaced = { ...kite("v1beta1", {}), metadata: { name: "a", resourceVersion: body.metadata.resourceVersion } };
  await expect(cluster.request({ method: "PUT", path: `${kitesIn("v1beta1")}/a`, body: replaced })).rejects.toThrow(
    "crdgen-guard",
  );

  const kubectl = async (spec) => {
    const args = ["--kubeconfig", kubeconfig, "--cache-dir", cwd, "create", "-f", "-"];
    return (await run(findProgram("kubectl"), args, { input: JSON.stringify(kite("v1beta1", spec)) })).stderr;
  };
  expect(await kubectl({ a: "bad" })).toBe('The Kite "a" is invalid: \n* spec.a: is wrong\n* spec.g: is wrong\n');
  expect(await kubectl({ a: "throw" })).toContain('"vkite.example.com" denied the request: It broke.');
});

test("a CRD whose webhook a later step adds gets the handler at /convert, and stop leaves no file", async () => {
  const { crd, convert } = await generated({ conversion: "external" });
  const { cluster, kubeconfig, stop } = await started({ crds: { crd }, webhooks: { "/convert": convert } });
  await cluster.request({ method: "POST", path: kitesIn("v1"), body: kite("v1", { g: "kept" }) });
  const { body } = await cluster.request({ method: "GET", path: `${kitesIn("v1beta1")}/a` });
  expect(body.metadata.annotations["crdgen/saved-values"]).toContain("kept");
  await stop();
  expect(existsSync(dirname(kubeconfig))).toBe(false);
  await expect(cluster.request({ method: "GET", path: "/version" })).rejects.toMatchObject({ code: "unreachable" });
});

test("a start that fails says why, and leaves nothing", async () => {
  const { cwd, convert } = await generated({ conversion: WEBHOOK });
  const temporary = project();
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("TMPDIR", temporary);
  await expect(startApiServer({ cwd, crds: "absent" })).rejects.toThrow("Cannot read absent");
  await expect(startApiServer({ cwd, crds: "api" })).rejects.toThrow(
    "There is no CRD, role or webhook configuration in api.",
  );
  await expect(startApiServer({ flags: { "no-such": "1" } })).rejects.toThrow("unknown flag: --no-such");
  await expect(startApiServer({ cwd, crds: "crds", webhooks: { "/conversion": convert } })).rejects.toThrow(
    "No manifest calls a webhook at /conversion, only at /convert.",
  );
  vi.stubEnv("KUBEBUILDER_ASSETS", "").stubEnv("PATH", "");
  await expect(startApiServer()).rejects.toThrow("etcd is neither in KUBEBUILDER_ASSETS nor on PATH");
  expect(readdirSync(temporary)).toEqual([]);
});

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function endsCleanly(end) {
  const program = `import { startApiServer } from "${pathToFileURL(join(ROOT, "dist/testing/index.js"))}";
    await startApiServer({ webhooks: { "/a": () => {} } });
    console.log("started");
    process.stdin.resume();`;
  const temporary = project();
  const options = { detached: true, env: { ...process.env, TMPDIR: temporary }, stdio: ["pipe", "pipe", "inherit"] };
  const child = spawn(process.execPath, ["--input-type=module", "-e", program], options);
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  const [, ...servers] = await pidtree(child.pid);
  expect(servers).toHaveLength(2);
  end(child);
  await once(child, "exit");
  await eventually("all is gone", () => !servers.some(isAlive) && readdirSync(temporary).length === 0);
}

test("no process and no file outlives a test whose process group is killed, or that ends without stop", async () => {
  await Promise.all([(child) => process.kill(-child.pid, "SIGKILL"), (child) => child.stdin.end()].map(endsCleanly));
});
