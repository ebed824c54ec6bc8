import { makeInformer, type KubeConfig, type KubernetesListObject } from "@kubernetes/client-node";
import { annotationsChanged, anyOf, apiResource, conditionsChanged, connect, generationChanged } from "crdgen/runtime";
import { BackupPlan } from "./generated/crds.js";
import { reconcile } from "./reconcile.js";

// +kubebuilder:rbac:groups=backup.example.com,resources=backupplans,verbs=list;watch
const PLANS = apiResource(BackupPlan).path();

/** Our own status writes do not wake us. The removal of our condition does. */
const needsPass = anyOf(generationChanged, annotationsChanged, conditionsChanged({ only: ["Ready"], on: ["removed"] }));

export async function startController(kubeconfig: KubeConfig, now?: () => Date) {
  const cluster = await connect({ kubeconfig });
  const plans = new Map<string | undefined, BackupPlan>();
  let queue = Promise.resolve();
  let isStopped = false;

  function retry(error: unknown, again: () => unknown): void {
    if (isStopped) return;
    console.error(String(error));
    setTimeout(() => isStopped || again(), 1000);
  }

  function enqueue(uid: string | undefined): Promise<void> {
    const pass = async () => {
      const plan = plans.get(uid);
      if (plan) await reconcile(cluster, plan, now);
    };
    queue = queue.then(pass).catch((error) => retry(error, () => enqueue(uid)));
    return queue;
  }

  function observe(plan: BackupPlan): void {
    const uid = plan.metadata?.uid;
    const before = plans.get(uid);
    plans.set(uid, plan);
    if (needsPass(before, plan)) void enqueue(uid);
  }

  const list = async () =>
    (await cluster.request({ method: "GET", path: PLANS })).body as KubernetesListObject<BackupPlan>;
  const informer = makeInformer(kubeconfig, PLANS, list);
  const watch = () => informer.start().catch((error) => retry(error, watch));
  informer.on("add", observe);
  informer.on("update", observe);
  informer.on("delete", (plan) => plans.delete(plan.metadata?.uid));
  informer.on("error", (error) => retry(error, watch));
  await informer.start();

  return {
    /** A pass over every plan, changed or not. Call it now and then, to repair what the watch does not see. */
    resync: () => Promise.all([...plans.keys()].map(enqueue)),
    async stop() {
      isStopped = true;
      await informer.stop();
      await queue;
    },
  };
}
