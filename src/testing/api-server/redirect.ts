// The test's server runs no Pod, so a Service leads nowhere. A webhook whose path has a handler is sent to that instead.
import type { ClientConfig } from "../../apiserver/check/crd-rules/conversion.js";
import type { Cluster } from "../../runtime/cluster/cluster.js";
import { admissionHandler } from "../../runtime/webhook/admission-handler.js";
import { OWN_DOMAIN, untilInForce } from "./in-force.js";
import { ADMISSION_API, applyObject, CONFIGURATION_KINDS, type ServerObject } from "./objects.js";
import { pathOf, type WebhookServer } from "./webhook-server.js";

interface WrittenCrd {
  spec?: { conversion?: { strategy?: string; webhook?: { clientConfig?: ClientConfig } } };
}

function redirected(address: ClientConfig | undefined, server: WebhookServer): ClientConfig | undefined {
  if (!address) return undefined;
  // After a second apply, the address has both the manifest's service and our url.
  const path = pathOf(address.service ? { service: address.service } : address);
  return server.handlers.has(path) ? server.addressOf(path) : undefined;
}

function redirectConversion({ spec }: WrittenCrd, server: WebhookServer): void {
  const { strategy, webhook } = spec?.conversion ?? {};
  const address = redirected(webhook?.clientConfig, server);
  if (!spec || !webhook || !address) return;
  if (strategy === "Webhook") webhook.clientConfig = address;
  // No manager owns our address, so it stays when an apply takes the webhook away.
  else if (webhook.clientConfig?.url === address.url) spec.conversion = { strategy: "None" };
}

/** A mutating webhook of our own does it, so that it holds for a CRD that any tool writes later. */
export async function redirectConversions(cluster: Cluster, server: WebhookServer): Promise<void> {
  const [kind, name] = ["MutatingWebhookConfiguration", `conversions.${OWN_DOMAIN}`];
  server.handlers.set(`/${name}`, admissionHandler<WrittenCrd>({ mutate: (crd) => redirectConversion(crd, server) }));
  const resource = {
    apiGroups: ["apiextensions.k8s.io"],
    apiVersions: ["v1"],
    resources: ["customresourcedefinitions"],
  };
  const webhook = {
    name,
    clientConfig: server.addressOf(`/${name}`),
    rules: [{ ...resource, operations: ["CREATE", "UPDATE"] }],
    sideEffects: "None",
    admissionReviewVersions: ["v1"],
  };
  await applyObject(cluster, { apiVersion: ADMISSION_API, kind, metadata: { name }, webhooks: [webhook] });
  await untilInForce(cluster, kind, server);
}

/** The server calls no webhook for a webhook configuration, so these are changed once they are stored. */
export async function redirectConfigurations(cluster: Cluster, server: WebhookServer): Promise<void> {
  for (const kind of CONFIGURATION_KINDS) {
    const path = `/apis/${ADMISSION_API}/${kind.toLowerCase()}s`;
    const { items } = (await cluster.request({ method: "GET", path })).body as { items: ServerObject[] };
    for (const { metadata, webhooks = [] } of items) {
      const body = webhooks.flatMap(({ clientConfig }, index) => {
        const value = redirected(clientConfig, server);
        return value ? { op: "replace", path: `/webhooks/${index}/clientConfig`, value } : [];
      });
      const contentType = "application/json-patch+json";
      if (body.length > 0)
        await cluster.request({ method: "PATCH", path: `${path}/${metadata.name}`, contentType, body });
    }
    if (items.length > 0) await untilInForce(cluster, kind, server);
  }
}
