paths: [api]
out: config/crd/bases
runs: 10
strict: true
conversion:
  strategy: Webhook
  webhook:
    conversionReviewVersions: [v1]
    clientConfig:
      service: { namespace: backup-system, name: backup-webhooks, port: 443, path: /convert }
outputs:
  rbac: { paths: [controller], out: config/rbac, roleName: backup-controller }
  webhooks: { paths: [controller], out: config/webhook }
  jsonSchema: { out: schemas }
  module: { out: controller/generated }
  helm:
    out: chart/templates/crds
    if: .Values.crds.install
    keep: true
    conversion:
      strategy: Webhook
      webhook:
        conversionReviewVersions: [v1]
        clientConfig:
          service: { namespace: "{{ .Release.Namespace }}", name: backup-webhooks, port: 443, path: /convert }
