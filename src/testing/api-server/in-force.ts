// The server acts on a CRD, a policy or a webhook a moment after it has stored it, and says nothing when it does. A test
// that began too early would pass or fail by chance.
import { randomUUID } from "node:crypto";
import type { Cluster } from "../../runtime/cluster/cluster.js";
import { unlessMissing } from "../../runtime/cluster/cluster-error.js";
import { messageOf } from "../../runtime/conversion/conversion-error.js";
import { admissionHandler } from "../../runtime/webhook/admission-handler.js";
import type { Crd } from "../../schema/crd.js";
import { ADMISSION_API, applyObject, POLICY_KINDS, type ServerObject } from "./objects.js";
import { comesTrue } from "./wait.js";
import type { WebhookServer } from "./webhook-server.js";

const WAIT_SECONDS = 30;

export const OWN_DOMAIN = "testing.crdgen.invalid";

/** Waits until each served version is in discovery, which follows the condition Established. */
export async function untilServed(cluster: Cluster, { metadata, spec }: Crd): Promise<void> {
  const get = async (path: string): Promise<unknown> =>
    (await unlessMissing(cluster.request({ method: "GET", path })))?.body;
  for (const { name } of spec.versions.filter(({ served }) => served)) {
    const isListed = async (): Promise<boolean> => {
      const list = (await get(`/apis/${spec.group}/${name}`)) as { resources: { name: string }[] } | undefined;
      return list?.resources.some((each) => each.name === spec.names.plural) ?? false;
    };
    if (await comesTrue(isListed, WAIT_SECONDS)) continue;
    const { status } = (await get(`/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${metadata.name}`)) as {
      status: { conditions: { status: string; message: string }[] | null };
    };
    const reasons = (status.conditions ?? []).filter((each) => each.status === "False").map(({ message }) => message);
    throw new Error(`The server does not serve ${metadata.name}: ${reasons.join("; ") || "it gives no reason"}.`);
  }
}

/** Objects of this kind that refuse a LimitRange with the label `word`. Few webhooks of a user's are called for one. */
function tripwire(kind: string, word: string, server: WebhookServer): ServerObject[] {
  const common = { apiVersion: ADMISSION_API, metadata: { name: word } };
  const rules = [{ apiGroups: [""], apiVersions: ["v1"], resources: ["limitranges"], operations: ["CREATE"] }];
  const objectSelector = { matchLabels: { [word]: "" } };
  const [policy, binding] = POLICY_KINDS;
  if (kind === policy) {
    const spec = { matchConstraints: { resourceRules: rules, objectSelector }, validations: [{ expression: "false" }] };
    return [
      { ...common, kind, spec },
      { ...common, kind: binding, spec: { policyName: word, validationActions: ["Deny"] } },
    ];
  }
  server.handlers.set(`/${word}`, admissionHandler({ validate: () => [{ path: "", message: "This is a probe." }] }));
  const webhook = { name: `probe.${OWN_DOMAIN}`, clientConfig: server.addressOf(`/${word}`), rules, objectSelector };
  return [
    {
      ...common,
      kind,
      webhooks: [{ ...webhook, sideEffects: "None", admissionReviewVersions: ["v1"] } as typeof webhook],
    },
  ];
}

/** The server takes up the objects of one kind in order. So once a newer one refuses a dry run, all are in force. */
export async function untilInForce(cluster: Cluster, kind: string, server: WebhookServer): Promise<void> {
  const word = randomUUID();
  const paths: string[] = [];
  for (const object of tripwire(kind, word, server)) paths.push(await applyObject(cluster, object));
  const body = { metadata: { generateName: "probe-", labels: { [word]: "" } }, spec: { limits: [] } };
  let answer = "";
  const isRefused = async (): Promise<boolean> => {
    const request = {
      method: "POST",
      path: "/api/v1/namespaces/default/limitranges",
      query: { dryRun: "All" },
      body,
    } as const;
    answer = await cluster.request(request).then(() => "", messageOf);
    // A user's webhook that refuses everything may hide ours for good.
    return /denied (?:the )?request/.test(answer);
  };
  if (!(await comesTrue(isRefused, WAIT_SECONDS)))
    throw new Error(`The server has not put each ${kind} in force. ${answer}`);
  for (const path of paths.reverse()) await cluster.request({ method: "DELETE", path });
}
