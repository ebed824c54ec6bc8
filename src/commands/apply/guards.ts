// Brings the guard of each CRD in the cluster into line with the files.
import { entryFor, isAccepted, orAccept } from "../../analysis/diff/acceptance.js";
import { convertsByWebhook } from "../../apiserver/admission/storage.js";
import { CATALOGUE } from "../../core/catalogue/index.js";
import { DiagnosticError, type DiagnosticReporter } from "../../core/diagnostic.js";
import { ClusterError } from "../../runtime/index.js";
import type { Crd } from "../../schema/crd.js";
import type { ConnectedOptions } from "./connected-options.js";
import { applyGuardObject, removeGuardObject } from "./guard-changes.js";
import { GUARD_RESOURCES, guardedBy, type GuardObject, listGuardObjects, showGuardObject } from "./guard-objects.js";
import type { AppliedGuardObject } from "./options.js";
import type { Input } from "./read-inputs.js";

/** The CRD as the cluster has it, and as its dry run left it. */
export interface CrdStates {
  readonly live?: Crd;
  readonly next: Crd;
  readonly isChanged: boolean;
}

/** One change to a guard, which has had its dry run. */
export interface GuardStep {
  /** The dry run's result, until the write's replaces it. */
  result: AppliedGuardObject;
  readonly write: (report: DiagnosticReporter) => Promise<AppliedGuardObject>;
}

const RIGHTS = `Use a role that may get, list, create, patch and delete ${GUARD_RESOURCES}. A dry run needs the same.`;
const WITHOUT_GUARD = "To do without the guard, set guard: false in crdgen.yaml and run crdgen generate.";

function needsGuard(crd: Crd | undefined): boolean {
  return crd !== undefined && convertsByWebhook(crd) && crd.spec.versions.length > 1;
}

/** Adds to an error that it is the guard that the cluster refuses, since the user may not know that there is one. */
async function explaining<Result>({ crd }: Input, requests: () => Promise<Result>): Promise<Result> {
  try {
    return await requests();
  } catch (error) {
    if (!(error instanceof ClusterError) || (error.code !== "forbidden" && error.code !== "not-found")) throw error;
    const message = `The guard of ${crd.metadata.name} cannot be applied: ${error.message}`;
    throw error.code === "forbidden"
      ? new DiagnosticError("cluster-forbidden", { message, fix: `${RIGHTS} ${WITHOUT_GUARD}` })
      : new DiagnosticError("bad-guard", { message, fix: `Use Kubernetes 1.30 or later. ${WITHOUT_GUARD}` });
  }
}

export class GuardPlanner {
  private listed?: Promise<GuardObject[]>;

  constructor(private readonly options: ConnectedOptions) {}

  /** The objects to write come first, and those to remove last. */
  plan(input: Input, states: CrdStates, report: DiagnosticReporter): Promise<GuardStep[]> {
    const { options } = this;
    return explaining(input, async () => {
      const steps: GuardStep[] = [];
      for (const loaded of input.guard) {
        steps.push({
          result: await applyGuardObject(options, loaded, true, report),
          write: (reportWrite) => explaining(input, () => applyGuardObject(options, loaded, false, reportWrite)),
        });
      }
      for (const object of (await this.unwanted(input, states, report)).toReversed()) {
        steps.push({
          result: await removeGuardObject(options.cluster, object, true),
          write: () => explaining(input, () => removeGuardObject(options.cluster, object, false)),
        });
      }
      return steps;
    });
  }

  private async unwanted(input: Input, states: CrdStates, report: DiagnosticReporter): Promise<GuardObject[]> {
    const wanted = input.guard.map(({ object }) => showGuardObject(object));
    const others = (await this.liveGuard(input, states, report)).filter(
      (each) => !wanted.includes(showGuardObject(each)),
    );
    if (others.length === 0 || this.givesWholeGuard(input, states)) return others;
    const [code, subject] = ["guard-not-given", { kind: input.crd.spec.names.kind }] as const;
    if (states.isChanged && !isAccepted({ code, ...subject }, this.options.accept)) {
      report(code, {
        message: `${input.crd.metadata.name} would change without its guard, which the cluster has and the input lacks.`,
        at: input.locate([]),
        fix: orAccept(CATALOGUE[code].fix, `add ${entryFor(code, subject)} to accept in crdgen.yaml`),
      });
    }
    return [];
  }

  /** A CRD file that is named alone says nothing about its guard, so the guard must not be removed. */
  private givesWholeGuard({ guard, isFromFolder }: Input, { next }: CrdStates): boolean {
    return guard.length > 0 || isFromFolder || this.options.guard === false || !needsGuard(next);
  }

  /** A user who applies only CRDs without a webhook needs no permission on policies. */
  private async liveGuard(input: Input, { live, next }: CrdStates, report: DiagnosticReporter): Promise<GuardObject[]> {
    const { name } = input.crd.metadata;
    if (input.guard.length === 0 && !needsGuard(live) && !needsGuard(next)) return [];
    try {
      const all = await (this.listed ??= listGuardObjects(this.options.cluster));
      return all.filter((object) => guardedBy(object) === name);
    } catch (error) {
      if (input.guard.length > 0 || !(error instanceof ClusterError)) throw error;
      if (error.code === "not-found") return [];
      if (error.code !== "forbidden") throw error;
      const message = `This user may not list admission policies, so any guard that ${name} has in the cluster stays.`;
      report("guard-unchecked", { message, at: input.locate([]) });
      return [];
    }
  }
}
