// From one object in a file to its diagnostics.
import { type Admission, admit } from "../../apiserver/admission/admit.js";
import { describeProblem, type Problem, type ProblemKind, subjectOf } from "../../apiserver/admission/problem.js";
import type { DiagnosticCode } from "../../core/catalogue/index.js";
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { withoutUndefined } from "../../core/json.js";
import { type DocumentPath, showPath } from "../../core/path.js";
import type { Manifest } from "../../host/manifests/parse-manifests.js";
import { identityOf, showIdentity } from "./identity.js";
import type { OldObjects } from "./old-objects.js";
import type { ServedKinds } from "./served-kinds.js";

export interface Cluster {
  readonly kinds: ServedKinds;
  /** Absent when every object is a new one. */
  readonly stored?: OldObjects;
  readonly isStatusUpdate: boolean;
}

const CODES: Readonly<Record<ProblemKind, DiagnosticCode>> = {
  "unknown-field": "undeclared-field",
  schema: "schema-violation",
  duplicate: "repeated-item",
  metadata: "metadata-violation",
  rule: "rule-violation",
};

function codeOf({ kind, ratcheted, uncertain }: Problem): DiagnosticCode {
  if (uncertain) return "verdict-unknown";
  return ratcheted ? "violation-ratcheted" : CODES[kind];
}

/** To the server, 1 and 1.0 in JSON are two items of a set. Only a client that sends the text as it is shows that. */
function withSpellingDoubt(problem: Problem, { locate, spelling }: Manifest): Problem {
  const { at, original } = problem;
  if (!original || !locate(at).file.endsWith(".json")) return problem;
  const isFloat = (path: DocumentPath): boolean => /^-?\d+[.eE]/.test(spelling?.(path) ?? "");
  if (isFloat(at) === isFloat(original)) return problem;
  return {
    ...problem,
    says: `${problem.says} once kubectl has read it`,
    fix: "Remove one of the two.",
    uncertain: true,
  };
}

/** Gives nothing for an object that no CRD serves. */
export async function judgeResource(
  manifest: Manifest,
  cluster: Cluster,
  report: DiagnosticReporter,
): Promise<Admission | undefined> {
  const { kinds, stored, isStatusUpdate } = cluster;
  const endpoint = kinds.endpointOf(manifest, isStatusUpdate, report);
  if (!endpoint) return undefined;
  const { value: object, locate } = manifest;
  const identity = identityOf(manifest);
  const { deprecated, deprecationWarning = `${identity.apiVersion} ${identity.kind} is deprecated.` } =
    endpoint.version;
  if (deprecated) report("version-deprecated", { message: deprecationWarning, at: locate(["apiVersion"]) });

  const found = stored?.find(identity, endpoint.crd);
  if (stored && !found)
    report("old-not-found", {
      message: `There is no old ${showIdentity(identity)}, so it is judged as new.`,
      at: locate([]),
    });
  // A status can only be written to an object that is there, so without an old one this is its first status.
  const old = found ?? (isStatusUpdate ? withoutUndefined({ ...object, status: undefined }) : undefined);

  const admission = await admit({ ...endpoint, object, old, isStatusUpdate });
  for (const problem of admission.problems.map((each) => withSpellingDoubt(each, manifest))) {
    report(codeOf(problem), {
      message: describeProblem(problem, subjectOf(problem, showIdentity(identity))),
      at: locate(problem.at),
      path: showPath(problem.at),
      fix: problem.fix,
    });
  }
  return admission;
}
