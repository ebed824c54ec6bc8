// Finds the CRD and the version that serve an object, as discovery does for kubectl.
import { DiagnosticError, type DiagnosticReporter } from "../../core/diagnostic.js";
import { sameJson } from "../../core/json.js";
import { groupBy } from "../../core/order.js";
import { nearMiss, suggestChoice } from "../../core/suggest.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import type { Crd, CrdVersion } from "../../schema/crd.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { identityOf, showIdentity } from "./identity.js";

export interface Endpoint {
  readonly crd: Crd;
  readonly version: CrdVersion;
}

/** It often lies among samples, and needs no apiVersion. */
const KUSTOMIZATION = /(?:^|\/)kustomization\.ya?ml$/;

export class ServedKinds {
  /** By group, then by kind. */
  private readonly groups = new Map<string, Map<string, Crd>>();

  constructor(crds: readonly LoadedCrd[]) {
    for (const [first, ...others] of groupBy(crds, ({ crd }) => `${crd.spec.group}/${crd.spec.names.kind}`).values()) {
      const { group, names } = first.crd.spec;
      const rival = others.find(({ crd }) => !sameJson(crd.spec, first.crd.spec));
      if (rival) {
        throw new DiagnosticError("ambiguous-kind", {
          message: `Two CRDs that differ define ${names.kind} in ${group}.`,
          at: rival.locate([]),
          related: [{ ...first.locate([]), message: "The other one is here." }],
        });
      }
      this.groups.set(group, (this.groups.get(group) ?? new Map<string, Crd>()).set(names.kind, first.crd));
    }
  }

  /** Where there is none, it reports why. */
  endpointOf(manifest: Manifest, isStatusUpdate: boolean, report: DiagnosticReporter): Endpoint | undefined {
    const identity = identityOf(manifest);
    const { apiVersion, group, kind } = identity;
    const unserved = (field: string, message: string, fix?: string): undefined =>
      void report("unserved-kind", { message, fix, at: manifest.locate([field]), path: field });

    if (apiVersion === "" && KUSTOMIZATION.test(manifest.locate([]).file))
      return void report("document-skipped", {
        message: "A kustomization is skipped.",
        at: manifest.locate([]),
        fix: "Pipe in the output of kustomize build, or pass --allow document-skipped.",
      });
    if (apiVersion === "") return unserved("apiVersion", `${showIdentity(identity)} has no apiVersion.`);
    if (kind === "") return unserved("kind", "This object has no kind.");
    const kinds = this.groups.get(group);
    if (!kinds) {
      const meant = nearMiss(group || apiVersion, this.groups.keys());
      return void report("document-skipped", {
        message: `${showIdentity(identity)} is skipped: no CRD has the group of ${apiVersion}.`,
        at: manifest.locate(["apiVersion"]),
        fix: meant === undefined ? undefined : `Did you mean ${meant}/VERSION?`,
      });
    }
    const crd = kinds.get(kind);
    if (!crd)
      return unserved("kind", `No CRD of ${group} has the kind ${kind}.`, suggestChoice(kind, [...kinds.keys()]));
    const served = crd.spec.versions.filter((each) => each.served);
    const version = served.find(({ name }) => name === identity.version);
    if (!version) {
      const fix = suggestChoice(
        identity.version,
        served.map(({ name }) => name),
      );
      return unserved("apiVersion", `${kind} is not served in ${apiVersion}.`, fix);
    }
    if (isStatusUpdate && !version.subresources?.status)
      return unserved("kind", `${kind} has no status subresource in ${apiVersion}.`, "Leave out --subresource.");
    return { crd, version };
  }
}
