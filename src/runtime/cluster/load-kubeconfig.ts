// Finds the kubeconfig or the service account, and hands it to the client that reads credentials.
import { existsSync } from "node:fs";
import { isJsonList, isJsonObject, type JsonObject } from "../../core/json.js";
import type { KubeConfigLike } from "./cluster.js";
import { ClusterError } from "./cluster-error.js";
import { chooseContext, type ChosenContext, usualFiles } from "./kubeconfig-files.js";
import { emptyKubeConfig } from "./load-client.js";

const POD_TOKEN = "/var/run/secrets/kubernetes.io/serviceaccount/token";

/** Adds what kubectl does for a user and client-node does not: read `tokenFile`, and tell a plugin what is wanted. */
function completeUser(user: JsonObject): JsonObject {
  const { tokenFile, exec } = user;
  if (tokenFile) return { ...user, token: undefined, "auth-provider": { name: "tokenFile", config: { tokenFile } } };
  if (!isJsonObject(exec)) return user;
  const request = { apiVersion: exec.apiVersion, kind: "ExecCredential", spec: { interactive: false } };
  const env = [
    ...(isJsonList(exec.env) ? exec.env : []),
    { name: "KUBERNETES_EXEC_INFO", value: JSON.stringify(request) },
  ];
  return { ...user, exec: { ...exec, args: exec.args ?? [], env } };
}

function asKubeconfig({ name, namespace, cluster, user }: ChosenContext): JsonObject {
  // As kubectl does, speak plain HTTP when told to, but send no credential over it.
  const isPlain = /^http:/i.test(cluster.server);
  return {
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    clusters: [{ name, cluster: isPlain ? { ...cluster, "insecure-skip-tls-verify": true } : cluster }],
    users: [{ name, user: isPlain ? {} : completeUser(user) }],
  };
}

/** The named file; else those of KUBECONFIG; else ~/.kube/config; else, in a pod, its service account. */
export async function loadKubeconfig(file: string | undefined, context: string | undefined): Promise<KubeConfigLike> {
  const files = file === undefined ? usualFiles().filter((path) => existsSync(path)) : [file];
  if (files.length > 0) {
    const chosen = chooseContext(files, context);
    const kubeConfig = await emptyKubeConfig();
    kubeConfig.loadFromString(JSON.stringify(asKubeconfig(chosen)));
    return kubeConfig;
  }
  const isInPod = Boolean(process.env.KUBERNETES_SERVICE_HOST) && existsSync(POD_TOKEN);
  if (!isInPod || context !== undefined)
    throw new ClusterError("bad-kubeconfig", `There is no kubeconfig at ${usualFiles().join(" or ")}.`);
  const kubeConfig = await emptyKubeConfig();
  kubeConfig.loadFromCluster();
  return kubeConfig;
}
