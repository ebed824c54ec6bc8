// A kind whose objects are stored in an old version, for the tests of `migrate` and of retiring a version.
import { json } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { migrate } from "../../src/index.js";
import { CRDS, eventually, install, server } from "./cluster.js";
import { deleteAfterTest, mergePatch, read, serverSideApply } from "./cluster-writes.js";
import { crdOf } from "./kubeconfig.js";
import { send } from "./send.js";
import { serveConversion } from "./webhook.js";

export const NAME = "cogs.apply.example.com";
export const CRD = `${CRDS}/${NAME}`;
export const SIZE = { size: { type: "integer" } };

export const listIn = (version) => `/apis/apply.example.com/${version}/cogs`;
export const cogIn = (version, name) => `/apis/apply.example.com/${version}/namespaces/default/cogs/${name}`;
export const cog = (version, name, spec = { size: 1 }) => ({
  apiVersion: `apply.example.com/${version}`,
  kind: "Cog",
  metadata: { name },
  spec,
});
export const version = (name, flags, properties = SIZE) => ({
  ...crdOf("Cog", properties).spec.versions[0],
  name,
  ...flags,
});
export const OLD = version("v1alpha1", { storage: false });
export const NEW = version("v1");

export const run = (options) => migrate({ names: [NAME], kubeconfig: server.kubeconfig, ...options });
export const stored = async () => (await read(CRD)).status.storedVersions;
export const revisions = async () => (await read(listIn("v1"))).items.map(({ metadata }) => metadata.resourceVersion);
export const setVersions = async (...versions) =>
  expect((await mergePatch(CRD, "test", { spec: { versions } })).body.message).toBeUndefined();
export const apply = (object, path = cogIn(object.apiVersion.split("/")[1], object.metadata.name)) =>
  serverSideApply(path, "user", object);

/** Installs the CRD with objects that are stored in v1alpha1, and then makes v1 the storage version. */
export async function prepare(names, { old = OLD, next = NEW, spec, ...crdSpec } = {}) {
  await install(
    JSON.stringify(crdOf("Cog", SIZE, { ...crdSpec, versions: [{ ...old, served: true, storage: true }] })),
  );
  for (const name of names) {
    const path = crdSpec.scope === "Cluster" ? `${listIn("v1alpha1")}/${name}` : undefined;
    expect((await apply(cog("v1alpha1", name, spec), path)).status).toBe(201);
  }
  await setVersions(old, next);
}

export const whenServed = (name) =>
  eventually(`${name} is served`, async () => (await send(server, "GET", `${listIn(name)}?limit=1`)).status === 200);

/** Stores one object in v1, as a migration that was stopped would have. */
export async function rewriteByHand(name) {
  await whenServed("v1");
  expect((await mergePatch(cogIn("v1", name), "other", {})).status).toBe(200);
}

/** A webhook that relabels objects, after `webhook.change`. It fails for those whose name `webhook.failsFor` accepts. */
export async function relabellingWebhook() {
  const webhook = { failsFor: () => false, failure: "out of order", change: (object) => object };
  webhook.conversion = await serveConversion(async (incoming, response) => {
    // The server's cache may still be asking when the test ends and cuts the connection.
    const { request: review, ...envelope } = await json(incoming).catch(() => ({}));
    if (!review) return;
    const convertedObjects = review.objects.map((object) => ({
      ...webhook.change(object),
      apiVersion: review.desiredAPIVersion,
    }));
    const fails = review.objects.some(({ metadata }) => webhook.failsFor(metadata.name));
    const result = fails ? { status: "Failure", message: webhook.failure } : { status: "Success" };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ ...envelope, response: { uid: review.uid, result, convertedObjects } }));
  });
  return webhook;
}

/** Prepares objects behind a webhook, which works again when the test ends so that they can be deleted. */
export async function prepareWithWebhook(names, options) {
  const webhook = await relabellingWebhook();
  await prepare(names, { ...options, conversion: webhook.conversion });
  onTestFinished(() => void (webhook.failsFor = () => false));
  return webhook;
}

/** Installs a policy that refuses updates to the cogs for which `expression` is false. */
export async function refuseUpdates(name, expression, rule = {}, messageExpression = undefined) {
  const api = "admissionregistration.k8s.io/v1";
  const updates = { apiGroups: ["apply.example.com"], apiVersions: ["*"], operations: ["UPDATE"], resources: ["cogs"] };
  const matchConstraints = { matchPolicy: "Exact", resourceRules: [{ ...updates, ...rule }] };
  const validations = [{ expression, message: "it is frozen", messageExpression, reason: "Forbidden" }];
  for (const [kind, plural, spec] of [
    ["Policy", "policies", { matchConstraints, validations }],
    ["PolicyBinding", "policybindings", { policyName: name, validationActions: ["Deny"] }],
  ]) {
    const object = { apiVersion: api, kind: `ValidatingAdmission${kind}`, metadata: { name }, spec };
    await serverSideApply(deleteAfterTest(`/apis/${api}/validatingadmission${plural}/${name}`), "test", object);
  }
}
