import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import {
  ask,
  base64,
  certificate,
  connectWith,
  httpProxy,
  listen,
  socksProxy,
  tlsServer,
} from "../../support/connection.js";
import { isolatedEnv, kubeconfigText } from "../../support/kubeconfig.js";
import { linkPackages } from "../../support/package.js";
import { project, run } from "../../support/project.js";

const NAME = "api.invalid";
const PROXIES = [
  ["http", httpProxy],
  ["socks5", socksProxy],
];

test.each(PROXIES)(
  "a proxy of the kind %s is given the server's name, which is not resolved here",
  async (kind, start) => {
    const { cluster, port } = await tlsServer({ names: `DNS:${NAME}` });
    const { address, asked } = await start(port);
    const proxied = { ...cluster, server: `https://${NAME}`, "proxy-url": `${kind}://${address}` };
    expect(await ask(connectWith(proxied, { token: "t" }))).toEqual({ token: "t" });
    expect(asked).toEqual([kind === "http" ? `${NAME}:443` : NAME]);
  },
);

test.each(PROXIES)("through %s, a server named by its address is verified by that address", async (kind, start) => {
  async function through(names, more) {
    const { cluster, port } = await tlsServer({ names });
    const proxyUrl = `${kind}://${(await start(port)).address}`;
    return ask(connectWith({ ...cluster, server: `https://127.0.0.2:${port}`, "proxy-url": proxyUrl, ...more }));
  }
  expect(await through("IP:127.0.0.2")).toEqual({});
  await expect(through("DNS:localhost,IP:127.0.0.1")).rejects.toMatchObject({ code: "untrusted" });
  expect(await through(`DNS:${NAME}`, { "tls-server-name": NAME })).toEqual({});
  expect(await through(`DNS:${NAME}`, { "insecure-skip-tls-verify": true })).toEqual({});
});

test.each(PROXIES)("through %s, a client certificate reaches the server", async (kind, start) => {
  const { cert, key } = await certificate("alice");
  const { cluster, port } = await tlsServer({ ca: cert, requestCert: true });
  const proxied = { ...cluster, "proxy-url": `${kind}://${(await start(port)).address}` };
  const user = { "client-certificate-data": base64(cert), "client-key-data": base64(key) };
  expect(await ask(connectWith(proxied, user))).toEqual({ name: "alice" });
});

test("HTTPS_PROXY is used with its login, but not for loopback", async () => {
  const { cluster, port } = await tlsServer({ names: `DNS:${NAME},IP:127.0.0.1` });
  const { address, asked, logins } = await httpProxy(port);
  const env = { HTTPS_PROXY: `http://me:p%40ss@${address}`, NO_PROXY: "other.invalid" };
  expect(await ask(connectWith(cluster, {}, { env }))).toEqual({});
  expect(asked).toEqual([]);
  expect(await ask(connectWith({ ...cluster, server: `https://${NAME}:6443` }, {}, { env }))).toEqual({});
  expect([asked, logins]).toEqual([[`${NAME}:6443`], [`Basic ${base64("me:p@ss")}`]]);
});

test("HTTP_PROXY is asked for the whole address of a plain server", async () => {
  const { address, asked } = await httpProxy();
  await ask(connectWith({ server: `http://${NAME}:8080` }, {}, { env: { HTTP_PROXY: address } }));
  expect(asked).toEqual([`http://${NAME}:8080/version`]);
});

test("an https:// proxy is verified with the cluster's authority or with Node's", async () => {
  const issuer = await certificate("root");
  const server = await tlsServer(await certificate("server", { issuer, names: "IP:127.0.0.1" }));
  async function through(tls, env) {
    const proxyUrl = `https://${(await httpProxy(server.port, { tls })).address}`;
    const cluster = { ...server.cluster, "certificate-authority-data": base64(issuer.cert), "proxy-url": proxyUrl };
    return ask(connectWith(cluster, {}, { env }));
  }
  expect(await through(await certificate("proxy", { issuer, names: "IP:127.0.0.1" }))).toEqual({});
  const foreign = await certificate("proxy", { names: "IP:127.0.0.1" });
  await expect(through(foreign)).rejects.toThrow(/through the proxy https:.* self.signed certificate/);
  expect(await through(foreign, { NODE_EXTRA_CA_CERTS: join(project(foreign), "cert") })).toEqual({});
});

test.each([
  ["https", 403],
  ["https", 502],
  ["https", 407],
  ["http", 407],
])("for an %s server, a proxy's %i is not taken for the server's answer", async (scheme, status) => {
  const { address } = await httpProxy(undefined, { status });
  const cluster = { server: `${scheme}://${NAME}`, "proxy-url": `http://me:secret@${address}` };
  const words = `Cannot reach ${cluster.server} through the proxy http://${address}: the proxy answered ${status} (`;
  const failure = { code: "unreachable", message: expect.stringContaining(words) };
  await expect(ask(connectWith(cluster))).rejects.toMatchObject(failure);
});

test.each(["http", "https", "socks5"])(
  "a silent %s proxy is a time-out, and its connection is closed",
  async (kind) => {
    const silent = createServer((socket) => socket.resume());
    const closed = once(silent, "connection").then(([socket]) => new Promise((done) => socket.on("close", done)));
    const proxyUrl = `${kind}://127.0.0.1:${(await listen(silent)).port}`;
    const cluster = connectWith({ server: `https://${NAME}`, "proxy-url": proxyUrl }, {}, { timeoutSeconds: 1 });
    const message = `https://${NAME} through the proxy ${proxyUrl} did not answer within 1 s.`;
    await expect(ask(cluster)).rejects.toMatchObject({ code: "timeout", message });
    await closed;
  },
);

/** An ES module has no `require`, which the client and the agents need for Node's own modules. */
const REQUIRE =
  'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);';

test.each([
  ["cjs", "bundle.cjs", ""],
  ["esm", "bundle.mjs", REQUIRE],
])("a proxy and a plugin work from a %s bundle", async (format, name, js) => {
  const { cluster, port } = await tlsServer({ names: `DNS:${NAME}` });
  const exec = { command: process.execPath, args: ["-p", 'JSON.stringify({ status: { token: "t" } })'] };
  const source = project({
    "program.js": `import { connect } from "crdgen/runtime";
      connect().then((cluster) => cluster.request({ method: "GET", path: "/" })).then(({ body }) => console.log(body.token));`,
  });
  linkPackages(source);
  const cwd = project({ ".kube/config": kubeconfigText({ ...cluster, server: `https://${NAME}` }, { exec }) });
  const entryPoints = [join(source, "program.js")];
  await build({ entryPoints, outfile: join(cwd, name), bundle: true, platform: "node", format, banner: { js } });
  const env = { ...isolatedEnv(cwd), HTTPS_PROXY: (await httpProxy(port)).address };
  expect(await run(process.execPath, [name], { cwd, env })).toMatchObject({ status: 0, stdout: "t\n" });
});
