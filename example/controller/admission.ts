import type { RequestListener } from "node:http";
import { json } from "node:stream/consumers";
import { applyIfChanged, ClusterError, type Cluster } from "crdgen/runtime";
import type { BackupPlan } from "../api/v1/backup-plan.js";
import { cronJobFor, fieldManager } from "./reconcile.js";

interface AdmissionReview {
  request: { uid: string; object: BackupPlan };
}

/** Only the server knows all that a CronJob must meet, such as a schedule that parses, so it gets a dry run. */
async function problemWith(cluster: Cluster, plan: BackupPlan): Promise<string | undefined> {
  try {
    await applyIfChanged(cluster, cronJobFor(plan), { fieldManager, force: true, dryRun: true });
    return undefined;
  } catch (error) {
    if (error instanceof ClusterError && error.code === "rejected") return error.message;
    throw error;
  }
}

/**
 * Refuses a plan for which the controller could never make a CronJob.
 *
 * @webhook {
 *   name: backupplans.backup.example.com, path: /validate, mutating: false, failurePolicy: Fail, sideEffects: None,
 *   groups: [backup.example.com], versions: [v1], resources: [backupplans], verbs: [create, update],
 *   admissionReviewVersions: [v1], serviceNamespace: backup-system, serviceName: backup-webhooks
 * }
 */
export function admissionHandler(cluster: Cluster): RequestListener {
  return async (request, response) => {
    try {
      const { uid, object } = ((await json(request)) as AdmissionReview).request;
      const message = await problemWith(cluster, object);
      const verdict = message === undefined ? { uid, allowed: true } : { uid, allowed: false, status: { message } };
      const review = { apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", response: verdict };
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(review));
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  };
}
