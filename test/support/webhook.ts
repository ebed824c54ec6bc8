import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { project, run } from "./project.js";

/** A key and a self-signed certificate for the loopback address. */
export async function loopbackCertificate() {
  const cwd = project();
  const args = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=test";
  const made = await run("openssl", [...args.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"], { cwd });
  expect(made.status, made.stderr).toBe(0);
  return { key: readFileSync(join(cwd, "key"), "utf8"), cert: readFileSync(join(cwd, "cert"), "utf8") };
}

/** How the API server reaches a webhook on loopback. */
export function clientConfigFor(port, cert, path = "/convert") {
  return { url: `https://127.0.0.1:${port}${path}`, caBundle: Buffer.from(cert).toString("base64") };
}

export function webhookConversion(clientConfig) {
  return { strategy: "Webhook", webhook: { conversionReviewVersions: ["v1"], clientConfig } };
}

/** Serves a request listener over TLS until the test ends. Gives the `spec.conversion` that leads to it. */
export async function serveConversion(listener) {
  const tls = await loopbackCertificate();
  const server = createServer(tls, listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return webhookConversion(clientConfigFor(server.address().port, tls.cert));
}
