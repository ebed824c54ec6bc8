// One entry of a webhook configuration, with controller-gen's defaults.
import type { ClientConfig } from "../../apiserver/check/crd-rules/conversion.js";
import type { WebhookMarker } from "../../compiler/markers/rows/rbac-and-webhooks.js";
import type { JsonObject } from "../../core/json.js";

export function clientConfigOf({ url, path, serviceName, serviceNamespace, servicePort }: WebhookMarker): ClientConfig {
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

export function webhookOf(marker: WebhookMarker): JsonObject {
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
  };
}
