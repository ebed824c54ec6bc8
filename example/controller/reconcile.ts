import { applyIfChanged, ownerReference, setCondition, type Cluster } from "crdgen/runtime";
import type { BackupPlan } from "../api/v1/backup-plan.js";

export const fieldManager = "backup-controller";

/** Only the fields that we care about. The server's defaults, and what others add, are left alone. */
export function cronJobFor(plan: BackupPlan) {
  const { name, namespace } = plan.metadata ?? {};
  const container = { name: "backup", image: "registry.example.com/backup:1", args: [`--plan=${name}`] };
  return {
    apiVersion: "batch/v1",
    kind: "CronJob",
    metadata: { name, namespace, ownerReferences: [ownerReference(plan)] },
    spec: {
      schedule: plan.spec.schedule,
      jobTemplate: { spec: { template: { spec: { restartPolicy: "Never", containers: [container] } } } },
    },
  };
}

/**
 * One pass over one plan. If all is as it should be, it writes nothing.
 *
 * @rbac { groups: [batch], resources: [cronjobs], verbs: [get, create, patch] }
 * @rbac { groups: [backup.example.com], resources: [backupplans/status], verbs: [get, patch] }
 * @rbac { groups: [backup.example.com], resources: [backupplans/finalizers], verbs: [update] }
 */
export async function reconcile(cluster: Cluster, plan: BackupPlan, now?: () => Date): Promise<void> {
  await applyIfChanged(cluster, cronJobFor(plan), { fieldManager });

  const { conditions, changed } = setCondition(
    plan.status?.conditions,
    { type: "Ready", status: "True", reason: "Scheduled", observedGeneration: plan.metadata?.generation },
    { now },
  );
  if (!changed) return;
  // Other controllers' conditions stay theirs. The plan's resourceVersion guards against a stale cache.
  const status = { conditions: conditions.filter(({ type }) => type === "Ready") };
  await applyIfChanged<BackupPlan>(cluster, { ...plan, status }, { fieldManager, subresource: "status" });
}
