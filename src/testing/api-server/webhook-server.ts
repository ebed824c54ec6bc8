// Serves a test's handlers on loopback. The API server's own certificate is for that address, so it serves here too.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo, Socket } from "node:net";
import type { ClientConfig } from "../../apiserver/check/crd-rules/conversion.js";
import { type ControlPlane, LOOPBACK } from "./control-plane.js";
import type { Handler } from "./types.js";

export interface WebhookServer {
  /** More can be added while it runs. */
  readonly handlers: Map<string, Handler>;
  /** How the API server reaches the handler at a path. */
  readonly addressOf: (path: string) => ClientConfig;
  readonly close: () => void;
}

export function pathOf({ url, service }: ClientConfig): string {
  return url !== undefined && URL.canParse(url) ? new URL(url).pathname : service?.path || "/";
}

/** It does not keep the process alive. */
export async function serveWebhooks(
  { caFile, keyFile }: ControlPlane,
  handlers: Map<string, Handler>,
): Promise<WebhookServer> {
  const cert = readFileSync(caFile);
  const server = createServer({ cert, key: readFileSync(keyFile) }, (request, response) => {
    const handler = handlers.get(request.url?.split("?")[0] ?? "");
    if (handler) handler(request, response);
    else response.writeHead(404).end();
  });
  server.on("connection", (socket: Socket) => socket.unref());
  // The API server does not repeat a call on a connection that was closed under it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, LOOPBACK), "listening");
  const origin = `https://${LOOPBACK}:${(server.unref().address() as AddressInfo).port}`;
  return {
    handlers,
    addressOf: (path) => ({ url: origin + path, caBundle: cert.toString("base64") }),
    close: () => server.close().closeAllConnections(),
  };
}
