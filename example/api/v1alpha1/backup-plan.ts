import type { Resource } from "crdgen";
import type { BucketDestination, Schedule, ShareDestination } from "../common/destination.js";

// Markers may be spelt as in Go.
// +kubebuilder:resource:categories=storage
// +kubebuilder:deprecatedversion:warning="use backup.example.com/v1"
/** BackupPlan copies volumes on a schedule. */
export interface BackupPlan extends Resource {
  /** @exactlyOneOf bucket, nfs */
  spec: {
    cron: Schedule;
    bucket?: BucketDestination["bucket"];
    /** A file share to keep the backups on. */
    nfs?: Omit<ShareDestination, "type">;
  };
}
