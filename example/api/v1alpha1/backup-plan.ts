import type { Resource } from "crdgen";
import type { Destination, Schedule } from "../common/destination.js";

// Markers may be spelt as in Go.
// +kubebuilder:resource:categories=storage
// +kubebuilder:deprecatedversion:warning="use backup.example.com/v1"
/** BackupPlan copies volumes on a schedule. */
export interface BackupPlan extends Resource {
  spec: {
    schedule: Schedule;
    destination: Destination;
  };
}
