apiVersion: v1
kind: Namespace
metadata:
  name: backup-system
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: backup-controller
  namespace: backup-system
