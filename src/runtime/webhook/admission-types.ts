import type { ObjectMeta } from "../../types.js";
import type { FieldProblem } from "../cluster/cluster-error.js";
import type { KindDefinition, VersionName } from "../typed-crd.js";
import type { Admitted } from "../validator/admitted.js";

/** What the API server says about a write. */
export interface AdmissionRequest<T> {
  readonly uid: string;
  readonly operation: "CREATE" | "UPDATE" | "DELETE" | "CONNECT";
  readonly kind: { readonly group: string; readonly version: string; readonly kind: string };
  readonly resource: { readonly group: string; readonly version: string; readonly resource: string };
  readonly subResource?: string;
  /** Absent from a create that leaves the name to the server. */
  readonly name?: string;
  readonly namespace?: string;
  readonly userInfo: {
    readonly username?: string;
    readonly uid?: string;
    readonly groups?: readonly string[];
    readonly extra?: Readonly<Record<string, readonly string[]>>;
  };
  /** The stored object, for an update or a delete. */
  readonly oldObject?: T | null;
  /** If it is set, the write will not be stored, and a hook must change nothing in the cluster. */
  readonly dryRun?: boolean;
}

export interface AdmissionHooks<T> {
  /** Changes the object in place. The server has defaulted it, but has not yet validated it against its schema. */
  readonly mutate?: (object: T, request: AdmissionRequest<T>) => unknown;
  /** Returns the problems, each at a path such as `spec.size`. For a delete it gets the stored object. */
  readonly validate?: (
    object: T,
    request: AdmissionRequest<T>,
  ) => readonly FieldProblem[] | Promise<readonly FieldProblem[]>;
  /** Called for each error that denied a write, for your log. */
  readonly onError?: (error: Error) => void;
  /** A larger request is answered with 413. The default is 16 MiB. */
  readonly maxBodyBytes?: number;
}

/** An object of a generated kind, as a webhook gets it. For several versions it is a union, told apart by `apiVersion`. */
export type ReviewedObject<
  Kind extends KindDefinition,
  Version extends VersionName<Kind["crd"]> = VersionName<Kind["crd"]>,
> = Admitted<Kind["crd"], Version> & { metadata: ObjectMeta };

/** An object of a kind that the handler was not told of. */
export interface UnknownObject {
  apiVersion: string;
  kind: string;
  metadata: ObjectMeta;
  [field: string]: unknown;
}
