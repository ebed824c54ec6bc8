// Turns a ClusterError into diagnostics.
import type { DiagnosticCode } from "../../core/catalogue/index.js";
import { CATALOGUE } from "../../core/catalogue/index.js";
import { type Diagnostic, diagnostic, type DiagnosticReporter } from "../../core/diagnostic.js";
import { groupBy } from "../../core/order.js";
import type { DocumentPath, Locate } from "../../core/path.js";
import { ClusterError, type ClusterErrorCode } from "../../runtime/index.js";
import type { LoadedCrd } from "../inputs/load-crds.js";
import { CA_BUNDLE } from "./ca-bundle.js";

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

/**
 * The server says `spec.validation` for a schema that all versions share, `webhookClientConfig` for
 * `webhook.clientConfig`, and `properties[x]` for `properties.x`.
 */
function documentPathOf(field: string): DocumentPath {
  const path = field
    .replace(/^spec\.validation\b/, "spec.versions[0].schema")
    .replace(/^spec\.conversion\.webhookClientConfig\b/, "spec.conversion.webhook.clientConfig");
  return [...path.matchAll(/\[([^\]]*)\]|([^.[\]]+)/g)].map(([, bracketed, plain = ""]) =>
    bracketed !== undefined && /^\d+$/.test(bracketed) ? Number(bracketed) : (bracketed ?? plain),
  );
}

/** What is sent to the server: a CRD, or an object of its guard. */
interface Sent {
  readonly name: string;
  readonly locate: Locate;
  /** The diagnostic code to use if the server rejects it. */
  readonly code: "crd-refused" | "bad-guard";
}

export function sentCrd({ crd, locate }: LoadedCrd): Sent {
  return { name: crd.metadata.name, locate, code: "crd-refused" };
}

/** Each `path` is passed on as text, in the server's own notation. */
function reportRejection({ name, locate, code }: Sent, error: ClusterError, report: DiagnosticReporter): void {
  for (const [manager, conflicts] of groupBy(error.conflicts, (conflict) => conflict.manager)) {
    const paths = conflicts.map(({ path }) => path).join(", ");
    const message = `The manager "${manager}" has set ${paths} of ${name} to something else.`;
    report("field-conflict", { message, at: locate(documentPathOf(conflicts[0].path)), path: conflicts[0].path });
  }
  if (error.code === "conflict") return;
  for (const { path, message } of error.problems) {
    const fix = message.includes("field is immutable") ? "Keep what the live CRD has, or use a new name." : undefined;
    const at = locate(documentPathOf(path));
    report(code, { message: `The server refuses ${name}: ${path}: ${message}.`, at, path, fix });
  }
  if (error.problems.length > 0) return;
  // The server does not name the field, but a CRD has no other that holds bytes.
  if (error.message.includes("illegal base64 data")) {
    const message = `The server refuses ${name}: its caBundle is not base64.`;
    report(code, { message, at: locate(CA_BUNDLE), path: CA_BUNDLE, fix: CATALOGUE["bad-ca-bundle"].fix });
  } else report(code, { message: `The server refuses ${name}: ${error.message}`, at: locate([]) });
}

/** Reports it if the server rejects this one object. After any other error the run cannot go on. */
export async function unlessRejected<Result>(
  sent: Sent,
  report: DiagnosticReporter,
  requests: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await requests();
  } catch (error) {
    if (!(error instanceof ClusterError) || (error.code !== "conflict" && error.code !== "rejected")) throw error;
    reportRejection(sent, error, report);
    return undefined;
  }
}
