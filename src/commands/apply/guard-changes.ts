// Dry-runs and makes the changes to one object of a guard.
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { changedPaths } from "../../runtime/changed-paths.js";
import { unlessMissing } from "../../runtime/cluster/cluster-error.js";
import { applyIfChanged, type Cluster } from "../../runtime/index.js";
import { unlessRejected } from "./cluster-diagnostics.js";
import type { ConnectedOptions } from "./connected-options.js";
import { withoutServerFields } from "./desired-crd.js";
import { type GuardObject, guardPath, showGuardObject } from "./guard-objects.js";
import type { AppliedGuardObject } from "./options.js";
import type { LoadedGuardObject } from "./read-inputs.js";

function resultOf(
  { kind, metadata }: GuardObject,
  outcome: AppliedGuardObject["outcome"],
  paths: readonly string[],
  dryRun: boolean,
): AppliedGuardObject {
  const written = !dryRun && outcome !== "unchanged" && outcome !== "refused";
  return { kind, name: metadata.name, outcome, paths, written };
}

/** Server-side apply keeps what another manager adds to a spec, and one more match condition turns a guard off. */
async function replaceSpec(cluster: Cluster, object: GuardObject, dryRun: boolean): Promise<unknown> {
  const { body } = await cluster.request({
    method: "PATCH",
    path: guardPath(object.kind, object.metadata.name),
    query: { dryRun: dryRun ? "All" : undefined },
    contentType: "application/json-patch+json",
    body: [{ op: "replace", path: "/spec", value: object.spec }],
  });
  return (body as GuardObject).spec;
}

export async function applyGuardObject(
  { cluster, fieldManager, forceConflicts: force }: ConnectedOptions,
  { object, locate }: LoadedGuardObject,
  dryRun: boolean,
  report: DiagnosticReporter,
): Promise<AppliedGuardObject> {
  const name = showGuardObject(object);
  const result = await unlessRejected({ name, locate, code: "bad-guard" }, report, async () => {
    const applied = await applyIfChanged<GuardObject>(cluster, withoutServerFields(object), {
      fieldManager,
      force,
      dryRun,
    });
    if (applied.outcome === "created") return resultOf(object, "created", [], dryRun);
    const added = changedPaths({ spec: applied.object.spec }, { spec: await replaceSpec(cluster, object, true) });
    if (added.length > 0 && !force) {
      const message = `Another manager has added to the spec of ${name}, which may turn the guard off.`;
      return report("field-conflict", { message, at: locate(["spec"]), detail: added.join("\n") });
    }
    if (added.length > 0 && !dryRun) await replaceSpec(cluster, object, false);
    const paths = [...new Set([...(applied.outcome === "changed" ? applied.paths : []), ...added])];
    return resultOf(object, paths.length > 0 ? "changed" : "unchanged", paths, dryRun);
  });
  return result ?? resultOf(object, "refused", [], dryRun);
}

export async function removeGuardObject(
  cluster: Cluster,
  object: GuardObject,
  dryRun: boolean,
): Promise<AppliedGuardObject> {
  const { name, uid } = object.metadata;
  // The server reads the options of a DELETE from its body alone, if it has one.
  const body = { preconditions: { uid }, dryRun: dryRun ? ["All"] : undefined };
  await unlessMissing(cluster.request({ method: "DELETE", path: guardPath(object.kind, name), body }));
  return resultOf(object, "removed", [], dryRun);
}
