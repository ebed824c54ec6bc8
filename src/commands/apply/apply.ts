import { resolve } from "node:path";
import { attemptAsync, collectInto, type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { canonicalText } from "../../core/json.js";
import { applySeverityPolicy, hasErrors, type Outcome, unknownCodes, verdict } from "../../core/verdict.js";
import { openHost } from "../../host/open-host.js";
import { type Cluster, ClusterError, connect } from "../../runtime/index.js";
import { RUNTIME_LIMITS } from "../../runtime/limits.js";
import { DEFAULT_OUT } from "../generate/options.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { clusterDiagnostic } from "./cluster-diagnostics.js";
import { waitUntilEstablished } from "./establish.js";
import type { ApplyOptions, ApplyResult } from "./options.js";
import { applyCrd, type ConnectedOptions, planCrd, type PlannedCrd, resultOf } from "./plan.js";
import { readInputs } from "./read-inputs.js";

const DEFAULT_FIELD_MANAGER = "crdgen";

function usageErrors({ exitCode, dryRun, fieldManager, timeoutSeconds = 1 }: ApplyOptions): Diagnostic[] {
  const messages = [
    exitCode && !dryRun && "--exit-code is for a check that writes nothing, so it needs --dry-run.",
    fieldManager === "" && "The field manager needs a name.",
    !(timeoutSeconds > 0) && "The time-out must be more than 0 seconds.",
  ];
  const fix = "Run crdgen apply --help.";
  return messages.flatMap((message) => (message ? [diagnostic("usage", { message, fix })] : []));
}

function driftErrors({ source, result: { name, outcome, paths } }: PlannedCrd): Diagnostic[] {
  if (outcome !== "created" && outcome !== "changed") return [];
  const message = outcome === "created" ? `${name} is not in the cluster.` : `${name} differs in the cluster.`;
  return [diagnostic("cluster-drift", { message, at: source.locate([]), detail: paths.join("\n") })];
}

/** Keeps the state of one run, so that the result says what was written even if the cluster fails halfway. */
class ApplyRun {
  private readonly diagnostics: Diagnostic[] = [];
  private cluster?: Cluster;
  private planned: readonly PlannedCrd[] = [];

  constructor(private readonly options: ApplyOptions) {}

  async finish(): Promise<ApplyResult> {
    let onErrors: Exclude<Outcome, "passed"> = "aborted";
    try {
      onErrors = await this.run();
    } catch (error) {
      if (error instanceof ClusterError) this.diagnostics.push(clusterDiagnostic(error));
      else if (error instanceof DiagnosticError) this.diagnostics.push(error.diagnostic);
      else throw error;
    }
    return {
      ...verdict(this.diagnostics, onErrors),
      ...(this.cluster && { context: this.cluster.context, server: this.cluster.server }),
      crds: this.planned.map(({ result }) => result),
    };
  }

  /** Gives the outcome to report if there are errors. */
  private async run(): Promise<Exclude<Outcome, "passed">> {
    const { options, diagnostics } = this;
    diagnostics.push(...usageErrors(options), ...unknownCodes(options));
    if (hasErrors(diagnostics)) return "aborted";
    const host = openHost(options);
    const sources = await readInputs(host, options.files ?? [options.out ?? DEFAULT_OUT], diagnostics);
    if (hasErrors(diagnostics)) return "aborted";
    const connected = await this.connect(host.cwd);
    if (hasErrors(diagnostics)) return "aborted";

    this.planned = await this.planAll(connected, sources);
    if (options.exitCode) diagnostics.push(...this.planned.flatMap(driftErrors));
    if (!options.dryRun && !hasErrors(diagnostics)) await this.writeAll(connected);
    if (!options.dryRun && !hasErrors(diagnostics)) await this.waitForAll(connected);
    return diagnostics.some(({ code }) => code === "cluster-timeout") ? "aborted" : "failed";
  }

  private async connect(cwd: string): Promise<ConnectedOptions> {
    const { options } = this;
    const { context, fieldManager = DEFAULT_FIELD_MANAGER, timeoutSeconds = RUNTIME_LIMITS.timeoutSeconds } = options;
    const kubeconfig = options.kubeconfig && resolve(cwd, options.kubeconfig);
    const cluster = await connect({ kubeconfig, context, timeoutSeconds });
    this.cluster = cluster;
    if (!cluster.verifiesTls) {
      const message = `The kubeconfig says not to verify that ${cluster.server} is who it claims to be.`;
      this.diagnostics.push(...applySeverityPolicy([diagnostic("insecure-connection", { message })], options));
    }
    return { ...options, cluster, fieldManager, timeoutSeconds };
  }

  private async planAll(connected: ConnectedOptions, sources: readonly LoadedCrd[]): Promise<PlannedCrd[]> {
    const planned: PlannedCrd[] = [];
    for (const source of sources) planned.push(await planCrd(connected, source, this.diagnostics));
    return planned;
  }

  /** The largest goes first: a dry run does not notice a CRD that etcd finds too large. */
  private async writeAll(connected: ConnectedOptions): Promise<void> {
    const pending = this.planned.filter(({ result }) => result.outcome !== "unchanged");
    const sized = pending.map((crd) => ({ crd, size: canonicalText(crd.desired).length }));
    for (const { crd } of sized.sort((a, b) => b.size - a.size)) {
      const applied = await applyCrd(connected, crd, collectInto(this.diagnostics));
      crd.result = resultOf(crd.source, applied, applied !== undefined && applied.outcome !== "unchanged");
      if (!applied) return;
    }
  }

  private async waitForAll({ cluster, timeoutSeconds }: ConnectedOptions): Promise<void> {
    const deadline = Date.now() + timeoutSeconds * 1000;
    for (const { source } of this.planned)
      await attemptAsync(this.diagnostics, () => waitUntilEstablished(cluster, source, deadline));
  }
}

export function apply(options: ApplyOptions): Promise<ApplyResult> {
  return new ApplyRun(options).finish();
}
