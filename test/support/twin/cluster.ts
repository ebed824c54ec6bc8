// Installs the kind with its webhook and its guard, and writes to it.
import { expect, onTestFinished } from "vitest";
import { guardObjects } from "../../../src/emit/guard/guard.js";
import { conversionHandler } from "../../../src/runtime/index.js";
import { eventually, install, request } from "../cluster.js";
import { serveConversion } from "../webhook.js";
import { converterOf, crdOf } from "./kind.js";

const POLICIES = "/apis/admissionregistration.k8s.io/v1";
const MERGE = "application/merge-patch+json";

let groups = 0;
const newGroup = () => `t${process.pid}-${groups++}.example.com`;

/** Gives once the policies are in force. */
export async function installGuard(crd) {
  // The server reads all policies at once, so when a last one refuses a write, the others are in force too.
  const [policy, binding] = guardObjects(crd);
  const name = `last.${crd.metadata.name}`;
  const rule = {
    apiGroups: [""],
    apiVersions: ["v1"],
    operations: ["CREATE"],
    resources: ["configmaps"],
    resourceNames: [name],
  };
  const last = [
    {
      ...policy,
      metadata: { name },
      spec: { matchConstraints: { resourceRules: [rule] }, validations: [{ expression: "false" }] },
    },
    { ...binding, metadata: { name }, spec: { ...binding.spec, policyName: name } },
  ];
  for (const object of [...guardObjects(crd), ...last]) {
    const path = `${POLICIES}/${object === last[0] || object.kind === policy.kind ? "validatingadmissionpolicies" : "validatingadmissionpolicybindings"}`;
    expect((await request("POST", `${path}?fieldValidation=Strict`, object)).body.message).toBeUndefined();
    onTestFinished(() => request("DELETE", `${path}/${object.metadata.name}`));
  }
  const probe = () => request("POST", "/api/v1/namespaces/default/configmaps?dryRun=All", { metadata: { name } });
  await eventually("the guard is in force", async () => (await probe()).status === 422);
}

export async function accepted(answer) {
  const { status, body } = await answer;
  expect(status, body.message).toBeLessThan(300);
}

export function clientOf({ spec: { group } }, scope = "") {
  const pathOf = (version, name) => `/apis/${group}/${version}/${scope}kites${name ? `/${name}` : ""}`;
  const get = async (version, name) => (await request("GET", pathOf(version, name))).body;

  /** A replace sends the metadata that it has read, with that of `body` laid over it. */
  async function write(name, { verb, version, by = "ann", isStatus, force, dryRun, body }) {
    const query = `?fieldManager=${by}${force ? "&force=true" : ""}${dryRun ? "&dryRun=All" : ""}`;
    const path = `${pathOf(version, name)}${isStatus ? "/status" : ""}${query}`;
    if (verb === "patch") return request("PATCH", path, body, MERGE);
    const read = verb === "replace" ? (await get(version, name)).metadata : { name };
    const object = {
      ...body,
      apiVersion: `${group}/${version}`,
      kind: "Kite",
      metadata: { ...read, ...body.metadata },
    };
    if (verb === "create") return request("POST", pathOf(version) + query, object);
    return verb === "apply"
      ? request("PATCH", path, object, "application/apply-patch+yaml")
      : request("PUT", path, object);
  }

  return {
    get,
    write,
    list: (version) => request("GET", pathOf(version)),
    remove: (name) => request("DELETE", pathOf("v1", name)),
  };
}

export async function installTwin() {
  const crd = crdOf(newGroup());
  await install(JSON.stringify(crd));
  return clientOf(crd);
}

/** `change` alters the schemas of `spec`. The webhook can be replaced through `use`, with a converter or a listener. */
export async function installKites(storage, { change, guard = true } = {}) {
  const crd = crdOf(newGroup(), storage, change);
  let listener;
  const use = (webhook) => (listener = webhook.convert ? conversionHandler([webhook]) : webhook);
  use(converterOf(crd));
  const conversion = await serveConversion((...args) => listener(...args));
  await Promise.all([
    install(JSON.stringify({ ...crd, spec: { ...crd.spec, conversion } })),
    guard && installGuard(crd),
  ]);
  return { ...clientOf(crd), crd, use, addGuard: () => installGuard(crd) };
}
