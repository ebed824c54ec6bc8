// The two ways into the server: a kubeconfig, and a connection that needs no client package.
import { readFileSync, writeFileSync } from "node:fs";
import type { Cluster } from "../../runtime/cluster/cluster.js";
import type { AuthOptions } from "../../runtime/cluster/credentials.js";
import { exchange } from "../../runtime/cluster/exchange.js";
import { openCluster } from "../../runtime/cluster/open-cluster.js";
import { RUNTIME_LIMITS } from "../../runtime/limits.js";

const CONTEXT = "test";

export interface Access {
  readonly url: string;
  readonly token: string;
  readonly caFile: string;
}

/** The file refers to no other, so it can be copied. */
export function writeKubeconfig(file: string, { url, token, caFile }: Access, namespace = "default"): string {
  const cluster = { server: url, "certificate-authority-data": readFileSync(caFile, "base64") };
  const kubeconfig = {
    apiVersion: "v1",
    kind: "Config",
    "current-context": CONTEXT,
    clusters: [{ name: CONTEXT, cluster }],
    users: [{ name: CONTEXT, user: { token } }],
    contexts: [{ name: CONTEXT, context: { cluster: CONTEXT, user: CONTEXT, namespace } }],
  };
  writeFileSync(file, JSON.stringify(kubeconfig), { mode: 0o600 });
  return file;
}

function credentialsOf({ token, caFile }: Access): AuthOptions {
  return { ca: readFileSync(caFile), headers: { Authorization: `Bearer ${token}` } };
}

/** It throws until the server has written its certificate, and listens. */
export async function statusOf(access: Access, path: string): Promise<number> {
  const endpoint = { server: access.url, proxy: undefined, timeoutSeconds: RUNTIME_LIMITS.timeoutSeconds };
  return (await exchange(endpoint, credentialsOf(access), { method: "GET", path })).status;
}

export function clusterAt(access: Access): Cluster {
  const credentials = credentialsOf(access);
  const kubeConfig = {
    getCurrentContext: () => CONTEXT,
    getContextObject: () => null,
    getCurrentCluster: () => ({ server: access.url }),
    applyToHTTPSOptions: (options: object) => Promise.resolve(void Object.assign(options, credentials)),
  };
  return openCluster(kubeConfig, RUNTIME_LIMITS.timeoutSeconds, undefined);
}
