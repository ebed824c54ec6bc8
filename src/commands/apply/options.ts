import type { AcceptedChange } from "../../analysis/diff/acceptance.js";
import type { Verdict } from "../../core/verdict.js";
import type { ConnectionOptions } from "./connection.js";

export interface ApplyOptions extends ConnectionOptions {
  /** CRD files and folders; `-` is standard input. Default: `out`. */
  readonly files?: readonly string[];
  /** The folder that `generate` writes to, as `crdgen.yaml` names it. Default: `config/crd/bases`. */
  readonly out?: string;
  /** Also refuses what this release of Kubernetes would refuse. Without it, only the cluster judges. */
  readonly kubernetes?: string;
  /** Default: `crdgen`. */
  readonly fieldManager?: string;
  /** Takes fields from other managers. */
  readonly forceConflicts?: boolean;
  /** Applies breaking changes too. */
  readonly allowBreaking?: boolean;
  /** The breaking changes that are deliberate, as `crdgen.yaml` lists them. */
  readonly accept?: readonly AcceptedChange[];
  /** Reports what would happen, and writes nothing. */
  readonly dryRun?: boolean;
  /** With `dryRun`: a CRD that would be created or changed is an error. */
  readonly exitCode?: boolean;
}

export interface AppliedCrd {
  readonly name: string;
  readonly file: string;
  readonly outcome: "created" | "changed" | "unchanged" | "refused";
  /** What differs, for `changed`. */
  readonly paths: readonly string[];
  /** If it is false, `created` and `changed` say what would have happened. */
  readonly written: boolean;
}

export interface ApplyResult extends Verdict {
  /** The context and its server, once they are known. */
  readonly context?: string;
  readonly server?: string;
  /** Sorted by name; none if the dry runs could not be finished. */
  readonly crds: readonly AppliedCrd[];
}
