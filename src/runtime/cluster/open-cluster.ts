import { RUNTIME_LIMITS } from "../limits.js";
import { chooseProxy } from "./choose-proxy.js";
import type { Cluster, ClusterRequest, ClusterResponse, ConnectOptions, KubeConfigLike } from "./cluster.js";
import { ClusterError } from "./cluster-error.js";
import { Credentials, withoutSecrets } from "./credentials.js";
import { type Answer, type Endpoint, exchange } from "./exchange.js";
import { secretHider, withoutSecretsOf } from "./hide-secrets.js";
import { pauseAfter } from "./pause.js";
import { schemaIfQuoted } from "./published-schema.js";
import { responseError } from "./response-errors.js";
import { fromWireJson } from "./wire-json.js";

interface Connection extends Pick<ConnectOptions, "onWarning"> {
  readonly endpoint: Endpoint;
  readonly credentials: Credentials;
}

function responseOf(server: string, { status, text }: Answer): ClusterResponse {
  try {
    return { status, body: fromWireJson(text) };
  } catch {
    throw new ClusterError("unreachable", `${server} did not answer with JSON, as an API server would.`, { status });
  }
}

/** A policy or a webhook may warn with any value of the object that was written. */
async function hiddenIn(
  warnings: readonly string[],
  written: readonly unknown[],
  connection: Connection,
): Promise<readonly string[]> {
  const cluster = { request: (request: ClusterRequest) => send(connection, request) };
  const hide = secretHider(written, await schemaIfQuoted(cluster, written, warnings.join("\n")));
  return hide ? warnings.map(hide) : warnings;
}

async function send(connection: Connection, request: ClusterRequest): Promise<ClusterResponse> {
  const { endpoint, credentials, onWarning } = connection;
  let hasRenewed = false;
  for (let tries = 1; ; tries++) {
    const fetched = credentials.get();
    const authOptions = await fetched;
    let answer: Answer | undefined;
    try {
      answer = await exchange(endpoint, authOptions, request);
      const response = answer.status >= 200 && answer.status < 300 ? responseOf(endpoint.server, answer) : undefined;
      if (onWarning && answer.warnings.length > 0) {
        const written = request.method === "GET" ? [] : [request.body, response?.body];
        for (const warning of await hiddenIn(answer.warnings, written, connection))
          onWarning(withoutSecrets(warning, authOptions));
      }
      if (response) return response;
      const refusal = responseError(endpoint.server, answer.status, withoutSecrets(answer.text, authOptions));
      throw withoutSecretsOf(refusal, [request.body]);
    } catch (error) {
      if (!(error instanceof ClusterError)) throw error;
      if (error.code === "unauthorized" && !hasRenewed) {
        // A token may have expired or been revoked since it was fetched.
        credentials.forget(fetched);
        hasRenewed = true;
        continue;
      }
      // A failed POST may have taken effect, unless the answer was 429, so repeating it could create a second object.
      const mayRepeat = error.code === "unavailable" && (request.method !== "POST" || error.status === 429);
      if (!mayRepeat) throw error;
      if (tries >= RUNTIME_LIMITS.tries)
        throw new ClusterError(error.code, `${error.message} It was tried ${tries} times.`, error);
      await pauseAfter(tries, answer?.retryAfterSeconds);
    }
  }
}

export function openCluster(
  kubeConfig: KubeConfigLike,
  timeoutSeconds: number,
  onWarning: ConnectOptions["onWarning"],
): Cluster {
  const context = kubeConfig.getCurrentContext();
  const { server: address = "", skipTLSVerify = false, proxyUrl } = kubeConfig.getCurrentCluster() ?? {};
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new ClusterError("bad-kubeconfig", `The server of the context "${context}" is not an https:// address.`);
  const { origin, pathname, protocol } = new URL(address);
  const server = origin + pathname.replace(/\/+$/, "");
  const credentials = new Credentials(kubeConfig);
  return {
    context,
    server,
    namespace: kubeConfig.getContextObject(context)?.namespace ?? "default",
    verifiesTls: protocol === "https:" && !skipTLSVerify,
    async request(request) {
      const proxy = chooseProxy(new URL(server), proxyUrl, process.env);
      return send({ endpoint: { server, proxy, timeoutSeconds }, credentials, onWarning }, request);
    },
  };
}
