// Admits one object of a file, and adds what depends on the file or on the command's options.
import { type Admission, admit } from "../../apiserver/admission/admit.js";
import type { Endpoints } from "../../apiserver/admission/endpoints.js";
import { identityOf, showIdentity } from "../../apiserver/admission/identity.js";
import { lostFieldWarnings } from "../../apiserver/admission/lost-fields.js";
import type { Engine } from "../../apiserver/engine.js";
import type { ValueFinding } from "../../apiserver/value-finding.js";
import type { Finding } from "../../core/finding.js";
import type { DocumentPath } from "../../core/path.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import type { OldObjects } from "./old-objects.js";

/** What stands in for a cluster. */
export interface Cluster {
  readonly endpoints: Endpoints;
  /** Absent when every object is a new one. */
  readonly oldObjects?: OldObjects;
  readonly isStatusUpdate: boolean;
}

/** A kustomization often lies among samples, and needs no apiVersion. */
const KUSTOMIZATION_FILE = /(?:^|\/)kustomization\.ya?ml$/;

const KUSTOMIZATION_SKIPPED: Finding = {
  code: "document-skipped",
  at: [],
  message: "A kustomization is skipped.",
  fix: "Pipe in the output of kustomize build, or pass --allow document-skipped.",
};

/** The server takes 1 and 1.0 in JSON as two items of a set, but kubectl makes them equal before it sends them. */
function allowForSpelling(finding: ValueFinding, { locate, spelling }: Manifest): Finding {
  const { at, original, message } = finding;
  if (!original || !locate(at).file.endsWith(".json")) return finding;
  const isFloat = (path: DocumentPath): boolean => /^-?\d+[.eE]/.test(spelling?.(path) ?? "");
  if (isFloat(at) === isFloat(original)) return finding;
  return {
    ...finding,
    code: "verdict-unknown",
    message: message.replace(/\.$/, " once kubectl has read it."),
    fix: "Remove one of the two.",
  };
}

/** The result has no `stored` if no CRD serves the object. */
export function validateManifest(
  manifest: Manifest,
  { endpoints, oldObjects, isStatusUpdate }: Cluster,
  engine: Engine,
): { readonly findings: readonly Finding[]; readonly stored?: Admission["stored"] } {
  const { value: object, locate } = manifest;
  const identity = identityOf(object);
  if (identity.apiVersion === "" && KUSTOMIZATION_FILE.test(locate([]).file))
    return { findings: [KUSTOMIZATION_SKIPPED] };
  const { endpoint, finding } = endpoints.route(object, isStatusUpdate);
  if (!endpoint) return { findings: [finding] };

  const old = oldObjects?.find(identity, endpoint.crd);
  const request = { ...endpoint, object, old, isStatusUpdate };
  const admission = admit(request, engine);
  const findings = admission.findings.map((each) => allowForSpelling(each, manifest));
  findings.push(...lostFieldWarnings(request));
  if (oldObjects && !old) {
    const message = `There is no old ${showIdentity(identity)}, so it is judged as new.`;
    findings.push({ code: "old-not-found", at: [], message });
  }
  return { findings, stored: admission.stored };
}
