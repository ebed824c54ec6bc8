import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { apply } from "../../src/index.js";
import { ANVILS, applyAll, CLUSTER, codesOf, outcomesOf, projectOf, WIDER } from "../support/apply.js";
import { CRDS, kubectl, request, server } from "../support/cluster.js";
import { deleteAfterTest, mergePatch, read, writesTo } from "../support/cluster-writes.js";
import { httpProxy, socksProxy } from "../support/connection.js";
import { crdgenApply, crdOf, kubeconfigText } from "../support/kubeconfig.js";
import { crdgen, project, ROOT, write } from "../support/project.js";

const writes = () => writesTo("customresourcedefinitions");

test("it installs and waits; a second run leaves every resourceVersion as it was", async () => {
  const cwd = projectOf(crdOf("Anvil"));
  const plans = deleteAfterTest(`${CRDS}/backupplans.backup.example.com`);
  const args = ["crds", join(ROOT, "example/config/crd/bases/backup.example.com_backupplans.yaml")];
  const report = (outcome, total) =>
    `Context test (${server.url})\nanvils.apply.example.com ${outcome}\nbackupplans.backup.example.com ${outcome}\n2 CRDs, ${total} written.\n`;
  expect(await crdgenApply(cwd, args)).toEqual({ status: 0, stdout: report("created", 2), stderr: "" });
  const installed = [await read(ANVILS), await read(plans)];
  expect(installed[0].status.conditions).toContainEqual(
    expect.objectContaining({ type: "Established", status: "True" }),
  );
  expect(installed[1].spec.versions[0].schema.openAPIV3Schema.properties.spec.properties).toMatchObject({
    compression: { default: "Zstd", enum: ["Zstd", "Gzip", "None"] },
    volumes: { "x-kubernetes-map-type": "atomic" },
  });

  expect(await crdgenApply(cwd, args)).toEqual({
    status: 0,
    stdout: report("unchanged", "none").replace(/.* unchanged\n/g, ""),
    stderr: "",
  });
  expect([await read(ANVILS), await read(plans)]).toEqual(installed);
});

test("--dry-run --exit-code fails on drift, and writes nothing", async () => {
  const check = { dryRun: true, exitCode: true };
  expect(codesOf(await applyAll([crdOf("Anvil")], check))).toEqual(["failed", "cluster-drift"]);
  expect((await request("GET", ANVILS)).status).toBe(404);
  await applyAll([crdOf("Anvil")]);
  const before = await writes();
  expect(codesOf(await applyAll([crdOf("Anvil")], check))).toEqual(["passed"]);
  expect(codesOf(await applyAll([crdOf("Anvil", WIDER)], { dryRun: true }))).toEqual(["passed"]);
  const { status, stderr } = await crdgenApply(projectOf(crdOf("Anvil", WIDER)), ["crds", "--dry-run", "--exit-code"]);
  expect(status).toBe(1);
  expect(stderr).toContain(
    "would be changed\n  spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.colour.type\n",
  );
  expect(await writes()).toBe(before);
});

test("one refused file keeps all from being written", async () => {
  const result = await applyAll([crdOf("Anvil"), crdOf("Bolt", { size: { type: "integer", default: "big" } })]);
  expect(codesOf(result)).toEqual(["failed", "crd-refused"]);
  expect(result.crds).toMatchObject([{ outcome: "created", written: false }, { outcome: "refused" }]);
  expect(result.diagnostics[0]).toMatchObject({ file: "crds/1.json", line: 28 });
  expect((await request("GET", ANVILS)).status).toBe(404);
});

test("a CRD over 256 KiB is applied, and one too large for etcd is met before any other is written", async () => {
  const sized = (kind, bytes) => crdOf(kind, { size: { type: "integer", description: "x".repeat(bytes) } });
  expect(codesOf(await applyAll([crdOf("Anvil"), sized("Bolt", 1_700_000)]))).toEqual(["failed", "crd-refused"]);
  expect((await request("GET", ANVILS)).status).toBe(404);
  expect(outcomesOf(await applyAll([sized("Bolt", 600_000)]))).toEqual(["created"]);
  expect(outcomesOf(await applyAll([sized("Bolt", 600_000)]))).toEqual(["unchanged"]);
});

