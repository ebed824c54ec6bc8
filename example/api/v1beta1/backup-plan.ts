import type { Resource } from "crdgen";
import type { BackupPlanSpec, BackupPlanStatus } from "../v1/backup-plan.js";

/**
 * BackupPlan copies volumes on a schedule.
 *
 * @statusSubresource
 */
export interface BackupPlan extends Resource {
  spec: Omit<BackupPlanSpec, "retention">;
  status?: BackupPlanStatus;
}
