import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { KubeConfig } from "@kubernetes/client-node";
import { afterEach, describe, expect, test, vi } from "vitest";
import { loadKubeconfig } from "../../../src/runtime/cluster/load-kubeconfig.js";
import { connect } from "../../../src/runtime/index.js";
import { ask, certificate, connectWith, tlsServer, useEnvironment } from "../../support/connection.js";
import { kubeconfigText } from "../../support/kubeconfig.js";
import { project, write } from "../../support/project.js";

const API_VERSION = "client.authentication.k8s.io/v1";
const HOUR = 3_600_000;

afterEach(() => vi.useRealTimers());

function advanceClock(milliseconds) {
  vi.setSystemTime(Date.now() + milliseconds);
}

/** A plugin that reads its input to the end, and gives the tokens t1, t2 and so on. `runs` gives what each run saw. */
function plugin(status = {}, entry = {}) {
  const log = join(project({ log: "" }), "log");
  const script = `const fs = require("fs");
    const info = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
    fs.appendFileSync(process.env.LOG, JSON.stringify({ info, input: fs.readFileSync(0, "utf8") }) + "\\n");
    const token = "t" + fs.readFileSync(process.env.LOG, "utf8").trim().split("\\n").length;
    console.log(JSON.stringify({ ...info, status: { token, ...${JSON.stringify(status)} } }));`;
  const env = [{ name: "LOG", value: log }];
  const exec = { apiVersion: API_VERSION, command: process.execPath, args: ["-e", script], env, ...entry };
  return {
    exec,
    runs: () =>
      readFileSync(log, "utf8")
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
  };
}

const inAnHour = () => ({ expirationTimestamp: new Date(Date.now() + HOUR).toISOString() });

describe("a credential plugin", () => {
  function loaded(cluster, user) {
    useEnvironment(project());
    const kubeconfig = new KubeConfig();
    kubeconfig.loadFromString(kubeconfigText(cluster, user));
    return connect({ kubeconfig });
  }

  test.each([
    ["a file", connectWith],
    ["a loaded KubeConfig", loaded],
  ])("of %s is run again after a 401, once for all requests, though its token has not expired", async (_, open) => {
    const server = await tlsServer({ accepts: ({ token }) => token !== "t1" });
    const { exec, runs } = plugin(inAnHour());
    const cluster = await open(server.cluster, { exec });
    expect(await Promise.all([ask(cluster), ask(cluster), ask(cluster)])).toEqual(Array(3).fill({ token: "t2" }));
    expect(runs()).toHaveLength(2);
  });

  test("is run only twice for a server that accepts no token", async () => {
    const { cluster, seen } = await tlsServer({ accepts: () => false });
    await expect(ask(connectWith(cluster, { exec: plugin().exec }))).rejects.toMatchObject({ code: "unauthorized" });
    expect(seen).toEqual([{ token: "t1" }, { token: "t2" }]);
  });

  test("is run again when its token expires, and not before", async () => {
    const server = await tlsServer();
    const expiring = await connectWith(server.cluster, { exec: plugin(inAnHour()).exec });
    const lasting = await connectWith(server.cluster, { exec: plugin().exec });
    const tokens = async () => [(await ask(expiring)).token, (await ask(lasting)).token];
    expect(await tokens()).toEqual(["t1", "t1"]);
    advanceClock(HOUR - 50_000);
    expect(await tokens()).toEqual(["t1", "t1"]);
    advanceClock(55_000);
    expect((await tokens())[0]).toBe("t2");
    expect((await ask(lasting)).token).toBe("t1");
  });

  test("finds its input at an end, and is told of the cluster only if it asks", async () => {
    const server = await tlsServer({ names: "DNS:api.invalid" });
    const cluster = { ...server.cluster, "tls-server-name": "api.invalid", "disable-compression": true };
    const config = { audience: "mine" };
    const extensions = [
      { name: "other", extension: { audience: "theirs" } },
      { name: "client.authentication.k8s.io/exec", extension: config },
    ];
    for (const provideClusterInfo of [false, true]) {
      const { exec, runs } = plugin({}, { provideClusterInfo });
      await ask(connectWith({ ...cluster, extensions }, { exec }));
      const spec = { interactive: false, ...(provideClusterInfo && { cluster: { ...cluster, config } }) };
      expect(runs()).toEqual([{ info: { apiVersion: API_VERSION, kind: "ExecCredential", spec }, input: "" }]);
    }
  });

  test("may give a client certificate", async () => {
    const { cert, key } = await certificate("alice");
    const { cluster } = await tlsServer({ ca: cert, requestCert: true });
    const { exec } = plugin({ token: "", clientCertificateData: cert, clientKeyData: key });
    expect(await ask(connectWith(cluster, { exec }))).toEqual({ name: "alice" });
  });

  test("is not run for a user who has a token", async () => {
    const { exec, runs } = plugin();
    expect(await ask(connectWith((await tlsServer()).cluster, { exec, token: "own" }))).toEqual({ token: "own" });
    expect(runs()).toEqual([]);
  });

  test.each([
    [{}, { interactiveMode: "Always" }, "standard input is not a terminal."],
    [
      {},
      { command: "/missing/login", installHint: "Install\nit.\n" },
      "cannot run /missing/login (ENOENT). Install it.",
    ],
    [{}, { args: ["-e", "process.exit(3)"] }, "its credential plugin failed."],
    [{}, { command: "" }, "has no command."],
    [{ token: "" }, {}, "gave no token"],
    [{ clientKeyData: "key" }, {}, "no certificate with its key"],
  ])("with the status %j and the entry %j is refused before anything is sent", async (status, entry, words) => {
    const { cluster, seen } = await tlsServer();
    const failure = { code: "bad-kubeconfig", message: expect.stringContaining(words) };
    await expect(ask(connectWith(cluster, { exec: plugin(status, entry).exec }))).rejects.toMatchObject(failure);
    expect(seen).toEqual([]);
  });
});

