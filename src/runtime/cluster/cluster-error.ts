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

/** A field that the server finds fault with, in its own words. */
export interface FieldProblem {
  readonly path: string;
  readonly message: string;
}

/** Why a cluster could not be asked, or said no. It holds no credential. */
export class ClusterError extends Error {
  override readonly name = "ClusterError";
  /** The HTTP status, if there was an answer. */
  readonly status: number | undefined;
  /** For `conflict`. */
  readonly conflicts: readonly FieldConflict[];
  /** For `rejected`. */
  readonly problems: readonly FieldProblem[];

  constructor(
    readonly code: ClusterErrorCode,
    message: string,
    details: Partial<Pick<ClusterError, "status" | "conflicts" | "problems">> = {},
  ) {
    super(message);
    this.status = details.status;
    this.conflicts = details.conflicts ?? [];
    this.problems = details.problems ?? [];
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
