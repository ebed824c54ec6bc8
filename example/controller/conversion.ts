import { defineConversion } from "crdgen/runtime";
import { BackupPlan } from "./generated/crds.js";

/** What an older version has no place for, such as `spec.retention`, is kept in an annotation. */
export const backupPlans = defineConversion({
  crd: BackupPlan.crd,
  hub: "v1",
  spokes: {
    v1beta1: {},
    v1alpha1: {
      moves: {
        "spec.cron": "spec.schedule",
        "spec.bucket": "spec.destination.bucket",
        "spec.nfs.server": "spec.destination.server",
        "spec.nfs.port": "spec.destination.port",
      },
      // v1 names the sort of destination, where v1alpha1 shows it by which field is set.
      toHub({ spec }, target) {
        if (target.spec?.destination) target.spec.destination.type = spec?.nfs ? "NFS" : "Bucket";
      },
    },
  },
});
