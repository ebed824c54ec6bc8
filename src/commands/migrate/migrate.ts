import { attempt, attemptAsync, collectInto, type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { isDnsSubdomain } from "../../core/names.js";
import { hasErrors, unknownCodes, verdict } from "../../core/verdict.js";
import { unlessMissing } from "../../runtime/cluster/cluster-error.js";
import { pauseAfter } from "../../runtime/cluster/pause.js";
import { type Cluster, ClusterError } from "../../runtime/index.js";
import { clusterDiagnostic } from "../apply/cluster-diagnostics.js";
import { openConnection, usageErrors } from "../apply/connection.js";
import { type LiveCrd, readCrd } from "../apply/live-crd.js";
import { ServerWarnings } from "../apply/server-warnings.js";
import { CrdMigration } from "./crd-migration.js";
import { MIGRATE_LIMITS } from "./limits.js";
import type { MigrateOptions, MigrateResult } from "./options.js";
import { planMigration } from "./plan.js";

const RIGHTS =
  "Use a role that may get the CRD, patch its status, and get, list and patch its objects in all namespaces.";

/** A migration sends enough requests to be throttled itself, so it waits out a 429 for far longer than other commands. */
function waitingOutThrottling(cluster: Cluster, signal?: { readonly aborted: boolean }): Cluster {
  return {
    ...cluster,
    async request(request) {
      const deadline = Date.now() + MIGRATE_LIMITS.throttledSeconds * 1000;
      for (let tries = 1; ; tries++) {
        try {
          return await cluster.request(request);
        } catch (error) {
          const isThrottled = error instanceof ClusterError && error.status === 429;
          if (!isThrottled || signal?.aborted || Date.now() >= deadline) throw error;
          await pauseAfter(tries);
        }
      }
    },
  };
}

function nameProblems(names: readonly string[]): string[] {
  if (names.length === 0) return ["There is nothing to migrate: names is empty."];
  return names
    .filter((name) => !isDnsSubdomain(name) || !name.includes("."))
    .map((name) => `"${name}" cannot be a CRD's name, which is its plural, a dot and its group.`);
}

/** All are read before any is migrated, so that a misspelt name stops the run before it writes. */
async function readCrds(cluster: Cluster, names: readonly string[], diagnostics: Diagnostic[]): Promise<LiveCrd[]> {
  const crds: LiveCrd[] = [];
  for (const name of new Set(names)) {
    const crd = await unlessMissing(readCrd(cluster, name));
    if (crd) crds.push(crd);
    else diagnostics.push(diagnostic("crd-not-found", { message: `${cluster.server} has no CRD named ${name}.` }));
  }
  return crds;
}

export async function migrate(options: MigrateOptions): Promise<MigrateResult> {
  const diagnostics = [...usageErrors("migrate", options, nameProblems(options.names)), ...unknownCodes(options)];
  const migrations: CrdMigration[] = [];
  const warnings = new ServerWarnings();
  let cluster: Cluster | undefined;
  const finish = (onErrors: "failed" | "aborted"): MigrateResult => ({
    ...verdict([...diagnostics, ...warnings.diagnostics(options)], onErrors),
    ...(cluster && { context: cluster.context, server: cluster.server }),
    crds: migrations.map(({ result }) => result),
  });
  if (hasErrors(diagnostics)) return finish("aborted");
  try {
    cluster = waitingOutThrottling(await openConnection(options, diagnostics, warnings), options.signal);
    const crds = hasErrors(diagnostics) ? [] : await readCrds(cluster, options.names, diagnostics);
    if (hasErrors(diagnostics)) return finish("aborted");
    for (const crd of crds) {
      const plan = attempt(diagnostics, () => planMigration(crd, options));
      if (!plan) continue;
      const migration = new CrdMigration(cluster, plan, options);
      migrations.push(migration);
      warnings.concernObjectsOf(crd, plan.oldVersions);
      await attemptAsync(diagnostics, () => migration.run(collectInto(diagnostics)));
      if (options.signal?.aborted && migration.result.outcome === "incomplete") return finish("aborted");
    }
    return finish("failed");
  } catch (error) {
    if (!(error instanceof ClusterError)) throw error;
    diagnostics.push({ ...clusterDiagnostic(error), ...(error.code === "forbidden" && { fix: RIGHTS }) });
    return finish("aborted");
  }
}
