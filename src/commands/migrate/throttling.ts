import { pauseAfter } from "../../runtime/cluster/pause.js";
import { type Cluster, ClusterError } from "../../runtime/index.js";
import { MIGRATE_LIMITS } from "./limits.js";

/** A migration sends enough requests to be throttled itself, so it waits out a 429 for far longer than other commands. */
export function waitingOutThrottling(cluster: Cluster, signal?: { readonly aborted: boolean }): Cluster {
  return {
    ...cluster,
    async request(request) {
      const deadline = Date.now() + MIGRATE_LIMITS.throttledSeconds * 1000;
      for (let tries = 1; ; tries++) {
        try {
          return await cluster.request(request);
        } catch (error) {
          const isThrottled = error instanceof ClusterError && error.status === 429;
          if (!isThrottled || signal?.aborted || Date.now() >= deadline) throw error;
          await pauseAfter(tries);
        }
      }
    },
  };
}
