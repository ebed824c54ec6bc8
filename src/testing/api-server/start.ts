import { randomUUID } from "node:crypto";
import { NAMESPACED_NAME } from "../../core/names.js";
import { join } from "../../core/portable-path.js";
import type { Cluster } from "../../runtime/cluster/cluster.js";
import { clusterAt, writeKubeconfig } from "./access.js";
import { type ControlPlane, startControlPlane } from "./control-plane.js";
import { install } from "./install.js";
import { applyObject } from "./objects.js";
import { readObjects } from "./read-objects.js";
import { redirectConfigurations } from "./redirect.js";
import type { ApiServer, ApiServerOptions, Handler, Handlers } from "./types.js";
import { serveWebhooks, type WebhookServer } from "./webhook-server.js";

const TOKEN_SECONDS = 86_400;

function handlersIn(given: unknown): Map<string, Handler> {
  const entries = typeof given === "object" && given !== null ? Object.entries(given as Handlers) : undefined;
  if (entries?.every(([path, handler]) => path.startsWith("/") && typeof handler === "function"))
    return new Map(entries);
  throw new TypeError('webhooks takes a handler for each path, as in { "/convert": conversionHandler([kites]) }.');
}

async function accountKubeconfig(plane: ControlPlane, cluster: Cluster, account: string): Promise<string> {
  if (!NAMESPACED_NAME.test(account))
    throw new TypeError(`A service account is given as NAMESPACE/NAME, not as ${account}.`);
  const [namespace, name = ""] = account.split("/");
  const path = await applyObject(cluster, { apiVersion: "v1", kind: "ServiceAccount", metadata: { namespace, name } });
  const request = {
    method: "POST",
    path: `${path}/token`,
    body: { spec: { expirationSeconds: TOKEN_SECONDS } },
  } as const;
  const { status } = (await cluster.request(request)).body as { status: { token: string } };
  return writeKubeconfig(
    join(plane.folder, `kubeconfig-${randomUUID()}`),
    { ...plane, token: status.token },
    namespace,
  );
}

export async function start({ crds = [], webhooks = {}, flags = {}, cwd }: ApiServerOptions): Promise<ApiServer> {
  const objects = await readObjects([crds].flat(), cwd);
  const plane = await startControlPlane(flags);
  let opened: WebhookServer | undefined;
  async function stop(): Promise<void> {
    await plane.stop();
    opened?.close();
  }
  try {
    const cluster = clusterAt(plane);
    // A function with two parameters is a handler that was given without its path.
    const handlers = handlersIn(
      typeof webhooks === "function" && webhooks.length < 2 ? await webhooks(cluster) : webhooks,
    );
    const server = (opened = await serveWebhooks(plane, handlers));
    await install(cluster, objects, server);
    const { url, token, caFile } = plane;
    return {
      kubeconfig: writeKubeconfig(join(plane.folder, "kubeconfig"), plane),
      cluster,
      url,
      token,
      caFile,
      kubeconfigFor: (account) => accountKubeconfig(plane, cluster, account),
      redirectWebhooks: () => redirectConfigurations(cluster, server),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
