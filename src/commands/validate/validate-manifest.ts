// Admits one object of a file, and adds what depends on the file or on the command's options.
import type { AcceptedChange } from "../../analysis/diff/acceptance.js";
import { type Admission, admit, type Request } from "../../apiserver/admission/admit.js";
import type { Endpoints } from "../../apiserver/admission/endpoints.js";
import { identityOf } from "../../apiserver/admission/identity.js";
import { lostFieldWarnings } from "../../apiserver/admission/lost-fields.js";
import type { Engine } from "../../apiserver/engine.js";
import type { ValueFinding } from "../../apiserver/value-finding.js";
import type { Finding } from "../../core/finding.js";
import type { DocumentPath } from "../../core/path.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import { ResourceAcceptance } from "./acceptance.js";
import type { OldObjects } from "./old-objects.js";

/** The substitute for a real cluster. */
export interface Cluster {
  readonly endpoints: Endpoints;
  /** Absent when every object is a new one. */
  readonly oldObjects?: OldObjects;
  readonly isStatusUpdate: boolean;
  readonly accept?: readonly AcceptedChange[];
  /** The groups in which no kind has a password. */
  readonly openGroups: readonly string[];
}

const NOT_A_RESOURCE = "Add its apiVersion and kind. If the file is not for a cluster, skip it with --exclude.";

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

export interface ManifestResult {
  readonly findings: readonly Finding[];
  /** Absent if no CRD serves the object. */
  readonly stored?: Admission["stored"];
}

/** Throws if it is not clear which stored object the manifest updates. */
export function validateManifest(
  manifest: Manifest,
  { endpoints, oldObjects, isStatusUpdate, accept }: Cluster,
  engine: Engine,
): ManifestResult {
  const { value: object } = manifest;
  const acceptance = new ResourceAcceptance(identityOf(object), accept);
  const { endpoint, finding } = endpoints.route(object, isStatusUpdate);
  if (finding && object.kind === undefined)
    return { findings: [{ ...finding, fix: NOT_A_RESOURCE }].filter((each) => !acceptance.accepts(each)) };
  if (!endpoint) return { findings: acceptance.remaining(finding ? [finding] : []) };

  const { old, finding: ofPairing } = oldObjects?.pair(manifest, endpoint) ?? {};
  const request: Request = {
    ...endpoint,
    object,
    old,
    isStatusUpdate,
    isMeant: (code, path) => acceptance.accepts({ code, path }),
  };
  const { findings, stored } = admit(request, engine);
  const asWritten = findings.map((each) => allowForSpelling(each, manifest));
  return {
    findings: acceptance.remaining([...asWritten, ...lostFieldWarnings(request), ...(ofPairing ? [ofPairing] : [])]),
    stored,
  };
}
