// Turns a response other than a 2xx into a ClusterError.
import { STATUS_CODES } from "node:http";
import { isJsonObject } from "../../core/json.js";
import { RUNTIME_LIMITS } from "../limits.js";
import { ClusterError, type FieldConflict, type MissingObject } from "./cluster-error.js";

interface Cause {
  readonly reason?: string;
  readonly message?: string;
  readonly field?: string;
}

interface Status {
  readonly message?: string;
  readonly metadata?: { readonly continue?: string };
  readonly details?: MissingObject & { readonly causes?: readonly Cause[] };
}

/** The server answers these with 500, though the fault is the object's and no retry helps. */
const FAULT_OF_OBJECT =
  /^failed to create typed patch object|^failed to convert new object.*error decoding from json|request is too large|larger than max/;

/** A proxy's error page is not a Status, and is not quoted. */
function statusIn(text: string): Status {
  try {
    const body: unknown = JSON.parse(text);
    return isJsonObject(body) && typeof body.message === "string" ? body : {};
  } catch {
    return {};
  }
}

/** Cuts out the middle, where the server quotes the value. The field before it and the reason after it are kept. */
function shortened(message: string): string {
  const half = RUNTIME_LIMITS.messageCharacters / 2;
  const text = message.length > 2 * half ? `${message.slice(0, half)} ... ${message.slice(-half)}` : message;
  return text.replace(/\.$/, "");
}

function conflictOf({ message = "", field = "" }: Cause): FieldConflict {
  const manager = /"((?:[^"\\]|\\.)*)"/.exec(message)?.[1]?.replace(/\\(.)/g, "$1") ?? message;
  return { path: field.replace(/^\./, ""), manager };
}

export function responseError(server: string, status: number, text: string): ClusterError {
  const { message = STATUS_CODES[status] ?? "no reason given", metadata, details } = statusIn(text);
  const causes = details?.causes ?? [];
  const reason = shortened(message);
  const conflicts = causes.filter((cause) => cause.reason === "FieldManagerConflict").map(conflictOf);
  if (conflicts.length > 0) {
    const list = conflicts.map(({ path, manager }) => `${path} is set by "${manager}"`).join("; ");
    return new ClusterError("conflict", `Another manager wants other values: ${list}.`, { status, conflicts });
  }
  if (status === 401)
    return new ClusterError("unauthorized", `${server} does not accept the credentials (401).`, { status });
  if (status === 403) return new ClusterError("forbidden", `${server} forbids it (403): ${reason}.`, { status });
  if (status === 404)
    return new ClusterError("not-found", `${server} answered 404: ${reason}.`, {
      status,
      missing: details?.name === undefined ? undefined : details,
    });
  if (status === 409) return new ClusterError("stale", `${reason}.`, { status });
  if (status < 400)
    return new ClusterError("unreachable", `${server} answered ${status}, which no API server does.`, { status });
  if (status === 429 || (status >= 500 && !FAULT_OF_OBJECT.test(message)))
    return new ClusterError("unavailable", `${server} answered ${status}: ${reason}.`, { status });
  const problems = causes.map(({ field = "", message = "" }) => ({ path: field, message: shortened(message) }));
  return new ClusterError("rejected", `${reason}.`, { status, problems, continueToken: metadata?.continue });
}
