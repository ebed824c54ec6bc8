import type { Command } from "commander";
import { migrate, type MigratedCrd, type MigrateResult } from "../../index.js";
import {
  type ConnectionFlags,
  type Finish,
  newCommand,
  withConnectionFlags,
  withSettings,
  withSeverityFlags,
} from "../command.js";
import { interruptible } from "../interrupt.js";
import { counted, present } from "../report/present.js";
import { withProgress } from "../report/progress.js";

interface MigrateFlags extends ConnectionFlags {
  readonly dryRun?: boolean;
}

/** A migration may run for an hour in a job, whose log should show that it is moving. */
const OBJECTS_PER_LOG_LINE = 500;

function crdLines(crd: MigratedCrd, dryRun: boolean): string[] {
  const { name, outcome, storageVersion, objects, rewritten, managedFieldsDropped, removedVersions } = crd;
  if (outcome === "unchanged") return [`${name} unchanged: ${counted(objects, "object")} in ${storageVersion}`];
  const wouldBe = dryRun ? "would be " : "";
  const stored =
    removedVersions.length > 0
      ? `${removedVersions.join(", ")} ${wouldBe}removed from status.storedVersions`
      : "status.storedVersions left as it was";
  return [
    `${name} ${wouldBe}${outcome}`,
    `  ${rewritten} of ${counted(objects, "object")} ${wouldBe}rewritten in ${storageVersion}`,
    ...(managedFieldsDropped > 0
      ? [`  managedFields of unserved versions ${wouldBe}dropped from ${counted(managedFieldsDropped, "object")}`]
      : []),
    `  ${stored}`,
  ];
}

function summary({ context, server, crds }: MigrateResult, dryRun = false): string[] {
  if (context === undefined) return [];
  const closing = dryRun || crds.length === 0 ? ["Nothing was written."] : [];
  return [`Context ${context} (${server})`, ...crds.flatMap((crd) => crdLines(crd, dryRun)), ...closing];
}

export function migrateCommand(finish: Finish): Command {
  const command = newCommand(
    "migrate",
    "rewrite a CRD's objects in its storage version, so that older versions can be removed",
    "crdgen migrate backupplans.backup.example.com --dry-run",
    "crdgen migrate backupplans.backup.example.com --context staging",
  )
    .argument("<names...>", "CRDs in the cluster, each as PLURAL.GROUP")
    .option("--dry-run", "only report what would be written, and which objects would fail");
  return withSeverityFlags(withConnectionFlags(command)).action(async (names: string[], flags: MigrateFlags) => {
    const status = await withSettings(flags, [], (settings) =>
      interruptible(async (signal) => {
        const options = { ...settings, names, timeoutSeconds: flags.timeout, signal };
        const progress = { unit: "objects", logEvery: flags.format === "json" ? undefined : OBJECTS_PER_LOG_LINE };
        const result = await withProgress((onProgress) => migrate({ ...options, onProgress }), progress);
        return present(result, flags, { summary: summary(result, flags.dryRun) });
      }),
    );
    finish(status);
  });
}
