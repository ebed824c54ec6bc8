// The example's controller, compiled against the built package, beside naive code that has the faults it avoids.
import { KubeConfig, Watch } from "@kubernetes/client-node";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { connect, generationChanged } from "../../dist/runtime/index.js";
import { eventually, install, request, server } from "../support/cluster.js";
import { deleteAfterTest, mergePatch, read, writesTo } from "../support/cluster-writes.js";
import { compileExample, exampleCrd, importExample } from "../support/example.js";

const PLANS = "/apis/backup.example.com/v1/namespaces/default/backupplans";
const CRON_JOBS = "/apis/batch/v1/namespaces/default/cronjobs";

const kubeconfig = new KubeConfig();
let example;
let cluster;

beforeAll(async () => {
  await compileExample();
  example = { ...(await importExample("controller")), ...(await importExample("reconcile")) };
  kubeconfig.loadFromFile(server.kubeconfig);
  cluster = await connect({ kubeconfig });
});

/** A clock that is a minute later at each reading. */
function advancingClock() {
  let minutes = 0;
  return () => new Date(Date.UTC(2030, 0, 1, 0, minutes++));
}

async function createPlans(count) {
  await install(JSON.stringify(exampleCrd({ strategy: "None" })));
  deleteAfterTest(CRON_JOBS);
  const spec = { schedule: "@daily", destination: { type: "NFS", server: "files" } };
  for (let index = 0; index < count; index++) {
    const plan = { apiVersion: "backup.example.com/v1", kind: "BackupPlan", metadata: { name: `plan-${index}` }, spec };
    expect((await request("POST", PLANS, plan)).status).toBe(201);
  }
  return `${PLANS}/plan-0`;
}

async function revisions() {
  const lists = [await read(PLANS), await read(CRON_JOBS)];
  return lists.flatMap(({ items }) => items.map(({ metadata }) => metadata.resourceVersion));
}

/** The naive pass, which builds its conditions from nothing. */
function rebuildConditions(path, now) {
  const ready = { type: "Ready", status: "True", reason: "Scheduled", message: "", lastTransitionTime: now() };
  return mergePatch(`${path}/status`, "naive", { status: { conditions: [ready] } });
}

test("conditions: rebuilt on each pass they move resourceVersion for ever, and with setCondition once", async () => {
  const path = await createPlans(1);
  const now = advancingClock();
  const revisionsThrough = async (pass) => {
    const seen = new Set();
    for (let count = 0; count < 5; count++) {
      await pass();
      seen.add((await read(path)).metadata.resourceVersion);
    }
    return seen.size;
  };
  expect(await revisionsThrough(async () => example.reconcile(cluster, await read(path), now))).toBe(1);
  expect(await revisionsThrough(() => rebuildConditions(path, now))).toBe(5);
});

test("events: its own status writes wake a controller without end, unless a predicate filters them", async () => {
  const path = await createPlans(1);
  const now = advancingClock();

  /** Passes that follow from one change of the spec, up to ten. A label marks the end of the events so far. */
  async function passesAfter(schedule, predicate) {
    const { metadata, items } = await read(PLANS);
    let [last] = items;
    const woken = [];
    const onEvent = (_type, plan) => {
      if (predicate(last, plan) && plan.metadata.labels?.mark === last.metadata.labels?.mark) woken.push(plan);
      last = plan;
    };
    const watch = await new Watch(kubeconfig).watch(
      PLANS,
      { resourceVersion: metadata.resourceVersion },
      onEvent,
      () => {},
    );
    await mergePatch(path, "user", { spec: { schedule } });
    let passes = 0;
    for (; passes < 10; passes++) {
      const mark = `${schedule.slice(1)}-${passes}`;
      await mergePatch(path, "user", { metadata: { labels: { mark } } });
      await eventually("the watch has caught up", () => last.metadata.labels?.mark === mark);
      if (woken.splice(0).length === 0) break;
      await rebuildConditions(path, now);
    }
    watch.abort();
    return passes;
  }
  expect(await passesAfter("@hourly", () => true)).toBe(10);
  expect(await passesAfter("@weekly", generationChanged)).toBe(1);
});

test("full updates: a PUT on each pass wipes others' fields and changes the pod template, and ours does not", async () => {
  const plan = await read(await createPlans(1));
  const path = `${CRON_JOBS}/plan-0`;
  const template = { metadata: { annotations: { sidecar: "injected" } } };
  const inject = async () => (await mergePatch(path, "mesh", { spec: { jobTemplate: { spec: { template } } } })).body;
  await example.reconcile(cluster, plan);
  const injected = await inject();

  await example.reconcile(cluster, await read(`${PLANS}/plan-0`));
  expect(await read(path)).toEqual(injected);

  for (let pass = 1; pass <= 3; pass++) {
    const { body } = await request("PUT", path, example.cronJobFor(plan));
    expect(body.spec.jobTemplate.spec.template.metadata.annotations).toBeUndefined();
    expect((await inject()).metadata.generation).toBe(injected.metadata.generation + 2 * pass);
  }
});

test("the controller settles 20 plans, and writes nothing in 50 more passes", { timeout: 600_000 }, async () => {
  const path = await createPlans(20);
  const writes = () => writesTo("backupplans", "cronjobs");
  const atStart = await writes();
  const controller = await example.startController(kubeconfig, advancingClock());
  onTestFinished(() => controller.stop());
  const isReady = ({ metadata, status }) => status?.conditions?.[0]?.observedGeneration === metadata.generation;
  await eventually("all are ready", async () => (await read(PLANS)).items.every(isReady));
  const settled = await revisions();
  expect(settled).toHaveLength(40);

  for (let pass = 0; pass < 50; pass++) expect(await controller.resync()).toHaveLength(20);
  expect(await revisions()).toEqual(settled);
  expect(await writes()).toBe(atStart + 40);

  const [{ lastTransitionTime }] = (await read(path)).status.conditions;
  await mergePatch(path, "user", { spec: { schedule: "@weekly" } });
  await eventually("the change is seen", async () => isReady(await read(path)));
  expect((await read(`${CRON_JOBS}/plan-0`)).spec.schedule).toBe("@weekly");
  expect((await read(path)).status.conditions).toMatchObject([{ observedGeneration: 2, lastTransitionTime }]);
});
