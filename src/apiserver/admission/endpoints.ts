// Upstream: apiextensions-apiserver/pkg/apiserver/customresource_handler.go crdHandler.ServeHTTP
//
// Finds the CRD and the version that serve an object, as discovery does for kubectl.
import type { Finding } from "../../core/finding.js";
import type { JsonObject } from "../../core/json.js";
import { suggestChoice } from "../../core/suggest.js";
import type { Crd, CrdVersion } from "../../schema/crd.js";
import { type Identity, identityOf, showIdentity } from "./identity.js";
import { type KindsByGroup, unknownGroupFinding } from "./unknown-group.js";

export interface Endpoint {
  readonly crd: Crd;
  readonly version: CrdVersion;
}

/** An endpoint, or the reason why there is none. An object of Kubernetes' own has neither. */
export type Route =
  | { readonly endpoint: Endpoint; readonly finding?: undefined }
  | { readonly endpoint?: undefined; readonly finding?: Finding };

function unserved(field: string, message: string, fix?: string): Route {
  return { finding: { code: "unserved-kind", at: [field], path: [field], message, fix } };
}

function routeToVersion(crd: Crd, { apiVersion, kind, version: wanted }: Identity, isStatusUpdate: boolean): Route {
  const served = crd.spec.versions.filter((each) => each.served);
  const version = served.find(({ name }) => name === wanted);
  if (!version) {
    const names = served.map(({ name }) => name);
    return unserved("apiVersion", `${kind} is not served in ${apiVersion}.`, suggestChoice(wanted, names));
  }
  if (isStatusUpdate && !version.subresources?.status)
    return unserved("kind", `${kind} has no status subresource in ${apiVersion}.`, "Leave out --subresource.");
  return { endpoint: { crd, version } };
}

export class Endpoints {
  /** By group, then by kind. */
  readonly #groups = new Map<string, Map<string, Crd>>();
  readonly #kindNames: KindsByGroup;

  /** No two of the `crds` may define the same kind. */
  constructor(crds: readonly Crd[]) {
    for (const crd of crds) {
      const { group, names } = crd.spec;
      this.#groups.set(group, (this.#groups.get(group) ?? new Map<string, Crd>()).set(names.kind, crd));
    }
    this.#kindNames = new Map([...this.#groups].map(([group, kinds]) => [group, [...kinds.keys()]]));
  }

  route(object: JsonObject, isStatusUpdate = false): Route {
    const identity = identityOf(object);
    const { apiVersion, group, kind } = identity;
    if (apiVersion === "") return unserved("apiVersion", `${showIdentity(identity)} has no apiVersion.`);
    if (kind === "") return unserved("kind", "This object has no kind.");
    const kinds = this.#groups.get(group);
    if (!kinds) return { finding: unknownGroupFinding(identity, this.#kindNames) };
    const crd = kinds.get(kind);
    if (crd) return routeToVersion(crd, identity, isStatusUpdate);
    return unserved("kind", `No CRD of ${group} has the kind ${kind}.`, suggestChoice(kind, [...kinds.keys()]));
  }
}
