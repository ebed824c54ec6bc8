// The example as it ships: its chart, its generated role and webhooks, and its process under the chart's account.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../scripts/api-server.js";
import { CRDS, eventually, kubectl, request, server } from "../support/cluster.js";
import { deleteAfterTest, mergePatch, read, writesTo } from "../support/cluster-writes.js";
import { COMPILED_EXAMPLE, compileExample, EXAMPLE } from "../support/example.js";
import { closedPort, isolatedEnv, kubeconfigText } from "../support/kubeconfig.js";
import { project, run } from "../support/project.js";
import { clientConfigFor, loopbackCertificate } from "../support/webhook.js";

const NAMESPACE = "backups";
const CRD = `${CRDS}/backupplans.backup.example.com`;
const WEBHOOKS =
  "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/validating-webhook-configuration";
const CRON_JOBS = "/apis/batch/v1/namespaces/default/cronjobs";

const plansIn = (version) => `/apis/backup.example.com/${version}/namespaces/default/backupplans`;
const oldPlan = (name, cron) => ({
  apiVersion: "backup.example.com/v1alpha1",
  kind: "BackupPlan",
  metadata: { name },
  spec: { cron, bucket: "backups" },
});

beforeAll(compileExample);

async function succeeds(result) {
  const { status, stdout, stderr } = await result;
  expect(status, stderr).toBe(0);
  return stdout;
}

async function installChart() {
  const home = project();
  const env = { ...isolatedEnv(home), XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home, KUBECONFIG: server.kubeconfig };
  const helm = (...args) => succeeds(run(findProgram("helm"), [...args, "--namespace", NAMESPACE], { env }));
  await helm("install", "backup", join(EXAMPLE, "chart"), "--create-namespace");
  onTestFinished(() => helm("uninstall", "backup"));
  await succeeds(kubectl(["wait", "--for", "condition=Established", "crd/backupplans.backup.example.com"]));
}

/** Runs the operator's process with a token of the chart's account. Gives a function that returns what it logged. */
async function startOperator(tls, port) {
  const token = await succeeds(kubectl(["create", "token", "backup-controller", "--namespace", NAMESPACE]));
  const kubeconfig = kubeconfigText(
    { server: server.url, "certificate-authority": server.caFile },
    { token: token.trim() },
  );
  const home = project({ kubeconfig, "tls.key": tls.key, "tls.crt": tls.cert });
  const asAccount = (...args) => run(findProgram("kubectl"), ["--kubeconfig", join(home, "kubeconfig"), ...args]);
  await eventually(
    "the role holds",
    async () => (await asAccount("auth", "can-i", "list", "backupplans")).status === 0,
  );
  expect((await asAccount("auth", "can-i", "patch", "backupplans")).stdout).toBe("no\n");

  const settings = {
    KUBECONFIG: join(home, "kubeconfig"),
    CERT_DIR: home,
    WEBHOOK_HOST: "127.0.0.1",
    WEBHOOK_PORT: port,
  };
  const env = { ...process.env, ...isolatedEnv(home), ...settings };
  const child = spawn(process.execPath, [join(COMPILED_EXAMPLE, "main.js")], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  return () => log;
}

test("the operator installs, converts, validates and settles, with the generated role and nothing more", async () => {
  await installChart();
  const { metadata, spec } = await read(CRD);
  expect(metadata.annotations).toMatchObject({ "helm.sh/resource-policy": "keep" });
  expect(spec.conversion.webhook.clientConfig.service).toMatchObject({ namespace: NAMESPACE, name: "backup-webhooks" });
  deleteAfterTest("/apis/rbac.authorization.k8s.io/v1/clusterroles/backup-controller");
  deleteAfterTest(WEBHOOKS);
  const folders = ["config/rbac", "config/webhook"].flatMap((folder) => ["-f", join(EXAMPLE, folder)]);
  await succeeds(kubectl(["apply", "--validate=strict", ...folders]));

  // The test server has no Services, so both webhooks are pointed at the process on loopback.
  const tls = await loopbackCertificate();
  const { port } = new URL(await closedPort());
  const clientConfig = { ...clientConfigFor(port, tls.cert), service: null };
  await mergePatch(CRD, "test", { spec: { conversion: { webhook: { clientConfig } } } });
  const [webhook] = (await read(WEBHOOKS)).webhooks;
  const validating = clientConfigFor(port, tls.cert, webhook.clientConfig.service.path);
  await mergePatch(WEBHOOKS, "test", { webhooks: [{ ...webhook, clientConfig: validating }] });
  deleteAfterTest(CRON_JOBS);
  const log = await startOperator(tls, port);
  deleteAfterTest(CRD);

  const tryBadPlan = () => request("POST", `${plansIn("v1alpha1")}?dryRun=All`, oldPlan("bad", "61 * * * *"));
  await eventually("the webhook answers", async () => /denied the request/.test((await tryBadPlan()).body.message));
  expect((await tryBadPlan()).body.message).toContain("spec.schedule");

  const writes = () => writesTo("backupplans", "cronjobs");
  const atStart = await writes();
  await succeeds(kubectl(["create", "-f", join(EXAMPLE, "config/samples")]));
  expect((await request("POST", plansIn("v1alpha1"), oldPlan("old", "@hourly"))).status).toBe(201);
  const isReady = ({ metadata, status }) => status?.conditions?.[0]?.observedGeneration === metadata.generation;
  const allReady = () => eventually("all are ready", async () => (await read(plansIn("v1"))).items.every(isReady));
  await allReady();
  const schedules = async () => (await read(CRON_JOBS)).items.map((job) => job.spec.schedule);
  expect(await schedules()).toEqual(["@daily", "@hourly"]);

  await mergePatch(`${plansIn("v1alpha1")}/nightly`, "user", { spec: { cron: "@weekly" } });
  await allReady();
  expect(await schedules()).toEqual(["@weekly", "@hourly"]);
  expect((await read(`${plansIn("v1")}/nightly`)).spec.retention).toMatchObject({ maxCopies: 30 });
  // Each of the user's three writes leads to one of a CronJob and one of a status, and to no other.
  expect(await writes()).toBe(atStart + 9);
  expect(log()).toBe("");
});
