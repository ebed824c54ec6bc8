// The operator's process. CERT_DIR holds tls.key and tls.crt, as the mounted Secret of a certificate does.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { KubeConfig } from "@kubernetes/client-node";
import { connect } from "crdgen/runtime";
import { startController } from "./controller.js";
import { webhooks } from "./webhooks.js";

const { CERT_DIR = "/certs", WEBHOOK_HOST, WEBHOOK_PORT = "9443" } = process.env;
const RESYNC_MILLISECONDS = 10 * 60_000;

const kubeconfig = new KubeConfig();
kubeconfig.loadFromDefault();
const tls = { key: readFileSync(join(CERT_DIR, "tls.key")), cert: readFileSync(join(CERT_DIR, "tls.crt")) };

const handlers = webhooks(await connect({ kubeconfig }));
const server = createServer(tls, (request, response) => {
  const handler = handlers[request.url?.split("?")[0] ?? ""];
  return handler ? handler(request, response) : response.writeHead(404).end();
});

// The webhooks start first, since listing the plans may need a conversion.
await once(server.listen(Number(WEBHOOK_PORT), WEBHOOK_HOST), "listening");
const controller = await startController(kubeconfig);
setInterval(controller.resync, RESYNC_MILLISECONDS);
process.once("SIGTERM", () => controller.stop().then(() => process.exit()));
