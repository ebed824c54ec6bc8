# yaml-language-server: $schema=../../schemas/backup.example.com/backupplan_v1.json
apiVersion: backup.example.com/v1
kind: BackupPlan
metadata:
  name: nightly
spec:
  schedule: "@daily"
  destination: { type: NFS, server: files }
  retention: { maxCopies: 30 }
