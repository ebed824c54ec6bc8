// Pairs each resource with the stored object that it updates.
import type { Endpoint } from "../../apiserver/admission/endpoints.js";
import { type Identity, identityOf, showIdentity } from "../../apiserver/admission/identity.js";
import { convertsByWebhook } from "../../apiserver/admission/storage.js";
import { schemaSearch } from "../../apiserver/schema-search.js";
import { DiagnosticError } from "../../core/diagnostic.js";
import type { Finding } from "../../core/finding.js";
import { type JsonObject, sameJson } from "../../core/json.js";
import { type Location, showLocation } from "../../core/location.js";
import { groupBy } from "../../core/order.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import type { Crd, CrdVersion } from "../../schema/crd.js";
import { VALIDATIONS } from "../../schema/keywords.js";

/** What is different when the old objects are the manifests of a git revision. */
export interface History {
  readonly label: (place: Location) => Location;
  /** The files of the revision that cannot be read. */
  readonly unreadable: readonly string[];
  /** Whether the old object is still where it was, so that the one in `file` is a copy and no update of it. */
  readonly staysElsewhere: (old: Manifest, file: string) => boolean;
}

export interface Pairing {
  readonly old?: JsonObject;
  readonly finding?: Finding;
}

const nameKey = ({ group, kind, name }: Identity): string => JSON.stringify([group, kind, name]);
export const identityKey = (identity: Identity): string => nameKey(identity) + identity.namespace;
export const fileOf = (manifest: Manifest): string => manifest.locate([]).file;

/** How many trailing segments two paths share. */
function sharedEnd(a: string, b: string): number {
  const [first, second] = [a.split("/").reverse(), b.split("/").reverse()];
  const index = first.findIndex((name, at) => name !== second[at]);
  return index < 0 ? first.length + Number(a === b) : index;
}

/** A repository may have an object of the same name in each environment, and only the file paths tell them apart. */
function nearestTo(file: string, candidates: readonly Manifest[]): readonly Manifest[] {
  if (candidates.length < 2) return candidates;
  const byFile = [...groupBy(candidates, fileOf)];
  const most = byFile.reduce((best, [other]) => Math.max(best, sharedEnd(file, other)), 0);
  return byFile.flatMap(([other, manifests]) => (sharedEnd(file, other) === most ? manifests : []));
}

const validatedAsNew = (reason: string, fix?: string): Pairing => ({
  finding: { code: "old-not-found", at: [], message: `${reason}, so it is validated as new.`, fix },
});

const hasTransitionRules = schemaSearch(
  (schema) => schema[VALIDATIONS]?.some(({ rule }) => /\boldSelf\b/.test(rule)) ?? false,
);

/** For an update whose old object cannot be used. Only rules with `oldSelf` refuse more in an update than in a create. */
function unpaired({ schema }: CrdVersion, reason: string, fix: string): Pairing {
  if (!hasTransitionRules(schema.openAPIV3Schema)) return validatedAsNew(reason, fix);
  const message = `${reason}, so the rules that use oldSelf were not run.`;
  return { finding: { code: "verdict-unknown", severity: "error", at: [], message, fix } };
}

/** To add a resource is an ordinary change, unless it may have been in a file that cannot be read. */
function notInRevision(served: CrdVersion, shown: string, { unreadable: [file] }: History): Pairing {
  if (file === undefined || !hasTransitionRules(served.schema.openAPIV3Schema)) return {};
  const fix = "Name an earlier revision, or skip that file with --exclude if it never held a resource.";
  return unpaired(served, `The old ${shown} may be in ${file}, which cannot be read in that revision`, fix);
}

export class OldObjects {
  private readonly byName: ReadonlyMap<string, readonly Manifest[]>;
  private readonly byNamespaceAndName: ReadonlyMap<string, readonly Manifest[]>;

  constructor(
    manifests: readonly Manifest[],
    private readonly history?: History,
  ) {
    this.byName = groupBy(manifests, (manifest) => nameKey(identityOf(manifest.value)));
    this.byNamespaceAndName = groupBy(manifests, (manifest) => identityKey(identityOf(manifest.value)));
  }

  /** An object without a namespace gets one from kubectl, so it may be in any. */
  private namesakes(identity: Identity, crd: Crd): readonly Manifest[] | undefined {
    if (identity.name === "") return undefined;
    const exact = this.byNamespaceAndName.get(identityKey(identity));
    if (exact) return exact;
    if (identity.namespace === "" || crd.spec.scope !== "Namespaced") return this.byName.get(nameKey(identity));
    return this.byNamespaceAndName.get(identityKey({ ...identity, namespace: "" }));
  }

  private candidates(manifest: Manifest, crd: Crd): readonly Manifest[] {
    const file = fileOf(manifest);
    const namesakes = this.namesakes(identityOf(manifest.value), crd) ?? [];
    const nearest = nearestTo(
      file,
      namesakes.filter((old) => !this.history?.staysElsewhere(old, file)),
    );
    if (!this.history || nearest.length < 2) return nearest;
    const unchanged = nearest.find(({ value }) => sameJson(value, manifest.value));
    return unchanged ? [unchanged] : nearest;
  }

  /** A past revision cannot be corrected, so what is an error in a dump can be allowed there. */
  pair(manifest: Manifest, { crd, version: served }: Endpoint): Pairing {
    const { history } = this;
    const identity = identityOf(manifest.value);
    const shown = showIdentity(identity);
    const [old, second] = this.candidates(manifest, crd);
    if (!old) return history ? notInRevision(served, shown, history) : validatedAsNew(`There is no old ${shown}`);
    if (second) {
      const message = `Two old objects could be ${shown}`;
      if (history) {
        const places = [old, second].map(({ locate }) => showLocation(history.label(locate([]))));
        return unpaired(served, message, `They are at ${places.join(" and ")}. Give each a name of its own.`);
      }
      throw new DiagnosticError("unusable-old", {
        message: `${message}.`,
        at: second.locate([]),
        related: [{ ...old.locate([]), message: "The other one is here." }],
        fix: "Remove one of them, or give the new object its namespace.",
      });
    }
    const { version } = identityOf(old.value);
    if (version === identity.version || !convertsByWebhook(crd)) return { old: old.value };
    const message = `The old ${shown} is of ${version}, which only the webhook can convert to ${identity.version}`;
    const fix = `Fetch it with kubectl get ${crd.spec.names.plural}.${identity.version}.${identity.group}.`;
    if (history) return unpaired(served, message, fix);
    throw new DiagnosticError("unusable-old", { message: `${message}.`, at: old.locate(["apiVersion"]), fix });
  }
}
