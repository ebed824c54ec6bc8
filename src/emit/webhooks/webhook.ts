// One entry of a webhook configuration, with controller-gen's defaults.
import type { ClientConfig } from "../../apiserver/check/crd-rules/conversion.js";
import type { MatchCondition, Selector, WebhookMarker } from "../../compiler/markers/rows/rbac-and-webhooks.js";

export type WebhookRule = {
  readonly apiGroups: readonly string[];
  readonly apiVersions: readonly string[];
  readonly resources: readonly string[];
  readonly operations: readonly string[];
  readonly scope?: string;
};

export type Webhook = {
  readonly name: string;
  readonly rules: readonly WebhookRule[];
  readonly clientConfig: ClientConfig;
  readonly admissionReviewVersions: readonly string[];
  readonly failurePolicy?: string;
  readonly matchPolicy?: string;
  readonly sideEffects: string;
  readonly timeoutSeconds?: number | bigint;
  readonly reinvocationPolicy?: string;
  readonly namespaceSelector?: Selector;
  readonly objectSelector?: Selector;
  readonly matchConditions?: readonly MatchCondition[];
};

function clientConfigOf({ url, path, serviceName, serviceNamespace, servicePort }: WebhookMarker): ClientConfig {
  if (url) return { url };
  // These two are the names that kubebuilder's kustomize files replace.
  return {
    service: {
      name: serviceName || "webhook-service",
      namespace: serviceNamespace || "system",
      path,
      port: servicePort,
    },
  };
}

/** The marker's `patch` is not yet applied. */
export function webhookOf(marker: WebhookMarker): Webhook {
  const { name, groups, versions, resources, verbs, failurePolicy, matchPolicy, sideEffects } = marker;
  return {
    name,
    rules: [{ apiGroups: groups, apiVersions: versions, resources, operations: verbs }],
    clientConfig: clientConfigOf(marker),
    failurePolicy,
    matchPolicy,
    sideEffects,
    // 0 stands for the server's default.
    timeoutSeconds: marker.timeoutSeconds || undefined,
    admissionReviewVersions: marker.admissionReviewVersions,
    reinvocationPolicy: marker.mutating ? marker.reinvocationPolicy : undefined,
    namespaceSelector: marker.namespaceSelector,
    objectSelector: marker.objectSelector,
    matchConditions: marker.matchConditions,
  };
}
