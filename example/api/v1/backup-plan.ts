import type { Condition, Int32, LabelSelector, Quantity, Resource, Time } from "crdgen";
import type { Destination, Schedule } from "../common/destination.js";

/**
 * BackupPlan copies volumes on a schedule.
 *
 * @storageVersion
 * @statusSubresource
 * @shortNames bp
 * @printColumn { name: Schedule, type: string, jsonPath: .spec.schedule }
 * @printColumn { name: Last, type: date, jsonPath: .status.lastBackupTime }
 */
export interface BackupPlan extends Resource {
  spec: BackupPlanSpec;
  status?: BackupPlanStatus;
}

/** BackupPlanSpec says what to copy, when, and where to. */
export interface BackupPlanSpec {
  schedule: Schedule;
  destination: Destination;
  /** The volumes to copy. Without it, all in the namespace. */
  volumes?: LabelSelector;
  /** @default Zstd */
  compression?: "Zstd" | "Gzip" | "None";
  retention?: Retention;
}

/**
 * Retention says when old backups are deleted.
 * @rule { rule: "self.minCopies <= self.maxCopies", message: minCopies exceeds maxCopies }
 */
export interface Retention {
  /**
   * @minimum 1
   * @default 1
   */
  minCopies?: Int32;
  /** @default 7 */
  maxCopies?: Int32;
  /** Space that all copies together may take. */
  maxSize?: Quantity;
}

/** BackupPlanStatus is what the controller last saw. */
export interface BackupPlanStatus {
  lastBackupTime?: Time;
  /**
   * @listType map
   * @listMapKey type
   */
  conditions?: Condition[];
}
