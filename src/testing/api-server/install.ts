// Installs the objects, and returns once the server acts on them.
import type { Cluster } from "../../runtime/cluster/cluster.js";
import { messageOf } from "../../runtime/conversion/conversion-error.js";
import type { Crd } from "../../schema/crd.js";
import { untilInForce, untilServed } from "./in-force.js";
import { applyObject, CRD_KIND, POLICY_KINDS, type ServerObject } from "./objects.js";
import { redirectConfigurations, redirectConversions } from "./redirect.js";
import { pathOf, type WebhookServer } from "./webhook-server.js";

const CONVERT = "/convert";

const asCrd = (object: ServerObject): Crd | undefined =>
  object.kind === CRD_KIND ? (object as unknown as Crd) : undefined;

function pathsCalledBy(objects: readonly ServerObject[]): string[] {
  const webhooks = objects.flatMap((object) => [...(object.webhooks ?? []), asCrd(object)?.spec.conversion?.webhook]);
  return webhooks.flatMap((webhook) => (webhook?.clientConfig ? pathOf(webhook.clientConfig) : []));
}

/** With `conversion: external` the files name no webhook. A handler at the usual path is then used as that webhook. */
function withPromisedWebhooks(objects: readonly ServerObject[], server: WebhookServer): readonly ServerObject[] {
  if (!server.handlers.has(CONVERT) || pathsCalledBy(objects).includes(CONVERT)) return objects;
  const webhook = { conversionReviewVersions: ["v1"], clientConfig: server.addressOf(CONVERT) };
  return objects.map((object) => {
    const spec = asCrd(object)?.spec;
    if (!spec || spec.conversion || spec.versions.length < 2) return object;
    return { ...object, spec: { ...spec, conversion: { strategy: "Webhook", webhook } } };
  });
}

/** A test of a handler that is never called would pass for no reason. */
function checkCalled(objects: readonly ServerObject[], { handlers }: WebhookServer): void {
  const called = [...new Set(pathsCalledBy(objects))];
  const idle = [...handlers.keys()].find((path) => !called.includes(path));
  if (idle === undefined || objects.length === 0) return;
  const others = called.length > 0 ? `, only at ${called.join(", ")}` : "";
  throw new Error(
    `No manifest calls a webhook at ${idle}${others}. Correct the path, or add the folder of its configuration to crds.`,
  );
}

export async function install(cluster: Cluster, given: readonly ServerObject[], server: WebhookServer): Promise<void> {
  const objects = withPromisedWebhooks(given, server);
  checkCalled(objects, server);
  if (server.handlers.size > 0) await redirectConversions(cluster, server);
  for (const object of objects) {
    await applyObject(cluster, object).catch((cause: unknown) => {
      throw new Error(`Cannot install the ${object.kind} ${object.metadata.name}. ${messageOf(cause)}`, { cause });
    });
  }
  for (const crd of objects.flatMap((object) => asCrd(object) ?? [])) await untilServed(cluster, crd);
  await redirectConfigurations(cluster, server);
  const [policy] = POLICY_KINDS;
  if (objects.some(({ kind }) => kind === policy)) await untilInForce(cluster, policy, server);
}
