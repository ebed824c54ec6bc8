import { spawn } from "node:child_process";
import { once } from "node:events";
import { beforeAll, expect, test } from "vitest";
import { conversionHandler } from "../../dist/runtime/index.js";
import { CRDS, eventually, install, request, server } from "../support/cluster.js";
import { mergePatch, read, serverSideApply } from "../support/cluster-writes.js";
import { compileExample, exampleCrd, importExample } from "../support/example.js";
import { CLI, crdgen, project } from "../support/project.js";
import { serveConversion } from "../support/webhook.js";

const NAME = "backupplans.backup.example.com";
const CRD = `${CRDS}/${NAME}`;
const MIGRATE = ["migrate", NAME, "--kubeconfig", server.kubeconfig];
const VERSIONS = ["v1alpha1", "v1beta1", "v1"];
const INDICES = Array.from({ length: 1000 }, (_item, index) => index);

const plansIn = (version) => `/apis/backup.example.com/${version}/namespaces/default/backupplans`;
const nameOf = (index) => `plan-${String(index).padStart(4, "0")}`;
const planIn = (version, index) => `${plansIn(version)}/${nameOf(index)}`;

beforeAll(compileExample);

/** What each version is the newest to have, with values of the object's own. */
function fieldsOf(index) {
  const isShare = index % 2 === 0;
  const share = { server: `files-${index}`, port: index + 1 };
  const bucket = `bucket-${index}`;
  return {
    v1alpha1: { cron: `${index % 60} * * * *`, ...(isShare ? { nfs: share } : { bucket }) },
    v1beta1: {
      volumes: { matchLabels: { app: `app-${index}` } },
      compression: "Gzip",
      ...(!isShare && { destination: { credentialsRef: { name: `key-${index}` } } }),
    },
    v1: { retention: { minCopies: 2, maxCopies: index + 2, maxSize: `${index}Gi` } },
    destination: isShare ? { type: "NFS", ...share } : { type: "Bucket", bucket },
  };
}

const statusOf = (index) => ({ lastBackupTime: new Date(Date.UTC(2030, 0, 1, 0, index)).toJSON() });

function expectedPlan(index) {
  const { v1alpha1, v1beta1, v1, destination } = fieldsOf(index);
  return {
    labels: { seen: "yes" },
    spec: { ...v1beta1, ...v1, schedule: v1alpha1.cron, destination: { ...destination, ...v1beta1.destination } },
    status: statusOf(index),
  };
}

/** Creates a plan in v1alpha1, adds to it through the other two, and last labels it through any of the three. */
async function writeThroughAll(index) {
  const { v1alpha1, v1beta1, v1 } = fieldsOf(index);
  const plan = { apiVersion: "backup.example.com/v1alpha1", kind: "BackupPlan", metadata: { name: nameOf(index) } };
  const responses = [
    await serverSideApply(planIn("v1alpha1", index), "author", { ...plan, spec: v1alpha1 }),
    await mergePatch(planIn("v1", index), "admin", { spec: v1 }),
    await mergePatch(planIn("v1beta1", index), "tuner", { spec: v1beta1 }),
    await mergePatch(`${planIn("v1", index)}/status`, "controller", { status: statusOf(index) }),
    await mergePatch(planIn(VERSIONS[index % 3], index), "labeller", { metadata: { labels: { seen: "yes" } } }),
  ];
  expect(responses.flatMap(({ body }) => body.message ?? [])).toEqual([]);
}

async function plans() {
  const { items } = await read(plansIn("v1"));
  return items.map(({ metadata: { labels, annotations }, spec, status }) => ({ labels, annotations, spec, status }));
}

const revisions = async () => (await read(plansIn("v1"))).items.map(({ metadata }) => metadata.resourceVersion);
const stored = async () => (await read(CRD)).status.storedVersions;

/** Starts the command, and sends it the signal once it has rewritten the object at `index`. */
async function migrateUntil(index, signal) {
  const revision = async () => (await read(planIn("v1", index))).metadata.resourceVersion;
  const before = await revision();
  const child = spawn(process.execPath, [CLI, ...MIGRATE], { cwd: project(), stdio: "ignore" });
  const exited = once(child, "exit");
  try {
    await eventually(`${nameOf(index)} is rewritten`, async () => (await revision()) !== before);
  } finally {
    child.kill(signal);
  }
  return exited;
}

test(
  "1,000 plans keep every field through a migration that is killed and restarted",
  { timeout: 1_200_000 },
  async () => {
    const { backupPlans } = await importExample("conversion");
    const crd = exampleCrd(await serveConversion(conversionHandler([backupPlans])));
    const versionsStoring = (storage) => crd.spec.versions.map((each) => ({ ...each, storage: each.name === storage }));
    await install(JSON.stringify({ ...crd, spec: { ...crd.spec, versions: versionsStoring("v1alpha1") } }));
    const queue = INDICES.values();
    const writeAll = async () => {
      for (const index of queue) await writeThroughAll(index);
    };
    await Promise.all(Array.from({ length: 8 }, writeAll));
    const before = await revisions();
    await mergePatch(CRD, "test", { spec: { versions: versionsStoring("v1") } });

    expect(await migrateUntil(100, "SIGKILL")).toEqual([null, "SIGKILL"]);
    expect(await migrateUntil(500, "SIGINT")).toEqual([130, null]);
    const left = (await revisions()).filter((revision, index) => revision === before[index]).length;
    expect(left).toBeGreaterThan(0);
    expect(await stored()).toEqual(["v1alpha1", "v1"]);

    const { status, stdout, stderr } = await crdgen(project(), MIGRATE);
    expect([status, stdout]).toEqual([0, expect.stringContaining(`  ${left} of 1000 objects rewritten in v1`)]);
    expect(stderr).toBe(`${NAME}: 500/1000 objects\n${NAME}: 1000/1000 objects\n`);
    expect(await stored()).toEqual(["v1"]);

    // With no other version and no webhook, the server can show only what etcd holds in v1.
    const onlyV1 = { versions: crd.spec.versions.filter(({ name }) => name === "v1") };
    const unserved = crd.spec.versions.map((each) => ({ ...each, served: each.name === "v1" }));
    await mergePatch(CRD, "test", { spec: { versions: unserved } });
    expect((await crdgen(project(), MIGRATE)).stdout).toContain("dropped from 1000 objects");
    const removed = await mergePatch(CRD, "test", {
      spec: { ...onlyV1, conversion: { strategy: "None", webhook: null } },
    });
    expect(removed.status).toBe(200);
    await eventually("only v1 is left", async () => (await request("GET", plansIn("v1"))).status === 200);
    expect(await plans()).toEqual(INDICES.map(expectedPlan));
  },
);
