// Starts a throw-away etcd and kube-apiserver on loopback.
import { spawn } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const START_SECONDS = 120;

export function findProgram(name) {
  const folders = [process.env.KUBEBUILDER_ASSETS, ...(process.env.PATH ?? "").split(delimiter)].filter(Boolean);
  const found = folders.map((folder) => join(folder, name)).find(existsSync);
  if (found) return found;
  throw new Error(
    [
      `${name} is neither in KUBEBUILDER_ASSETS nor on PATH. To install what the cluster tests need:`,
      "  micromamba create -y -p .cache/kubernetes -c conda-forge kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd",
      '  export KUBEBUILDER_ASSETS="$PWD/.cache/kubernetes/bin"',
    ].join("\n"),
  );
}

async function freePorts(count) {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  const ports = listeners.map((listener) => listener.address().port);
  await Promise.all(listeners.map((listener) => once(listener.close(), "close")));
  return ports;
}

/** One HTTPS request as the administrator. `body` is text. Gives `{ status, text }`. */
export function send({ url, token, caFile }, method, path, body, contentType = "application/json") {
  return new Promise((resolve, reject) => {
    const headers = { authorization: `Bearer ${token}`, "content-type": contentType };
    request(url + path, { method, headers, ca: readFileSync(caFile) }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, text });
    })
      .on("error", reject)
      .end(body);
  });
}

function kubeconfigFor({ url, token, caFile }) {
  return JSON.stringify({
    apiVersion: "v1",
    kind: "Config",
    "current-context": "test",
    clusters: [{ name: "test", cluster: { server: url, "certificate-authority": caFile } }],
    users: [{ name: "admin", user: { token } }],
    contexts: [{ name: "test", context: { cluster: "test", user: "admin" } }],
  });
}

/** Gives `{ server, stop }`; the server is `{ url, token, caFile, kubeconfig }`. */
export async function startApiServer(extraFlags = {}) {
  const [etcd, apiServer] = ["etcd", "kube-apiserver"].map(findProgram);
  const folder = mkdtempSync(join(tmpdir(), "crdgen-cluster-"));
  const at = (name) => join(folder, name);
  const [clientPort, peerPort, securePort] = await freePorts(3);
  const [client, peer] = [clientPort, peerPort].map((port) => `http://127.0.0.1:${port}`);
  const server = {
    url: `https://127.0.0.1:${securePort}`,
    token: randomUUID(),
    caFile: at("certs/apiserver.crt"),
    kubeconfig: at("kubeconfig"),
  };
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFileSync(at("sa.key"), privateKey.export({ type: "pkcs1", format: "pem" }));
  writeFileSync(at("tokens.csv"), `${server.token},admin,admin,system:masters\n`);
  writeFileSync(server.kubeconfig, kubeconfigFor(server));

  const log = openSync(at("log"), "a");
  const launch = (program, flags) => {
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    return spawn(program, args, { stdio: ["ignore", log, log] });
  };
  const children = [
    launch(etcd, {
      "data-dir": at("etcd"),
      "listen-client-urls": client,
      "advertise-client-urls": client,
      "listen-peer-urls": peer,
      "initial-advertise-peer-urls": peer,
      "initial-cluster": `default=${peer}`,
      "unsafe-no-fsync": true,
    }),
    launch(apiServer, {
      "etcd-servers": client,
      "cert-dir": at("certs"),
      "secure-port": securePort,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "endpoint-reconciler-type": "none",
      "service-account-key-file": at("sa.key"),
      "service-account-signing-key-file": at("sa.key"),
      "service-account-issuer": "https://localhost",
      "service-cluster-ip-range": "10.0.0.0/24",
      "token-auth-file": at("tokens.csv"),
      "authorization-mode": "RBAC",
      "disable-admission-plugins": "ServiceAccount",
      ...extraFlags,
    }),
  ];
  const isRunning = (child) => child.exitCode === null && child.signalCode === null;
  const stop = async () => {
    await Promise.all(children.filter(isRunning).map((child) => (child.kill("SIGKILL"), once(child, "exit"))));
    rmSync(folder, { recursive: true, force: true });
  };

  for (let tries = START_SECONDS * 4; tries > 0 && children.every(isRunning); tries--) {
    const answer = await send(server, "GET", "/api/v1/namespaces/default").catch(() => undefined);
    if (answer?.status === 200) return { server, stop };
    await sleep(250);
  }
  const lastWords = readFileSync(at("log"), "utf8").slice(-3000);
  await stop();
  throw new Error(`The API server did not start:\n${lastWords}`);
}