describe("a token file", () => {
  test("is read again after a 401, and after a minute; if it is gone by then, the last token is kept", async () => {
    const refused = new Set();
    const server = await tlsServer({ accepts: ({ token }) => !refused.has(token) });
    const folder = project({ token: "first\r\n" });
    const cluster = await connectWith(server.cluster, { tokenFile: join(folder, "token"), token: "inline" });
    expect(await ask(cluster)).toEqual({ token: "first" });
    write(folder, { token: "second" });
    refused.add("first");
    expect(await ask(cluster)).toEqual({ token: "second" });
    write(folder, { token: "third" });
    advanceClock(61_000);
    expect(await ask(cluster)).toEqual({ token: "third" });
    rmSync(join(folder, "token"));
    advanceClock(61_000);
    expect(await ask(cluster)).toEqual({ token: "third" });
  });

  test.each([
    ["missing", "cannot read"],
    ["empty", "is empty"],
  ])("that is %s gives way to the user's token, and without one is reported", async (name, words) => {
    const { cluster } = await tlsServer();
    const tokenFile = join(project({ empty: "\n" }), name);
    expect(await ask(connectWith(cluster, { tokenFile, token: "inline" }))).toEqual({ token: "inline" });
    await expect(ask(connectWith(cluster, { tokenFile }))).rejects.toThrow(words);
  });
});

test("an oidc provider's token is used until it expires, and then the message says what to do", async () => {
  const server = await tlsServer();
  const token = `e30.${Buffer.from(JSON.stringify({ exp: (Date.now() + HOUR) / 1000 })).toString("base64url")}.c2ln`;
  const config = {
    "id-token": token,
    "client-id": "me",
    "refresh-token": "r",
    "idp-issuer-url": server.cluster.server,
  };
  const cluster = await connectWith(server.cluster, { "auth-provider": { name: "oidc", config } });
  expect(await ask(cluster)).toEqual({ token });
  advanceClock(2 * HOUR);
  const message = expect.stringMatching(/oidc provider has expired, .* Run any kubectl command/);
  await expect(ask(cluster)).rejects.toMatchObject({ code: "bad-kubeconfig", message });
  expect(server.seen).toHaveLength(1);
});

describe("in a pod", () => {
  test("the service account gives the server, its authority, the namespace, and a token that is rotated", async () => {
    const own = await certificate("server", { names: "IP:127.0.0.1" });
    const { port } = await tlsServer({ ...own, accepts: ({ token }) => token === readFileSync(tokenFile, "utf8") });
    const account = project({ token: "first", "ca.crt": own.cert, namespace: "operators\n" });
    const tokenFile = join(account, "token");
    useEnvironment(project(), { KUBERNETES_SERVICE_HOST: "127.0.0.1", KUBERNETES_SERVICE_PORT: String(port) });
    const cluster = await connect({ kubeconfig: await loadKubeconfig(undefined, undefined, account) });
    expect(cluster).toMatchObject({ server: `https://127.0.0.1:${port}`, namespace: "operators", verifiesTls: true });
    expect(await ask(cluster)).toEqual({ token: "first" });
    write(account, { token: "second" });
    expect(await ask(cluster)).toEqual({ token: "second" });
  });

  test("the account is used only if there is no kubeconfig and no context is named", async () => {
    const account = project({ token: "t" });
    const home = project();
    useEnvironment(home, { KUBERNETES_SERVICE_HOST: "::1", KUBERNETES_SERVICE_PORT: "8080" });
    const serverOf = async (context) => (await loadKubeconfig(undefined, context, account)).getCurrentCluster().server;
    expect(await serverOf()).toBe("https://[::1]:8080");
    await expect(serverOf("staging")).rejects.toThrow("There is no kubeconfig");
    write(home, { ".kube/config": kubeconfigText({ server: "https://127.0.0.1:1" }) });
    expect(await serverOf()).toBe("https://127.0.0.1:1");
  });
});
