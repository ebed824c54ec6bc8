# The role is generated, in config/rbac.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: backup-controller
  namespace: "{{ .Release.Namespace }}"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: backup-controller
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: backup-controller }
subjects:
  - { kind: ServiceAccount, name: backup-controller, namespace: "{{ .Release.Namespace }}" }
