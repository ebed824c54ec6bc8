import { RUNTIME_LIMITS } from "../limits.js";
import type { Cluster, ConnectOptions } from "./cluster.js";
import { openCluster } from "./open-cluster.js";

/** Chooses a cluster and a user, as kubectl does. Nothing is sent until the first request. */
export async function connect(options: ConnectOptions = {}): Promise<Cluster> {
  const { kubeconfig, context, onWarning, timeoutSeconds = RUNTIME_LIMITS.timeoutSeconds } = options;
  if (!(timeoutSeconds > 0)) throw new TypeError("timeoutSeconds must be more than 0.");
  const timeout = Math.min(timeoutSeconds, RUNTIME_LIMITS.longestTimeoutSeconds);
  if (typeof kubeconfig === "object") {
    if (context !== undefined) throw new TypeError("Choose the context of a KubeConfig with its setCurrentContext.");
    return openCluster(kubeconfig, timeout, onWarning);
  }
  const { loadKubeconfig } = await import("./load-kubeconfig.js");
  // As in kubectl, an empty value counts as not given.
  return openCluster(await loadKubeconfig(kubeconfig || undefined, context || undefined), timeout, onWarning);
}
