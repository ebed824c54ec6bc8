import type { ApiServer, ApiServerOptions } from "./types.js";

/**
 * Starts a real kube-apiserver and etcd from `KUBEBUILDER_ASSETS` or `PATH`, installs the manifests, and serves the
 * webhooks. The servers end with `stop`, or else with this process, however that ends.
 */
export async function startApiServer(options: ApiServerOptions = {}): Promise<ApiServer> {
  return (await import("./start.js")).start(options);
}
