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
injectCaFrom: backup-system/backup-webhooks
outputs:
  rbac:
    paths: [controller]
    out: config/rbac
    roleName: backup-controller
    serviceAccount: backup-system/backup-controller
  webhooks: { paths: [controller], out: config/webhook }
  kustomize: { out: config }
  jsonSchema: { out: schemas }
  module: { out: controller/generated }
  helm:
    out: chart/templates/crds
    if: .Values.crds.install
    keep: .Values.crds.keep
    annotations:
      cert-manager.io/inject-ca-from: "{{ .Release.Namespace }}/backup-webhooks"
    conversion:
      strategy: Webhook
      webhook:
        conversionReviewVersions: [v1]
        clientConfig:
          service: { namespace: "{{ .Release.Namespace }}", name: backup-webhooks, port: 443, path: /convert }
