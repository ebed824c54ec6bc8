import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { crdgen } from "./project.js";

/** A kubeconfig in which the context, its cluster and its user have one name. */
export function kubeconfigText(cluster, user = {}, name = "test") {
  return JSON.stringify({
    "current-context": name,
    clusters: [{ name, cluster }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
  });
}

const PROXY_VARIABLES = ["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]);

/** An environment in which no kubeconfig, pod's account or proxy is found, but for what a test puts in `home`. */
export function isolatedEnv(home) {
  const proxies = Object.fromEntries(PROXY_VARIABLES.map((name) => [name, ""]));
  return { HOME: home, USERPROFILE: home, KUBECONFIG: "", KUBERNETES_SERVICE_HOST: "", ...proxies };
}

/** Runs `crdgen apply` with the project's own file `kubeconfig`. */
export function crdgenApply(cwd, args = [], env = {}) {
  return crdgen(cwd, ["apply", ...args], { env: { ...isolatedEnv(cwd), KUBECONFIG: join(cwd, "kubeconfig"), ...env } });
}

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `127.0.0.1:${server.address().port}`;
}

/** A loopback server for faults that the real one cannot be made to have. `answer` gets the response and a count. */
export async function stubServer(answer) {
  const requests = [];
  const server = createServer((request, response) => answer(response, requests.push(request), request));
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://${await listening(server)}`, requests };
}

export async function closedPort() {
  const server = createServer();
  const address = await listening(server);
  await once(server.close(), "close");
  return `https://${address}`;
}

/** A CRD whose `spec` has these properties. */
export function crdOf(kind, properties = { size: { type: "integer" } }, spec = {}) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: "object", properties: { spec: { type: "object", properties } } } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.apply.example.com` },
    spec: {
      group: "apply.example.com",
      scope: "Namespaced",
      names: { kind, plural },
      versions: [{ name: "v1", served: true, storage: true, schema }],
      ...spec,
    },
  };
}
