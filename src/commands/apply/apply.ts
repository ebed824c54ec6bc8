import { attemptAsync, collectInto, type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { canonicalText, isJsonObject, type JsonValue } from "../../core/json.js";
import { parseRelease, unknownRelease } from "../../core/release.js";
import { applySeverityPolicy, hasErrors, type Outcome, unknownCodes, verdict } from "../../core/verdict.js";
import { openHost } from "../../host/open-host.js";
import { type Cluster, ClusterError } from "../../runtime/index.js";
import { RUNTIME_LIMITS } from "../../runtime/limits.js";
import { clusterDiagnostic } from "./cluster-diagnostics.js";
import type { ConnectedOptions } from "./connected-options.js";
import { openConnection, usageErrors } from "./connection.js";
import { waitUntilEstablished } from "./establish.js";
import { GuardPlanner, type GuardStep } from "./guards.js";
import type { AppliedCrd, ApplyOptions, ApplyResult } from "./options.js";
import { planCrd, type PlannedCrd, resultOf, writeCrd } from "./plan.js";
import { type Input, readInputs } from "./read-inputs.js";
import { ServerWarnings } from "./server-warnings.js";

const DEFAULT_FIELD_MANAGER = "crdgen";

/** The server's version, such as `v1.31.4-eks-2d5f260`. Returns undefined if it is withheld, or older than the table. */
async function clusterRelease(cluster: Cluster): Promise<string | undefined> {
  try {
    const body = (await cluster.request({ method: "GET", path: "/version" })).body as JsonValue;
    const version = isJsonObject(body) ? body.gitVersion : undefined;
    return typeof version === "string" && parseRelease(version) ? version : undefined;
  } catch (error) {
    if (error instanceof ClusterError && ["forbidden", "not-found"].includes(error.code)) return undefined;
    throw error;
  }
}

function optionErrors(options: ApplyOptions): Diagnostic[] {
  return usageErrors("apply", options, [
    options.exitCode && !options.dryRun && "--exit-code is for a check that writes nothing, so it needs --dry-run.",
    options.fieldManager === "" && "The field manager needs a name.",
  ]);
}

const isPending = ({ result }: GuardStep): boolean => result.outcome !== "unchanged" && result.outcome !== "refused";
const isRemoval = ({ result }: GuardStep): boolean => result.outcome === "removed";

function withGuard({ result, guard }: PlannedCrd): AppliedCrd {
  return { ...result, guard: guard.map((step) => step.result) };
}

function driftErrors({ source, keptPaths, guard, result: { name, outcome, paths } }: PlannedCrd): Diagnostic[] {
  const drift = (message: string, lines: readonly string[], fix?: string): Diagnostic =>
    diagnostic("cluster-drift", { message, at: source.locate([]), detail: lines.join("\n"), fix });
  const found: Diagnostic[] = [];
  if (outcome === "created") found.push(drift(`${name} is not in the cluster.`, []));
  if (outcome === "changed") found.push(drift(`${name} differs in the cluster.`, paths));
  const changes = guard
    .filter(isPending)
    .map(({ result }) => `${result.kind} ${result.name} would be ${result.outcome}`);
  if (changes.length > 0) found.push(drift(`The guard of ${name} differs in the cluster.`, changes));
  if (keptPaths.length > 0) {
    const message = `${name} has values in the cluster that the file does not have, and that apply would keep.`;
    found.push(drift(message, keptPaths, "Follow the fix of each field-kept warning."));
  }
  return found;
}

/** Keeps the state of one run, so that the result says what was written even if the cluster fails halfway. */
class ApplyRun {
  private readonly diagnostics: Diagnostic[] = [];
  private readonly warnings = new ServerWarnings();
  private cluster?: Cluster;
  private clusterRelease?: Promise<string | undefined>;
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
      ...verdict([...this.diagnostics, ...this.warnings.diagnostics(this.options)], onErrors),
      ...(this.cluster && { context: this.cluster.context, server: this.cluster.server }),
      crds: this.planned.map(withGuard),
    };
  }

  /** Returns the outcome to report if there are errors. */
  private async run(): Promise<Exclude<Outcome, "passed">> {
    const { options, diagnostics } = this;
    diagnostics.push(...optionErrors(options), ...unknownCodes(options), ...this.releaseNotes(options.kubernetes));
    if (hasErrors(diagnostics)) return "aborted";
    const host = openHost(options);
    const sources = await readInputs(host, options, diagnostics);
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
    const { fieldManager = DEFAULT_FIELD_MANAGER, timeoutSeconds = RUNTIME_LIMITS.timeoutSeconds } = options;
    const cluster = await openConnection({ ...options, cwd }, this.diagnostics, this.warnings);
    this.cluster = cluster;
    return {
      ...options,
      cluster,
      warnings: this.warnings,
      fieldManager,
      timeoutSeconds,
      release: () => this.release(cluster),
    };
  }

  private async release(cluster: Cluster): Promise<string | undefined> {
    if (this.options.kubernetes !== undefined) return this.options.kubernetes;
    return (this.clusterRelease ??= clusterRelease(cluster).then((kubernetes) => {
      this.diagnostics.push(...this.releaseNotes(kubernetes));
      return kubernetes;
    }));
  }

  private releaseNotes(kubernetes: string | undefined): Diagnostic[] {
    return applySeverityPolicy(unknownRelease({ kubernetes }), { allow: this.options.allow });
  }

  private async planAll(connected: ConnectedOptions, sources: readonly Input[]): Promise<PlannedCrd[]> {
    const planned: PlannedCrd[] = [];
    const guards = new GuardPlanner(connected);
    for (const source of sources) {
      this.warnings.concern(source.crd.metadata.name, source.locate([]));
      planned.push(await planCrd(connected, source, guards, this.diagnostics));
    }
    return planned;
  }

  /** The largest goes first: a dry run does not notice a CRD that etcd finds too large. */
  private async writeAll(connected: ConnectedOptions): Promise<void> {
    const sized = this.planned.map((crd) => ({ crd, size: canonicalText(crd.desired).length }));
    for (const { crd } of sized.sort((a, b) => b.size - a.size)) if (!(await this.write(connected, crd))) return;
  }

  /** Writes guards before their CRDs, and removes them after. Returns whether everything was written. */
  private async write(connected: ConnectedOptions, crd: PlannedCrd): Promise<boolean> {
    const report = collectInto(this.diagnostics);
    const steps = crd.guard.filter(isPending);
    this.warnings.concern(crd.result.name, crd.source.locate([]));
    for (const step of steps.filter((each) => !isRemoval(each))) {
      step.result = await step.write(report);
      if (step.result.outcome === "refused") return false;
    }
    if (crd.result.outcome !== "unchanged") {
      const applied = await writeCrd(connected, crd, report);
      crd.result = resultOf(crd.source, applied, applied !== undefined && applied.outcome !== "unchanged");
      if (!applied) return false;
    }
    for (const step of steps.filter(isRemoval)) step.result = await step.write(report);
    return true;
  }

  private async waitForAll({ cluster, timeoutSeconds }: ConnectedOptions): Promise<void> {
    const deadline = Date.now() + timeoutSeconds * 1000;
    for (const { source } of this.planned) {
      this.warnings.concern(source.crd.metadata.name, source.locate([]));
      await attemptAsync(this.diagnostics, () => waitUntilEstablished(cluster, source, deadline));
    }
  }
}

export function apply(options: ApplyOptions): Promise<ApplyResult> {
  return new ApplyRun(options).finish();
}
