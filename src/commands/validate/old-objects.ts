// Pairs each resource with the stored object that it updates.
import { type Identity, identityOf, showIdentity } from "../../apiserver/admission/identity.js";
import { convertsByWebhook } from "../../apiserver/admission/storage.js";
import { DiagnosticError } from "../../core/diagnostic.js";
import type { JsonObject } from "../../core/json.js";
import { groupBy } from "../../core/order.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import type { Crd } from "../../schema/crd.js";

const nameKey = ({ group, kind, name }: Identity): string => JSON.stringify([group, kind, name]);
const fullKey = (identity: Identity): string => nameKey(identity) + identity.namespace;

export class OldObjects {
  private readonly byName: ReadonlyMap<string, readonly Manifest[]>;
  private readonly byNamespaceAndName: ReadonlyMap<string, readonly Manifest[]>;

  constructor(manifests: readonly Manifest[]) {
    this.byName = groupBy(manifests, (manifest) => nameKey(identityOf(manifest.value)));
    this.byNamespaceAndName = groupBy(manifests, (manifest) => fullKey(identityOf(manifest.value)));
  }

  /** An object without a namespace gets one from kubectl, so it may be in any. */
  private candidates(identity: Identity, crd: Crd): readonly Manifest[] | undefined {
    const exact = this.byNamespaceAndName.get(fullKey(identity));
    if (exact) return exact;
    if (identity.namespace === "" || crd.spec.scope !== "Namespaced") return this.byName.get(nameKey(identity));
    return this.byNamespaceAndName.get(fullKey({ ...identity, namespace: "" }));
  }

  find(identity: Identity, crd: Crd): JsonObject | undefined {
    const [old, second] = identity.name === "" ? [] : (this.candidates(identity, crd) ?? []);
    if (!old) return undefined;
    if (second) {
      throw new DiagnosticError("unusable-old", {
        message: `Two old objects could be ${showIdentity(identity)}.`,
        at: second.locate([]),
        related: [{ ...old.locate([]), message: "The other one is here." }],
        fix: "Remove one of them, or give the new object its namespace.",
      });
    }
    const { version } = identityOf(old.value);
    if (version !== identity.version && convertsByWebhook(crd)) {
      throw new DiagnosticError("unusable-old", {
        message: `The old ${showIdentity(identity)} is of ${version}, which only the webhook can convert to ${identity.version}.`,
        at: old.locate(["apiVersion"]),
        fix: `Fetch it with kubectl get ${crd.spec.names.plural}.${identity.version}.${identity.group}.`,
      });
    }
    return old.value;
  }
}