test("a 64-bit default keeps its digits, and a rounded bound is no change", async () => {
  const cwd = projectOf(crdOf("Anvil"));
  const text = JSON.stringify(crdOf("Anvil", { size: { type: "integer", default: "BIG", maximum: "BIGGER" } }));
  write(cwd, { "crds/0.json": text.replace('"BIG"', "9007199254740993").replace('"BIGGER"', "4611686018427387905") });
  const options = { cwd, files: ["crds"], kubeconfig: "kubeconfig", allow: ["unusable-bound"] };
  expect([...outcomesOf(await apply(options)), ...outcomesOf(await apply(options))]).toEqual(["created", "unchanged"]);
  expect((await kubectl(["get", "--raw", ANVILS])).stdout).toContain('"default":9007199254740993');
});

test.each([undefined, "Cg=="])("an injected caBundle is kept when the file has %s", async (caBundle) => {
  const conversionWith = (clientConfig) => ({ webhook: { conversionReviewVersions: ["v1"], clientConfig } });
  const conversion = { strategy: "Webhook", ...conversionWith({ url: "https://127.0.0.1:1/convert", caBundle }) };
  expect(codesOf(await applyAll([crdOf("Anvil", undefined, { conversion })]))).toEqual(["passed"]);
  const injected = readFileSync(server.caFile, "base64");
  await mergePatch(ANVILS, "cainjector", { spec: { conversion: conversionWith({ caBundle: injected }) } });
  expect(outcomesOf(await applyAll([crdOf("Anvil", undefined, { conversion })]))).toEqual(["unchanged"]);
  expect(outcomesOf(await applyAll([crdOf("Anvil", WIDER, { conversion })], { forceConflicts: true }))).toEqual([
    "changed",
  ]);

  conversion.webhook.clientConfig.caBundle = "b2xk";
  const stale = await applyAll([crdOf("Anvil", WIDER, { conversion })], { forceConflicts: true });
  expect(codesOf(stale)).toEqual(["passed", "field-kept"]);
  const check = await applyAll([crdOf("Anvil", WIDER, { conversion })], { dryRun: true, exitCode: true });
  expect(codesOf(check)).toEqual(["failed", "field-kept", "cluster-drift"]);
  expect((await read(ANVILS)).spec.conversion.webhook.clientConfig.caBundle).toBe(injected);
  expect(codesOf(await applyAll([crdOf("Anvil", WIDER)]))).toContain("crd-refused");
});

test("a breaking change is refused unless it is allowed", async () => {
  await applyAll([crdOf("Anvil", WIDER)]);
  const refused = await applyAll([crdOf("Anvil")]);
  expect(refused).toMatchObject({ outcome: "failed", diagnostics: [{ path: "spec.colour", file: "crds/0.json" }] });
  expect(outcomesOf(refused)).toEqual(["refused"]);
  const accepting = async (path) => {
    const cwd = projectOf(crdOf("Anvil"));
    write(cwd, { "crdgen.yaml": `out: crds\naccept: [{ code: field-removed, path: ${path} }]` });
    return (await crdgenApply(cwd, ["--dry-run"])).status;
  };
  expect([await accepting("spec.size"), await accepting("spec.colour")]).toEqual([1, 0]);
  expect((await applyAll([crdOf("Anvil")], { allowBreaking: true })).crds).toMatchObject([
    { outcome: "changed", written: true },
  ]);
});

