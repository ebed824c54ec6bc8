apiVersion: v2
name: backup
description: The BackupPlan CRD, and the account that its operator runs as
version: 0.1.0
