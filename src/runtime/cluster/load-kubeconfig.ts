// Finds the kubeconfig or the service account, and hands it to the client that reads credentials.
import { existsSync, readFileSync } from "node:fs";
import { isIPv6 } from "node:net";
import { join } from "node:path";
import { isJsonList, isJsonObject, type JsonObject } from "../../core/json.js";
import type { KubeConfigLike } from "./cluster.js";
import { ClusterError } from "./cluster-error.js";
import { chooseContext, type ChosenContext, usualFiles } from "./kubeconfig-files.js";
import { emptyKubeConfig } from "./load-client.js";

const POD_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";
const PLUGIN_EXTENSION = "client.authentication.k8s.io/exec";

/** Moves what client-node would drop to where it keeps it: `tokenFile`, and what the cluster has for a plugin. */
function completeUser(user: JsonObject, cluster: JsonObject): JsonObject {
  const { tokenFile, exec } = user;
  if (tokenFile) return { ...user, "auth-provider": { name: "tokenFile", config: { tokenFile } } };
  if (!isJsonObject(exec)) return user;
  const extensions = isJsonList(cluster.extensions) ? cluster.extensions.filter(isJsonObject) : [];
  const config = extensions.find(({ name }) => name === PLUGIN_EXTENSION)?.extension ?? null;
  const clusterInfo = { "disable-compression": cluster["disable-compression"] || undefined, config };
  return { ...user, exec: { ...exec, clusterInfo } };
}

function asKubeconfig({ name, namespace, cluster, user }: ChosenContext): JsonObject {
  // As kubectl does, speak plain HTTP when told to, but send no credential over it.
  const isPlain = /^http:/i.test(cluster.server);
  return {
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    clusters: [{ name, cluster: isPlain ? { ...cluster, "insecure-skip-tls-verify": true } : cluster }],
    users: [{ name, user: isPlain ? {} : completeUser(user, cluster) }],
  };
}

/** The pod's service account, if this is a pod. Its server speaks TLS on any port. */
function serviceAccount(folder: string): ChosenContext | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
  const tokenFile = join(folder, "token");
  if (!host || !port || !existsSync(tokenFile)) return undefined;
  const namespaceFile = join(folder, "namespace");
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  return {
    name: "inClusterContext",
    namespace: existsSync(namespaceFile) ? readFileSync(namespaceFile, "utf8").trim() : undefined,
    cluster: { server, "certificate-authority": join(folder, "ca.crt") },
    user: { tokenFile },
  };
}

/** The named file; else those of KUBECONFIG; else ~/.kube/config; else, in a pod, its service account. */
export async function loadKubeconfig(
  file: string | undefined,
  context: string | undefined,
  accountFolder = POD_ACCOUNT,
): Promise<KubeConfigLike> {
  const files = file === undefined ? usualFiles().filter((path) => existsSync(path)) : [file];
  const inPod = (): ChosenContext | undefined => (context === undefined ? serviceAccount(accountFolder) : undefined);
  const chosen = files.length > 0 ? chooseContext(files, context) : inPod();
  if (!chosen) throw new ClusterError("bad-kubeconfig", `There is no kubeconfig at ${usualFiles().join(" or ")}.`);
  const kubeConfig = await emptyKubeConfig();
  kubeConfig.loadFromString(JSON.stringify(asKubeconfig(chosen)));
  return kubeConfig;
}