test("a removed stored version is explained, and the steps work", async () => {
  const [v1] = crdOf("Anvil").spec.versions;
  const withVersions = (...versions) => [crdOf("Anvil", undefined, { versions })];
  const v2 = { ...v1, name: "v2" };
  await applyAll(withVersions(v1));
  const refused = await applyAll(withVersions(v2), { allowBreaking: true });
  expect(codesOf(refused)).toEqual(["failed", "version-still-stored"]);

  expect(outcomesOf(await applyAll(withVersions({ ...v1, storage: false }, v2)))).toEqual(["changed"]);
  const [, command] = /^2\. .*: crdgen (.*)$/m.exec(refused.diagnostics[0].detail);
  expect((await crdgen(project(), [...command.split(" "), "--kubeconfig", server.kubeconfig])).status).toBe(0);
  expect(outcomesOf(await applyAll(withVersions(v2), { allowBreaking: true }))).toEqual(["changed"]);
});

test("a file saved from a cluster can be applied", async () => {
  await applyAll([crdOf("Anvil")]);
  const saved = await read(ANVILS);
  saved.metadata = { ...saved.metadata, resourceVersion: "1", uid: "another", labels: { tier: "a" } };
  expect((await applyAll([saved])).crds).toMatchObject([{ outcome: "changed", paths: ["metadata.labels.tier"] }]);
});

test("a name that another CRD has is reported", async () => {
  await applyAll([crdOf("Anvil")]);
  const result = await applyAll([
    crdOf("Bolt", undefined, { names: { kind: "Bolt", plural: "bolts", shortNames: ["anvil"] } }),
  ]);
  expect(codesOf(result)).toEqual(["failed", "not-established"]);
  expect(result.diagnostics[0].message).toContain('"anvil" is already in use');
});

describe("credentials", () => {
  const { token } = server;

  async function dryRunWith(kubeconfig, files = {}, env = {}) {
    const cwd = projectOf(crdOf("Anvil"));
    write(cwd, { "kube/config": kubeconfig, ...files });
    const { status, stdout, stderr } = await crdgenApply(
      cwd,
      ["crds", "--dry-run", "--kubeconfig", "kube/config"],
      env,
    );
    expect(stdout + stderr).not.toContain(token);
    return [status, /error\[([\w-]+)\]/.exec(stderr)?.[1]];
  }

  test.each([
    ["cluster-unauthorized", CLUSTER, { token: `${token}0` }],
    ["cluster-forbidden", CLUSTER, { token, as: "nobody" }],
    ["cluster-untrusted", { server: server.url }, { token }],
    ["cluster-untrusted", { ...CLUSTER, "tls-server-name": "other.invalid" }, { token }],
    ["bad-kubeconfig", { ...CLUSTER, "certificate-authority": "missing.crt" }, { token }],
  ])("%s exits with 2", async (code, cluster, user) => {
    const env = { NODE_TLS_REJECT_UNAUTHORIZED: "0" };
    expect(await dryRunWith(kubeconfigText(cluster, user), {}, env)).toEqual([2, code]);
  });

  test("a token file and a certificate are found beside the kubeconfig", async () => {
    const kubeconfig = kubeconfigText({ ...CLUSTER, "certificate-authority": "ca.crt" }, { tokenFile: "token" });
    const files = { "kube/ca.crt": readFileSync(server.caFile), "kube/token": `${token}\n` };
    expect(await dryRunWith(kubeconfig, files)).toEqual([0, undefined]);
  });

  test.each([
    ["http", httpProxy],
    ["socks5", socksProxy],
  ])("the command reaches the server through a proxy of the kind %s", async (kind, start) => {
    const { address, asked } = await start(Number(new URL(server.url).port));
    const kubeconfig = kubeconfigText({ ...CLUSTER, "proxy-url": `${kind}://${address}` }, { token });
    expect(await dryRunWith(kubeconfig)).toEqual([0, undefined]);
    expect(asked.length).toBeGreaterThan(0);
  });

  test("a plugin is asked for a token", async () => {
    const script = `console.log(JSON.stringify({ ...JSON.parse(process.env.KUBERNETES_EXEC_INFO), status: { token: "${token}" } }))`;
    const exec = { apiVersion: "client.authentication.k8s.io/v1", command: process.execPath, args: ["-e", script] };
    expect(await dryRunWith(kubeconfigText(CLUSTER, { exec }))).toEqual([0, undefined]);
  });
});
