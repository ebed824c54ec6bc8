import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { connect } from "../../src/runtime/index.js";
import { closedPort, isolatedEnv, kubeconfigText, stubServer } from "../support/kubeconfig.js";
import { project } from "../support/project.js";

const SECRET = "s3cret-token";
const GET = { method: "GET", path: "/version" };

// Pauses are recorded, and not waited for.
vi.mock("node:timers/promises", () => ({ setTimeout: vi.fn(async () => undefined) }));

afterEach(() => vi.unstubAllEnvs().clearAllMocks());

/** A home with these files. `listed` goes into KUBECONFIG. */
function home(files, listed = []) {
  const folder = project(files);
  const KUBECONFIG = listed.map((file) => join(folder, file)).join(delimiter);
  for (const [name, value] of Object.entries({ ...isolatedEnv(folder), KUBECONFIG })) vi.stubEnv(name, value);
  return folder;
}

function connectTo(server, user = {}, options = {}) {
  home({ ".kube/config": kubeconfigText({ server }, user) });
  return connect(options);
}

describe("the kubeconfig", () => {
  const at = (port, name) => kubeconfigText({ server: `https://127.0.0.1:${port}` }, {}, name);
  const FILES = { ".kube/config": at(1, "home"), a: at(2, "a"), b: at(3, "b"), again: at(4, "a"), empty: "" };

  test("is the named file, else those of KUBECONFIG, else the one at home", async () => {
    const folder = home(FILES, ["a"]);
    expect((await connect({ kubeconfig: join(folder, "b") })).context).toBe("b");
    expect((await connect()).context).toBe("a");
    home(FILES);
    expect(await connect()).toMatchObject({ context: "home", namespace: "default", verifiesTls: true });
  });

  test("is merged so that the first file wins, and a missing or empty one is passed over", async () => {
    home(FILES, ["missing", "empty", "a", "again", "b"]);
    expect(await connect()).toMatchObject({ context: "a", server: "https://127.0.0.1:2" });
    expect(await connect({ context: "b" })).toMatchObject({ context: "b", server: "https://127.0.0.1:3" });
    await expect(connect({ context: "c" })).rejects.toThrow('has no context "c". Its contexts are a, b.');
  });

  test("is not made up when there is none", async () => {
    const folder = home({});
    await expect(connect()).rejects.toThrow(`There is no kubeconfig at ${join(folder, ".kube/config")}.`);
    home(FILES, ["missing"]);
    await expect(connect()).rejects.toThrow("There is no kubeconfig at");
    await expect(connect({ kubeconfig: join(folder, "missing") })).rejects.toThrow("does not exist");
  });

  test("may have a byte order mark and CRLF", async () => {
    home({ ".kube/config": `\ufeff# mine\r\n${at(1, "home")}\r\n` });
    expect((await connect()).context).toBe("home");
  });

  test("never has its secrets quoted", async () => {
    home({ ".kube/config": `users:\n- user: {token: ${SECRET}\n  name: [` });
    await expect(connect()).rejects.toThrow(/^The kubeconfig \S+ is not YAML: see its line \d\.$/);
    expect((await connectTo(`https://me:${SECRET}@127.0.0.1:1/k8s/`)).server).toBe("https://127.0.0.1:1/k8s");

    const script = `console.log("${SECRET}"); console.error("${SECRET}")`;
    const cluster = await connectTo(await closedPort(), { exec: { command: process.execPath, args: ["-e", script] } });
    await expect(cluster.request(GET)).rejects.toThrow(
      /^There are no credentials .* plugin gave no token, .*\. [\w ]+\.$/,
    );
  });
});

describe("a request", () => {
  const failing = (status, headers) => (response) => response.writeHead(status, headers).end('{"message":"busy"}');

  test("is tried again after 429, 5xx and a dropped connection", async () => {
    const answers = [failing(429), failing(503), (response) => response.destroy(), (response) => response.end("{}")];
    const { url } = await stubServer((response, count) => answers[count - 1](response));
    expect(await (await connectTo(url)).request(GET)).toEqual({ status: 200, body: {} });
  });

  test.each([
    [{}, [100, 200, 400, 800]],
    [{ "retry-after": "2" }, [2000, 2000, 2000, 2000]],
    [{ "retry-after": "3600" }, [10_000, 10_000, 10_000, 10_000]],
    [{ "retry-after": "soon" }, [100, 200, 400, 800]],
  ])("with the headers %j pauses for %j ms, even if it is a POST", async (headers, pauses) => {
    const { url } = await stubServer(failing(429, headers));
    await expect((await connectTo(url)).request({ ...GET, method: "POST" })).rejects.toMatchObject({ status: 429 });
    expect(vi.mocked(sleep).mock.calls.flat()).toEqual(pauses);
  });

  test("is given up after five tries, and a POST after one", async () => {
    const { url, requests } = await stubServer(failing(500));
    const cluster = await connectTo(url);
    const message = `${url} answered 500: busy. It was tried 5 times.`;
    await expect(cluster.request(GET)).rejects.toMatchObject({ code: "unavailable", status: 500, message });
    await expect(cluster.request({ ...GET, method: "POST" })).rejects.toMatchObject({ code: "unavailable" });
    expect(requests).toHaveLength(6);
  });

  test.each([
    ["timeout", "never answers", () => undefined],
    ["timeout", "stops half way", (response) => response.write("{")],
    ["unreachable", "serves a web page", (response) => response.end("<html>")],
    ["unreachable", "redirects", failing(302, { location: "/elsewhere" })],
  ])("fails with %s if the server %s", async (code, _what, answer) => {
    const { url, requests } = await stubServer(answer);
    const cluster = await connectTo(url, {}, { timeoutSeconds: code === "timeout" ? 0.2 : 30 });
    await expect(cluster.request(GET)).rejects.toMatchObject({ code });
    expect(requests.length).toBeLessThan(2);
  });

  test("carries no credential over plain HTTP", async () => {
    const { url, requests } = await stubServer((response) => response.end("{}"));
    await (await connectTo(url, { token: SECRET })).request(GET);
    expect(JSON.stringify(requests[0].headers)).not.toContain(SECRET);
  });

  test("does not repeat a token that the server echoes", async () => {
    const { url } = await stubServer((response, _count, { headers }) =>
      response.writeHead(403).end(JSON.stringify({ message: `no ${headers.authorization}` })),
    );
    const kubeconfig = {
      getCurrentContext: () => "mine",
      getContextObject: () => null,
      getCurrentCluster: () => ({ server: url }),
      applyToHTTPSOptions: async ({ headers }) => void (headers.Authorization = `Bearer ${SECRET}`),
    };
    await expect((await connect({ kubeconfig })).request(GET)).rejects.toThrow("forbids it (403): no Bearer [hidden].");
  });
});
