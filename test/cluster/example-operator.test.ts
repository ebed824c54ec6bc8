// The example as it ships: its own test, and its process under its account after each way to install it.
import { spawn } from "node:child_process";
import { request } from "node:https";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../src/testing/api-server/programs.js";
import { startApiServer } from "../../src/testing/index.js";
import { CRDS, eventually } from "../support/cluster.js";
import { writesOn } from "../support/cluster-writes.js";
import { COMPILED_EXAMPLE, compileExample, EXAMPLE } from "../support/example.js";
import { closedPort, isolatedEnv } from "../support/kubeconfig.js";
import { project, run } from "../support/project.js";
import { loopbackCertificate } from "../support/webhook.js";

const NAMESPACE = "backup-system";
const CRD = "backupplans.backup.example.com";
const CRON_JOBS = "/apis/batch/v1/namespaces/default/cronjobs";

const plansIn = (version) => `/apis/backup.example.com/${version}/namespaces/default/backupplans`;
const oldPlan = (name, cron) => ({
  apiVersion: "backup.example.com/v1alpha1",
  kind: "BackupPlan",
  metadata: { name },
  spec: { cron, bucket: "backups" },
});

const INSTALLS = {
  kustomize: ["kubectl apply -k deploy"],
  Helm: [
    `helm install backup chart --namespace ${NAMESPACE} --create-namespace`,
    "kubectl apply -f config/rbac -f config/webhook",
  ],
};

beforeAll(compileExample);

test("its own test passes", async () => {
  const args = ["--test", "--test-reporter=tap", join(COMPILED_EXAMPLE, "operator.test.js")];
  const { status, stdout } = await run(process.execPath, args, { cwd: EXAMPLE });
  expect([status, /^# pass (\d+)/m.exec(stdout)?.[1]], stdout).toEqual([0, "3"]);
});

/** Stands for the operator's Service. */
function forwardingTo(port, ca) {
  const forward = (incoming, response) => {
    const { method, url: path } = incoming;
    const reply = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(request({ host: "127.0.0.1", port, ca, method, path }, reply).on("error", () => response.destroy()));
  };
  return { "/convert": forward, "/mutate": forward, "/validate": forward };
}

/** Gives a function that returns what the process logged. */
function startOperator(kubeconfig, tls, port) {
  const home = project({ "tls.key": tls.key, "tls.crt": tls.cert });
  const settings = { KUBECONFIG: kubeconfig, CERT_DIR: home, WEBHOOK_HOST: "127.0.0.1", WEBHOOK_PORT: port };
  const child = spawn(process.execPath, [join(COMPILED_EXAMPLE, "main.js")], {
    env: { ...process.env, ...isolatedEnv(home), ...settings },
    stdio: ["ignore", "ignore", "pipe"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  return () => log;
}

test.for(Object.keys(INSTALLS))("installed through %s, it converts, validates and settles", async (tool) => {
  const [tls, { port }] = [await loopbackCertificate(), new URL(await closedPort())];
  const server = await startApiServer({ webhooks: forwardingTo(port, tls.cert) });
  onTestFinished(server.stop);
  const home = project();
  const env = { ...isolatedEnv(home), XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home, KUBECONFIG: server.kubeconfig };
  async function shell(command, expected = 0) {
    const [program, ...args] = command.split(" ");
    const { status, stdout, stderr } = await run(findProgram(program), args, { cwd: EXAMPLE, env });
    expect(status, stderr).toBe(expected);
    return stdout;
  }
  const read = async (path) => (await server.cluster.request({ method: "GET", path })).body;
  const create = (body, query) => server.cluster.request({ method: "POST", path: plansIn("v1alpha1"), body, query });

  for (const command of INSTALLS[tool]) await shell(command);
  await shell(`kubectl wait --for condition=Established crd/${CRD}`);
  await shell(`kubectl get serviceaccount backup-controller --namespace ${NAMESPACE}`);
  await shell(`kubectl get validatingadmissionpolicybinding crdgen-guard.${CRD}`);
  const { annotations } = (await read(`${CRDS}/${CRD}`)).metadata;
  expect(annotations["cert-manager.io/inject-ca-from"]).toBe(`${NAMESPACE}/backup-webhooks`);
  expect(annotations["helm.sh/resource-policy"]).toBe(tool === "Helm" ? "keep" : undefined);
  await server.redirectWebhooks();

  const kubeconfig = await server.kubeconfigFor(`${NAMESPACE}/backup-controller`);
  expect(await shell(`kubectl --kubeconfig ${kubeconfig} auth can-i patch backupplans`, 1)).toBe("no\n");
  const log = startOperator(kubeconfig, tls, port);
  const refusal = () => create(oldPlan("bad", "61 * * * *"), { dryRun: "All" }).catch((error) => error);
  await eventually("the webhook answers", async () => (await refusal()).code === "rejected");
  expect((await refusal()).problems).toMatchObject([{ path: "spec.schedule" }]);

  const writes = () => writesOn(server, "backupplans", "cronjobs");
  const atStart = await writes();
  await shell("kubectl create -f config/samples");
  await create(oldPlan("old", "@hourly"));
  const isReady = ({ metadata, status }) => status?.conditions?.[0]?.observedGeneration === metadata.generation;
  const allReady = () => eventually("all are ready", async () => (await read(plansIn("v1"))).items.every(isReady));
  await allReady();
  const schedules = async () => (await read(CRON_JOBS)).items.map((job) => job.spec.schedule);
  expect(await schedules()).toEqual(["@daily", "@hourly"]);

  await shell(
    'kubectl patch backupplans.v1alpha1.backup.example.com nightly --type merge -p {"spec":{"cron":"@weekly"}}',
  );
  await allReady();
  expect(await schedules()).toEqual(["@weekly", "@hourly"]);
  const { spec } = await read(`${plansIn("v1")}/nightly`);
  expect(spec).toMatchObject({ retention: { maxCopies: 30 }, destination: { port: 2049 } });
  // Each of the user's three writes leads to one of a CronJob and one of a status, and to no other.
  expect(await writes()).toBe(atStart + 9);
  expect(log()).toBe("");
});
