// Turns a ClusterError into diagnostics.
import type { DiagnosticCode } from "../../core/catalogue/index.js";
import { type Diagnostic, diagnostic, type DiagnosticReporter } from "../../core/diagnostic.js";
import { groupBy } from "../../core/order.js";
import type { DocumentPath } from "../../core/path.js";
import { ClusterError, type ClusterErrorCode } from "../../runtime/index.js";
import type { LoadedCrd } from "../inputs/load-crds.js";

const CODES: Readonly<Record<ClusterErrorCode, DiagnosticCode>> = {
  "missing-client": "missing-client",
  "bad-kubeconfig": "bad-kubeconfig",
  unreachable: "cluster-unreachable",
  // Every cluster serves CRDs, so a 404 comes from something that is not an API server.
  "not-found": "cluster-unreachable",
  untrusted: "cluster-untrusted",
  timeout: "cluster-timeout",
  unavailable: "cluster-unavailable",
  stale: "cluster-unavailable",
  unauthorized: "cluster-unauthorized",
  forbidden: "cluster-forbidden",
  conflict: "field-conflict",
  rejected: "crd-refused",
};

/** The diagnostic has no location, since a code frame of the kubeconfig could show a credential. */
export function clusterDiagnostic({ code, message }: ClusterError): Diagnostic {
  return diagnostic(CODES[code], { message });
}

/** The server says `spec.validation` for a schema that all versions share, and `properties[x]` for `properties.x`. */
function documentPathOf(field: string): DocumentPath {
  const path = field.replace(/^spec\.validation\b/, "spec.versions[0].schema");
  return [...path.matchAll(/\[([^\]]*)\]|([^.[\]]+)/g)].map(([, bracketed, plain = ""]) =>
    bracketed !== undefined && /^\d+$/.test(bracketed) ? Number(bracketed) : (bracketed ?? plain),
  );
}

/** Whether the server rejected one CRD. After any other error the run cannot go on. */
export function isCrdRejection(error: unknown): error is ClusterError {
  return error instanceof ClusterError && (error.code === "conflict" || error.code === "rejected");
}

/** Each `path` is passed on as text, in the server's own notation. */
export function reportRejection({ crd, locate }: LoadedCrd, error: ClusterError, report: DiagnosticReporter): void {
  const { name } = crd.metadata;
  for (const [manager, conflicts] of groupBy(error.conflicts, (conflict) => conflict.manager)) {
    const paths = conflicts.map(({ path }) => path).join(", ");
    const message = `The manager "${manager}" has set ${paths} of ${name} to something else.`;
    report("field-conflict", { message, at: locate(documentPathOf(conflicts[0].path)), path: conflicts[0].path });
  }
  if (error.code === "conflict") return;
  for (const { path, message } of error.problems) {
    const fix = message.includes("field is immutable") ? "Keep what the live CRD has, or use a new name." : undefined;
    const at = locate(documentPathOf(path));
    report("crd-refused", { message: `The server refuses ${name}: ${path}: ${message}.`, at, path, fix });
  }
  if (error.problems.length === 0)
    report("crd-refused", { message: `The server refuses ${name}: ${error.message}`, at: locate([]) });
}
