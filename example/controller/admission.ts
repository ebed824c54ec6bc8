import { admissionHandler, applyIfChanged, ClusterError, type Cluster } from "crdgen/runtime";
import { BackupPlan } from "./generated/crds.js";
import { cronJobFor, fieldManager } from "./reconcile.js";

/**
 * A default in the schema would hold for every sort of destination, so a share gets its port here.
 *
 * @webhook {
 *   name: defaults.backup.example.com, path: /mutate, mutating: true, failurePolicy: Fail, sideEffects: None,
 *   groups: [backup.example.com], versions: [v1], resources: [backupplans], verbs: [create, update],
 *   admissionReviewVersions: [v1], serviceNamespace: backup-system, serviceName: backup-webhooks,
 *   matchConditions: [{ name: is-share, expression: "object.?spec.?destination.?type.orValue('') == 'NFS'" }]
 * }
 */
export const defaultPlans = admissionHandler({
  kind: BackupPlan,
  version: "v1",
  mutate({ spec: { destination } }) {
    if (destination.type === "NFS") destination.port ??= 2049;
  },
});

/**
 * Refuses a plan for which the controller could never make a CronJob. Only the server knows all that a CronJob must
 * meet, such as a schedule that parses, so it gets a dry run.
 *
 * @webhook {
 *   name: backupplans.backup.example.com, path: /validate, mutating: false, failurePolicy: Fail, sideEffects: None,
 *   groups: [backup.example.com], versions: [v1], resources: [backupplans], verbs: [create, update],
 *   admissionReviewVersions: [v1], serviceNamespace: backup-system, serviceName: backup-webhooks
 * }
 */
export function validatePlans(cluster: Cluster) {
  return admissionHandler({
    kind: BackupPlan,
    version: "v1",
    async validate(plan) {
      try {
        await applyIfChanged(cluster, cronJobFor(plan), { fieldManager, force: true, dryRun: true });
        return [];
      } catch (error) {
        // A plan has its name and its schedule at the same paths as its CronJob.
        if (error instanceof ClusterError && error.problems.length > 0) return error.problems;
        throw error;
      }
    },
  });
}
