import { once } from "node:events";
import { createServer } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { server } from "./cluster.js";
import { kubeconfigText } from "./kubeconfig.js";
import { project } from "./project.js";
import { send } from "./send.js";
import { loopbackCertificate } from "./webhook.js";

/** What `intercept` gives for a request that is never answered. */
export const SILENCE = new Promise(() => {});

/**
 * A proxy in front of the test server. `intercept` gets each request's `{ method, path, query }`, and may give
 * `{ status, text }` to answer in the server's place. Gives a kubeconfig that leads through it.
 */
export async function gateway(intercept) {
  const tls = await loopbackCertificate();
  const proxy = createServer(tls, async (incoming, response) => {
    const { method, url, headers } = incoming;
    const { pathname: path, searchParams } = new URL(url, server.url);
    const body = (await text(incoming)) || undefined;
    const answer =
      (await intercept({ method, path, query: Object.fromEntries(searchParams) })) ??
      (await send(server, method, url, body, headers["content-type"]));
    response.writeHead(answer.status).end(answer.text);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  const cluster = { server: `https://127.0.0.1:${proxy.address().port}`, "certificate-authority": "cert" };
  return join(project({ kubeconfig: kubeconfigText(cluster), cert: tls.cert }), "kubeconfig");
}
