import type { AcceptedChange } from "../analysis/diff/acceptance.js";
import type { ConversionSetting } from "../analysis/skew/external-conversion.js";
import type { HostOptions } from "../core/host.js";
import type { ReleaseOptions } from "../core/release.js";
import type { SeverityOptions } from "../core/verdict.js";
import type { Outputs } from "../emit/outputs/settings.js";

export { DEFAULT_OUT, DEFAULT_PATHS, DEFAULT_SOURCE_FOLDER } from "../host/config/defaults.js";

/** What `generate` and `verify` share. The library does not read `crdgen.yaml` by itself: see `loadConfig`. */
export interface SourceOptions extends HostOptions, SeverityOptions, ReleaseOptions {
  /** Source files and folders. Default: `api`. */
  readonly paths?: readonly string[];
  /** The folder of the CRD files. Default: `config/crd/bases`. */
  readonly out?: string;
  /** Cuts descriptions to this many bytes; 0 drops them. */
  readonly maxDescriptionLength?: number;
  /** A file whose text goes above the header of each file, as a comment. */
  readonly headerFile?: string;
  /** The `spec.conversion` of each kind that has several versions and no `@conversion`, or `"external"`. */
  readonly conversion?: ConversionSetting;
  /** A Certificate of cert-manager, as `NAMESPACE/NAME`, for each CRD and configuration that calls a webhook. */
  readonly injectCaFrom?: string;
  /** Whether a kind with a conversion webhook gets a guard. Default: `true`, unless `conversion` is `"external"`. */
  readonly guard?: boolean;
  /** Intended errors, each by its code, kind, version and path. */
  readonly accept?: readonly AcceptedChange[];
  /** What to generate beside the CRD files. */
  readonly outputs?: Outputs;
  /** The file that these settings came from, if not `crdgen.yaml`. It is not read: suggested commands name it. */
  readonly configFile?: string;
}
