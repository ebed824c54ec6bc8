import type { RequestListener } from "node:http";
import { conversionHandler, type Cluster } from "crdgen/runtime";
import { defaultPlans, validatePlans } from "./admission.js";
import { backupPlans } from "./conversion.js";

/** Each handler, under the path that its manifest names. */
export function webhooks(cluster: Cluster): Record<string, RequestListener> {
  return { "/convert": conversionHandler([backupPlans]), "/mutate": defaultPlans, "/validate": validatePlans(cluster) };
}
