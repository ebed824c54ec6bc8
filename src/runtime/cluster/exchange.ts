// Sends one request once. Retries are up to the caller.
import { once } from "node:events";
import { type IncomingMessage, request as plainRequest } from "node:http";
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
  readonly timeoutSeconds: number;
}

export interface Answer {
  readonly status: number;
  readonly text: string;
  readonly retryAfterSeconds: number;
}

const REASONS: Readonly<Record<string, string>> = {
  ECONNREFUSED: "the connection was refused",
  ENOTFOUND: "there is no such host",
  EPROTO: "it does not speak TLS",
};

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

/** A redirect is not followed, so credentials go to the one server only. */
export async function exchange(
  { server, timeoutSeconds }: Endpoint,
  authOptions: AuthOptions,
  { method, path, query = {}, body, contentType = "application/json" }: ClusterRequest,
): Promise<Answer> {
  if (!path.startsWith("/")) throw new TypeError(`A request's path must start with a slash, and "${path}" does not.`);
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
  const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  let socket: unknown;
  try {
    const send = url.protocol === "http:" ? plainRequest : secureRequest;
    const request = send(url, { ...authOptions, method, headers, signal });
    // An error after the answer has begun also ends the reading of its body, which reports it.
    request.on("socket", (assigned) => (socket = assigned)).on("error", () => undefined);
    const [response] = (await once(request.end(payload), "response")) as [IncomingMessage];
    const retryAfterSeconds = Number(response.headers["retry-after"]) || 0;
    return { status: response.statusCode ?? 0, text: await text(response), retryAfterSeconds };
  } catch (error) {
    if (signal.aborted) throw new ClusterError("timeout", `${server} did not answer within ${timeoutSeconds} s.`);
    throw transportError(server, error as NodeJS.ErrnoException, authOptions.rejectUnauthorized ? socket : undefined);
  }
}
