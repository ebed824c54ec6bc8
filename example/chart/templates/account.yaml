# Its role and their binding are generated, in config/rbac.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: backup-controller
  namespace: "{{ .Release.Namespace }}"
