export type ClusterErrorCode =
  | "missing-client"
  | "bad-kubeconfig"
  | "unreachable"
  | "untrusted"
  | "timeout"
  | "unavailable"
  | "unauthorized"
  | "forbidden"
  | "not-found"
  | "conflict"
  | "stale"
  | "rejected";

/** A field that another manager has set to something else. */
export interface FieldConflict {
  readonly path: string;
  readonly manager: string;
}

/** A field that the server rejects, with the server's own message. */
export interface FieldProblem {
  readonly path: string;
  readonly message: string;
}

/** An object that the server says it does not have. */
export interface MissingObject {
  readonly group?: string;
  /** The plural of its resource, as the server's Status gives it. */
  readonly kind?: string;
  readonly name?: string;
}

/** A request could not be sent, or the server rejected it. The error never holds a credential. */
export class ClusterError extends Error {
  override readonly name = "ClusterError";
  /** The HTTP status, if there was an answer. */
  readonly status: number | undefined;
  /** Empty unless the code is `conflict`. */
  readonly conflicts: readonly FieldConflict[];
  /** Empty unless the code is `rejected`. */
  readonly problems: readonly FieldProblem[];
  /** Set if a 404 is the API server's own, which names what is missing. A gateway's 404 does not. */
  readonly missing: MissingObject | undefined;
  /** With a 410 for a page of a list: the token with which the list can go on. */
  readonly continueToken: string | undefined;

  constructor(
    readonly code: ClusterErrorCode,
    message: string,
    details: Partial<Pick<ClusterError, "status" | "conflicts" | "problems" | "missing" | "continueToken">> = {},
  ) {
    super(message);
    this.status = details.status;
    this.conflicts = details.conflicts ?? [];
    this.problems = details.problems ?? [];
    this.missing = details.missing;
    this.continueToken = details.continueToken;
  }
}

export async function unlessMissing<Result>(request: Promise<Result>): Promise<Result | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof ClusterError && error.code === "not-found") return undefined;
    throw error;
  }
}
