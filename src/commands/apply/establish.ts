import { setTimeout as sleep } from "node:timers/promises";
import { CATALOGUE } from "../../core/catalogue/index.js";
import { DiagnosticError } from "../../core/diagnostic.js";
import { sameJson } from "../../core/json.js";
import { type Cluster, findCondition } from "../../runtime/index.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { CA_BUNDLE } from "./ca-bundle.js";
import { APPLY_LIMITS } from "./limits.js";
import { readCrd } from "./live-crd.js";

/** Waits until a CRD is served under all of its names. `deadline` is a time as `Date.now` gives it. */
export async function waitUntilEstablished(
  cluster: Cluster,
  { crd, locate }: LoadedCrd,
  deadline: number,
): Promise<void> {
  const { name } = crd.metadata;
  for (let polls = 1; ; polls++) {
    const { spec, status } = await readCrd(cluster, name);
    const conditions = status?.conditions ?? [];
    // An established CRD stays so even if a new name of its own is taken, so the names are checked too.
    const hasItsNames = sameJson(status?.acceptedNames, spec.names);
    const established = findCondition(conditions, "Established");
    if (hasItsNames && established?.status === "True") return;

    const isLate = Date.now() >= deadline;
    const names = findCondition(conditions, "NamesAccepted");
    if (names?.status === "False" && (isLate || polls >= APPLY_LIMITS.nameConflictPolls)) {
      throw new DiagnosticError("not-established", {
        message: `The server does not accept the names of ${name}: ${names.message}.`,
        at: locate(["spec", "names"]),
        fix: "Choose names that no other CRD of the group has.",
      });
    }
    // An injector has until the deadline to replace the bundle.
    if (isLate && established?.reason === "InvalidCABundle") {
      throw new DiagnosticError("not-established", {
        message: `The server does not serve ${name}, because its caBundle holds no certificate.`,
        at: locate(CA_BUNDLE),
        path: CA_BUNDLE,
        fix: CATALOGUE["bad-ca-bundle"].fix,
      });
    }
    if (isLate) throw new DiagnosticError("cluster-timeout", { message: `${name} was not established in time.` });
    await sleep(APPLY_LIMITS.pollMilliseconds);
  }
}
