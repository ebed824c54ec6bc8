// Sends one request once. Retries are up to the caller.
import { once } from "node:events";
import { type IncomingMessage, request as plainRequest, STATUS_CODES } from "node:http";
import { request as secureRequest } from "node:https";
import { text } from "node:stream/consumers";
import { TLSSocket } from "node:tls";
import { withoutUndefined } from "../../core/json.js";
import type { ClusterRequest } from "./cluster.js";
import { ClusterError } from "./cluster-error.js";
import type { AuthOptions } from "./credentials.js";
import { toWireJson } from "./wire-json.js";

export interface Endpoint {
  /** The URL, without a trailing slash. Behind a gateway it may have a path. */
  readonly server: string;
  readonly proxy: URL | undefined;
  readonly timeoutSeconds: number;
}

export interface Answer {
  readonly status: number;
  readonly text: string;
  readonly retryAfterSeconds: number;
  readonly warnings: readonly string[];
}

const REASONS: Readonly<Record<string, string>> = {
  ECONNREFUSED: "the connection was refused",
  ENOTFOUND: "there is no such host",
  EPROTO: "it does not speak TLS",
};

/** A code, an agent, a quoted text and perhaps a quoted date. A gateway may join several with commas. */
const WARNING = /[\s,]*(\d{3}) \S+ "((?:[^"\\]|\\.)*)"(?: +"[^"]*")?/gy;

/** The API server's code. The others are those of HTTP caches. */
const PERSISTENT_WARNING = "299";

/** The texts of a response's Warning headers. As in client-go, one with a control character is dropped. */
function warningsIn(rawHeaders: readonly string[]): string[] {
  // Each name is followed by its value.
  return rawHeaders
    .filter((_value, index) => index % 2 === 1 && rawHeaders[index - 1]?.toLowerCase() === "warning")
    .flatMap((header) => [...Buffer.from(header, "latin1").toString().matchAll(WARNING)])
    .flatMap(([, code, text]) => (code === PERSISTENT_WARNING && text ? [text.replace(/\\(.)/g, "$1")] : []))
    .filter((text) => !/\p{Cc}/u.test(text));
}

function transportError(server: string, { code = "", message }: NodeJS.ErrnoException, socket: unknown): ClusterError {
  if (socket instanceof TLSSocket && Boolean(socket.authorizationError))
    return new ClusterError("untrusted", `The certificate of ${server} is not trusted: ${message}.`);
  if (/^ERR_SSL_.*ALERT_.*(CERTIFICATE|UNKNOWN_CA)/.test(code))
    return new ClusterError("unauthorized", `${server} wants another client certificate (${code}).`);
  if (code === "ECONNRESET" || code === "EPIPE")
    return new ClusterError("unavailable", `${server} dropped the connection.`);
  if (code.startsWith("ERR_OSSL") || code === "ERR_INVALID_CHAR")
    return new ClusterError("bad-kubeconfig", `The token, certificate or key for ${server} is malformed (${code}).`);
  return new ClusterError("unreachable", `Cannot reach ${server}: ${REASONS[code] ?? (message || code)}.`);
}

/** Names the server, and the proxy without its user name and password. */
function routeTo({ server, proxy }: Endpoint): string {
  return proxy ? `${server} through the proxy ${proxy.protocol}//${proxy.host}` : server;
}

/** A redirect is not followed, so credentials go to the one server only. */
export async function exchange(
  endpoint: Endpoint,
  authOptions: AuthOptions,
  { method, path, query = {}, body, contentType = "application/json" }: ClusterRequest,
): Promise<Answer> {
  if (!path.startsWith("/")) throw new TypeError(`A request's path must start with a slash, and "${path}" does not.`);
  const { server, proxy, timeoutSeconds } = endpoint;
  const url = new URL(server + path);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
  const payload = body === undefined ? undefined : toWireJson(body);
  const headers = withoutUndefined({
    ...authOptions.headers,
    accept: "application/json",
    "user-agent": "crdgen",
    "content-type": payload && contentType,
    "content-length": payload && Buffer.byteLength(payload),
  });
  const proxying = proxy && (await import("./through-proxy.js"));
  const milliseconds = Math.ceil(timeoutSeconds * 1000);
  const signal = AbortSignal.timeout(milliseconds);
  let socket: unknown;
  let tunnelStatus = 200;
  try {
    const send = url.protocol === "http:" ? plainRequest : secureRequest;
    const route = proxy && proxying?.throughProxy(proxy, url, authOptions, { signal, milliseconds });
    const request = send(url, { ...authOptions, ...route, method, headers, signal });
    request.on("proxyConnect", ({ statusCode }: { statusCode: number }) => (tunnelStatus = statusCode));
    // An error after the answer has begun also ends the reading of its body, which reports it.
    request.on("socket", (assigned) => (socket = assigned)).on("error", () => undefined);
    // A request that still waits for its socket does not report the time-out itself.
    const [response] = (await once(request.end(payload), "response", { signal })) as [IncomingMessage];
    // The agent hands on a proxy's refusal as if it were the server's answer.
    if (tunnelStatus !== 200 || response.statusCode === 407) {
      request.destroy();
      throw new Error(`the proxy answered ${response.statusCode} (${STATUS_CODES[response.statusCode ?? 0]})`);
    }
    const warnings = warningsIn(response.rawHeaders);
    const retryAfterSeconds = Number(response.headers["retry-after"]) || 0;
    return { status: response.statusCode ?? 0, text: await text(response), retryAfterSeconds, warnings };
  } catch (error) {
    const route = routeTo(endpoint);
    if (signal.aborted) throw new ClusterError("timeout", `${route} did not answer within ${timeoutSeconds} s.`);
    throw transportError(route, error as NodeJS.ErrnoException, authOptions.rejectUnauthorized ? socket : undefined);
  }
}
