import { once } from "node:events";
import type { RequestListener } from "node:http";
import { createServer, type Server } from "node:https";
import type { ListenOptions } from "node:net";
import { conversionHandler, type Cluster } from "crdgen/runtime";
import { admissionHandler } from "./admission.js";
import { backupPlans } from "./conversion.js";

export async function serveWebhooks(
  cluster: Cluster,
  tls: { key: string | Buffer; cert: string | Buffer },
  address: ListenOptions,
): Promise<Server> {
  const handlers = new Map<string | undefined, RequestListener>([
    ["/convert", conversionHandler([backupPlans])],
    ["/validate", admissionHandler(cluster)],
  ]);
  const server = createServer(tls, (request, response) => {
    const handler = handlers.get(request.url?.split("?")[0]);
    return handler ? handler(request, response) : response.writeHead(404).end();
  });
  await once(server.listen(address), "listening");
  return server;
}
