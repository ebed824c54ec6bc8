import type { AcceptedChange } from "../../analysis/diff/acceptance.js";
import type { ConversionSetting } from "../../analysis/skew/external-conversion.js";
import type { Verdict } from "../../core/verdict.js";
import type { ExcludeOptions } from "../../host/manifests/select-files.js";
import type { ConnectionOptions } from "./connection.js";

export interface ApplyOptions extends ConnectionOptions, ExcludeOptions {
  /** CRD files and folders; `-` is standard input. Default: `out`. */
  readonly files?: readonly string[];
  /** The folder that `generate` writes to, as `crdgen.yaml` names it. Default: `config/crd/bases`. */
  readonly out?: string;
  /** The project's sources, whose `@allow` tags are read if a CRD has a fault. Default: `api`. */
  readonly paths?: readonly string[];
  /** As in `crdgen.yaml`. With `"external"`, a webhook that only the cluster has is no drift. */
  readonly conversion?: ConversionSetting;
  /** As in `crdgen.yaml`. With `false`, a guard that the input lacks is removed even if the CRD is named alone. */
  readonly guard?: boolean;
  /** Also refuses what this release of Kubernetes would refuse. Without it, only the cluster checks the CRD. */
  readonly kubernetes?: string;
  /** Default: `crdgen`. */
  readonly fieldManager?: string;
  /** Takes fields from other managers. */
  readonly forceConflicts?: boolean;
  /** Applies breaking changes too. */
  readonly allowBreaking?: boolean;
  /** The intended errors and breaking changes, as `crdgen.yaml` lists them. */
  readonly accept?: readonly AcceptedChange[];
  /** Reports what would happen, and writes nothing. */
  readonly dryRun?: boolean;
  /** With `dryRun`: a CRD that would be created or changed is an error. */
  readonly exitCode?: boolean;
}

/** An admission policy of a CRD's guard, or its binding. */
export interface AppliedGuardObject {
  readonly kind: string;
  readonly name: string;
  readonly outcome: "created" | "changed" | "unchanged" | "removed" | "refused";
  readonly paths: readonly string[];
  readonly written: boolean;
}

export interface AppliedCrd {
  readonly name: string;
  readonly file: string;
  readonly outcome: "created" | "changed" | "unchanged" | "refused";
  /** What differs, for `changed`. */
  readonly paths: readonly string[];
  /** If it is false, `created` and `changed` say what would have happened. */
  readonly written: boolean;
  /** The objects of its guard, and those that it loses. */
  readonly guard: readonly AppliedGuardObject[];
}

export interface ApplyResult extends Verdict {
  /** The context and its server, once they are known. */
  readonly context?: string;
  readonly server?: string;
  /** Sorted by name; none if the dry runs could not be finished. */
  readonly crds: readonly AppliedCrd[];
}
