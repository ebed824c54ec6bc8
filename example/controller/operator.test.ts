// The operator against a real API server. It needs kube-apiserver and etcd, and runs in the example's folder.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { apiResource, connect } from "crdgen/runtime";
import { startApiServer } from "crdgen/testing";
import { BackupPlan } from "./generated/crds.js";
import { reconcile } from "./reconcile.js";
import { webhooks } from "./webhooks.js";

const { cluster, kubeconfigFor, stop } = await startApiServer({ crds: "config", webhooks });
after(stop);

const plans = apiResource(BackupPlan);
const read = async (name: string) =>
  (await cluster.request({ method: "GET", path: plans.path({ namespace: "default", name }) })).body as BackupPlan;

function createOldPlan(name: string, cron: string) {
  const { apiVersion, kind, path } = apiResource(BackupPlan, "v1alpha1");
  const body = { apiVersion, kind, metadata: { name }, spec: { cron, nfs: { server: "files" } } };
  return cluster.request({ method: "POST", path: path({ namespace: "default" }), body });
}

test("a plan of the oldest version is converted, and its share gets a port", async () => {
  await createOldPlan("nightly", "@daily");
  assert.deepEqual((await read("nightly")).spec.destination, { type: "NFS", server: "files", port: 2049 });
});

test("a schedule that no CronJob takes is refused", async () => {
  await assert.rejects(createOldPlan("bad", "61 * * * *"), /denied the request: .* spec\.schedule: /);
});

test("the generated role is enough to make a plan ready", async () => {
  await createOldPlan("hourly", "@hourly");
  const kubeconfig = await kubeconfigFor("backup-system/backup-controller");
  await reconcile(await connect({ kubeconfig }), await read("hourly"));
  assert.equal((await read("hourly")).status?.conditions?.[0]?.status, "True");
});
