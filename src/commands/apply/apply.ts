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
import { established } from "./establish.js";
import type { ApplyOptions, ApplyResult } from "./options.js";
import { applyCrd, type Job, plan, resultOf, type Step } from "./plan.js";
import { readInputs } from "./read-inputs.js";

const DEFAULT_FIELD_MANAGER = "crdgen";

function misuses({ exitCode, dryRun, fieldManager, timeoutSeconds = 1 }: ApplyOptions): Diagnostic[] {
  const messages = [
    exitCode && !dryRun && "--exit-code is for a check that writes nothing, so it needs --dry-run.",
    fieldManager === "" && "The field manager needs a name.",
    !(timeoutSeconds > 0) && "The time-out must be more than 0 seconds.",
  ];
  const fix = "Run crdgen apply --help.";
  return messages.flatMap((message) => (message ? [diagnostic("usage", { message, fix })] : []));
}

function driftOf({ source, result: { name, outcome, paths } }: Step): Diagnostic[] {
  if (outcome !== "created" && outcome !== "changed") return [];
  const message = outcome === "created" ? `${name} is not in the cluster.` : `${name} differs in the cluster.`;
  return [diagnostic("cluster-drift", { message, at: source.locate([]), detail: paths.join("\n") })];
}

/** One run. What it has found and done so far can be told at any point, since the cluster may fail at any. */
class ApplyRun {
  private readonly diagnostics: Diagnostic[] = [];
  private cluster?: Cluster;
  private steps: readonly Step[] = [];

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
      crds: this.steps.map(({ result }) => result),
    };
  }

  /** Gives what any errors mean. */
  private async run(): Promise<Exclude<Outcome, "passed">> {
    const { options, diagnostics } = this;
    diagnostics.push(...misuses(options), ...unknownCodes(options));
    if (hasErrors(diagnostics)) return "aborted";
    const host = openHost(options);
    const sources = await readInputs(host, options.files ?? [options.out ?? DEFAULT_OUT], diagnostics);
    if (hasErrors(diagnostics)) return "aborted";
    const job = await this.connect(host.cwd);
    if (hasErrors(diagnostics)) return "aborted";

    this.steps = await this.planAll(job, sources);
    if (options.exitCode) diagnostics.push(...this.steps.flatMap(driftOf));
    if (!options.dryRun && !hasErrors(diagnostics)) await this.writeAll(job);
    if (!options.dryRun && !hasErrors(diagnostics)) await this.waitForAll(job);
    return diagnostics.some(({ code }) => code === "cluster-timeout") ? "aborted" : "failed";
  }

  private async connect(cwd: string): Promise<Job> {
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

  private async planAll(job: Job, sources: readonly LoadedCrd[]): Promise<Step[]> {
    const steps: Step[] = [];
    for (const source of sources) steps.push(await plan(job, source, this.diagnostics));
    return steps;
  }

  /** The largest goes first: a dry run does not notice a CRD that etcd finds too large. */
  private async writeAll(job: Job): Promise<void> {
    const pending = this.steps.filter(({ result }) => result.outcome !== "unchanged");
    const sized = pending.map((step) => ({ step, size: canonicalText(step.intent).length }));
    for (const { step } of sized.sort((a, b) => b.size - a.size)) {
      const applied = await applyCrd(job, step, collectInto(this.diagnostics));
      step.result = resultOf(step.source, applied, applied !== undefined && applied.outcome !== "unchanged");
      if (!applied) return;
    }
  }

  private async waitForAll({ cluster, timeoutSeconds }: Job): Promise<void> {
    const deadline = Date.now() + timeoutSeconds * 1000;
    for (const { source } of this.steps)
      await attemptAsync(this.diagnostics, () => established(cluster, source, deadline));
  }
}

export function apply(options: ApplyOptions): Promise<ApplyResult> {
  return new ApplyRun(options).finish();
}
