import type { AcceptedChange } from "../../analysis/diff/acceptance.js";
import type { Verdict } from "../../core/verdict.js";
import type { ConnectionOptions } from "../apply/connection.js";

export interface MigrateOptions extends ConnectionOptions {
  /** The CRDs in the cluster, such as `backupplans.backup.example.com`. */
  readonly names: readonly string[];
  /** The losses that are deliberate, as `crdgen.yaml` lists them. */
  readonly accept?: readonly AcceptedChange[];
  /** Sends each write as a dry run, which finds the objects that would fail. */
  readonly dryRun?: boolean;
  /** An `AbortSignal`. It stops the run once the requests under way have been answered. */
  readonly signal?: { readonly aborted: boolean };
  /** Called after each object, with the counts for its CRD. */
  readonly onProgress?: (done: number, total: number, name: string) => void;
}

export interface UnmigratedObject {
  readonly namespace?: string;
  readonly name: string;
  readonly message: string;
}

/** After a dry run, each field says what would have happened. */
export interface MigratedCrd {
  readonly name: string;
  /** `incomplete` leaves `status.storedVersions` as it was. */
  readonly outcome: "migrated" | "unchanged" | "incomplete";
  readonly storageVersion: string;
  /** How many objects were listed. */
  readonly objects: number;
  /** How many were written. A dry run cannot tell which are in the storage version already, and counts those too. */
  readonly rewritten: number;
  /** How many of them lost `managedFields` entries of versions that are not served. */
  readonly managedFieldsDropped: number;
  readonly failed: readonly UnmigratedObject[];
  /** The versions that were taken out of `status.storedVersions`. */
  readonly removedVersions: readonly string[];
}

export interface MigrateResult extends Verdict {
  /** The context and its server, once they are known. */
  readonly context?: string;
  readonly server?: string;
  /** In the order given. It lacks those that the run did not reach. */
  readonly crds: readonly MigratedCrd[];
}
