import { setTimeout as sleep } from "node:timers/promises";
import { expect, inject, onTestFinished } from "vitest";
import { parseRelease } from "../../src/core/release.js";
import { findProgram } from "../../src/testing/api-server/programs.js";
import { run } from "./project.js";
import { send } from "./send.js";

export const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

export const server = inject("server");

/** A request to the test server. `body` is text or a value. Gives `{ status, body }`. */
export async function request(method, path, body, contentType) {
  const sent = body === undefined || typeof body === "string" ? body : JSON.stringify(body);
  const { status, text } = await send(server, method, path, sent, contentType);
  return { status, body: JSON.parse(text) };
}

/** The release of the test server, such as "1.34". */
export const release = parseRelease((await request("GET", "/version")).body.gitVersion);

export function kubectl(args, options) {
  return run(findProgram("kubectl"), ["--kubeconfig", server.kubeconfig, ...args], options);
}

export async function eventually(what, holds) {
  for (let tries = 0; tries < 600; tries++) {
    if (await holds()) return;
    await sleep(50);
  }
  throw new Error(`Gave up waiting until ${what}.`);
}

/** Installs a CRD from its YAML or JSON, until the test ends. Gives it as the server has it. */
export async function install(text) {
  const created = await request("POST", `${CRDS}?fieldValidation=Strict`, text, "application/yaml");
  expect(created.body.message).toBeUndefined();
  const path = `${CRDS}/${created.body.metadata.name}`;
  onTestFinished(async () => {
    await request("DELETE", path);
    await eventually(`${path} is gone`, async () => (await request("GET", path)).status === 404);
  });
  const { group, names, versions } = created.body.spec;
  const resources = `/apis/${group}/${versions.find(({ served }) => served).name}/${names.plural}`;
  await eventually(`${path} is established`, async () => {
    const { status } = (await request("GET", path)).body;
    const established = status.conditions?.some(({ type, status }) => type === "Established" && status === "True");
    return established && (await request("GET", resources)).status === 200;
  });
  return created.body;
}

/** Asks, without storing it, whether a Widget with this spec is accepted. Gives the server's refusal, if any. */
export async function refusalOf(spec) {
  const path = "/apis/example.com/v1/namespaces/default/widgets?dryRun=All&fieldValidation=Strict";
  const object = { apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "w" }, spec };
  const { status, body } = await request("POST", path, object);
  return status === 201 ? undefined : body.message;
}
