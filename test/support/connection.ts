// TLS servers, proxies and kubeconfigs for the tests of `connect`. Everything listens on loopback until the test ends.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createPlainServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect as dial, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { connect } from "../../src/runtime/index.js";
import { isolatedEnv, kubeconfigText } from "./kubeconfig.js";
import { project, run } from "./project.js";

export const GET = { method: "GET", path: "/version" };

export const base64 = (text) => Buffer.from(text).toString("base64");

/** A key and a certificate. With `names` it is a server's or a client's, and without them an authority's. */
export async function certificate(subject, { issuer, names } = {}) {
  const cwd = project(issuer && { "issuer.crt": issuer.cert, "issuer.key": issuer.key });
  const args = [
    ..."req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert".split(" "),
    ...["-subj", `/CN=${subject}`, "-addext", `basicConstraints=critical,CA:${names ? "FALSE" : "TRUE"}`],
    ...(names ? ["-addext", `subjectAltName=${names}`] : []),
    ...(issuer ? ["-CA", "issuer.crt", "-CAkey", "issuer.key"] : []),
  ];
  const made = await run("openssl", args, { cwd });
  expect(made.status, made.stderr).toBe(0);
  return { key: readFileSync(join(cwd, "key"), "utf8"), cert: readFileSync(join(cwd, "cert"), "utf8") };
}

/** Gives the port, and the sockets that have come. */
export async function listen(server) {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => undefined)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { port: server.address().port, sockets };
}

/**
 * Answers each request with the token and the client certificate that it had, or with 401 unless it `accepts` those.
 * `cluster` is its entry in a kubeconfig.
 */
export async function tlsServer({ names = "IP:127.0.0.1", accepts = () => true, ...tls } = {}) {
  const own = tls.cert ? tls : await certificate("server", { names });
  const seen = [];
  const server = createSecureServer({ ...own, ...tls }, ({ headers, socket }, response) => {
    const caller = {
      token: headers.authorization?.replace("Bearer ", ""),
      name: socket.getPeerCertificate().subject?.CN,
    };
    seen.push(caller);
    response.writeHead(accepts(caller) ? 200 : 401).end(JSON.stringify(caller));
  });
  const { port } = await listen(server);
  return {
    port,
    seen,
    cluster: { server: `https://127.0.0.1:${port}`, "certificate-authority-data": base64(own.cert) },
  };
}

/** The proxies lead to one loopback port, whatever they are asked for, so a made-up name is never resolved or dialled. */
function tunnel(socket, port) {
  const upstream = dial(port, "127.0.0.1").on("error", () => socket.destroy());
  socket.on("close", () => upstream.destroy());
  socket.pipe(upstream).pipe(socket);
}

/** `asked` has the target of each request. It answers a request for an http:// address itself. */
export async function httpProxy(port, { tls, status = 200 } = {}) {
  const asked = [];
  const logins = [];
  const record = ({ url, headers }) => asked.push(url) && logins.push(headers["proxy-authorization"]);
  const server = tls ? createSecureServer(tls) : createPlainServer();
  server.on("request", (request, response) => record(request) && response.writeHead(status).end("{}"));
  server.on("connect", (request, socket) => {
    record(request);
    socket.write(`HTTP/1.1 ${status} As told\r\n\r\n`);
    if (status === 200) tunnel(socket, port);
  });
  return { address: `127.0.0.1:${(await listen(server)).port}`, asked, logins };
}

/** SOCKS 5, with no login. `asked` has each host, which is a name or an IPv4 address. */
export async function socksProxy(port) {
  const asked = [];
  const server = createServer((socket) =>
    socket.once("data", () => {
      socket.write(Buffer.from([5, 0]));
      socket.once("data", (request) => {
        const isName = request[3] === 3;
        asked.push(isName ? request.subarray(5, -2).toString() : request.subarray(4, -2).join("."));
        socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
        tunnel(socket, port);
      });
    }),
  );
  return { address: `127.0.0.1:${(await listen(server)).port}`, asked };
}

/** Gives the process an environment with no kubeconfig and no proxy, other than what `env` has. */
export function useEnvironment(home, env = {}) {
  for (const [name, value] of Object.entries({ ...isolatedEnv(home), ...env })) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

export function connectWith(cluster, user = {}, { env, ...options } = {}) {
  useEnvironment(project(), env);
  const kubeconfig = join(project({ config: kubeconfigText(cluster, user) }), "config");
  return connect({ kubeconfig, ...options });
}

/** The body of the answer to one request. */
export async function ask(cluster) {
  return (await (await cluster).request(GET)).body;
}
