// What an output is. table.ts lists them.
import type { Acceptance } from "../../compiler/acceptance/acceptance.js";
import type { CompiledCrd } from "../../compiler/compile.js";
import type { Marker } from "../../compiler/markers/marker.js";
import type { MarkerOutput } from "../../compiler/markers/rows/rbac-and-webhooks.js";
import type { Diagnostic } from "../../core/diagnostic.js";
import type { Finding } from "../../core/finding.js";
import type { Host } from "../../core/host.js";
import type { Release } from "../../core/release.js";
import type { Setting } from "../../core/value-schemas.js";
import type { Crd } from "../../schema/crd.js";
import type { YamlPrinter } from "../yaml/print.js";

export interface OutputFile {
  /** Relative to the output's folder, with forward slashes. */
  readonly name: string;
  /** It must have a header from core/generated-header.ts. */
  readonly text: string;
  /** Set if the file is this CRD. It may then replace a file without the header that holds the same CRD. */
  readonly crd?: Crd;
}

export interface OutputInput<Settings> {
  /** The paths in them are relative to `host.cwd`, or absolute. */
  readonly settings: Settings;
  /** Sorted by file name. There are none if the types have an error, and the files are then discarded. */
  readonly crds: readonly CompiledCrd[];
  /** The setting `paths`, as it is written. */
  readonly sourcePaths: readonly string[];
  /** The setting `guard`. */
  readonly guard?: boolean | undefined;
  /** The setting `injectCaFrom`. */
  readonly injectCaFrom?: string | undefined;
  readonly release: Release;
  /** The absolute paths of the manifests of the outputs before it in the table. */
  readonly manifests: readonly string[];
  /** For an output that checks the CRDs again. */
  readonly acceptance: Acceptance;
  /** The text of `--header-file`, or the empty string. */
  readonly preamble: string;
  readonly host: Host;
  /** Those that its row names, sorted by place. */
  readonly markers: readonly Marker[];
  /** Prints what the documents of a run share only once. */
  readonly print: YamlPrinter;
  /** An output adds its findings here. `allow` and `strict` are applied afterwards. */
  readonly diagnostics: Diagnostic[];
}

export type Render<Settings> = (input: OutputInput<Settings>) => OutputFile[] | Promise<OutputFile[]>;

export interface Output<Settings> {
  /** `out` is its folder. If it has `paths`, `--watch` follows the sources there. */
  readonly settings: Readonly<Record<keyof Settings, Setting>>;
  /** Settings that work, as a YAML map on one line. `init` offers them, and messages show them. */
  readonly example?: string;
  /** The markers that it is made from. They are looked for under its `paths`. */
  readonly markers?: MarkerOutput;
  /** Whether its files can be applied to a cluster as they are. */
  readonly isManifest?: boolean;
  /** The names that its files can have, as a pattern for each segment of the path. Only these are pruned. */
  readonly files: readonly RegExp[];
  /** Imports the output's module, so that an output that is off costs nothing. */
  readonly load: () => Promise<Render<Settings>>;
  /** Finds what is wrong in settings that have the right form. Paths start within the settings. */
  readonly check?: (settings: Settings) => Promise<Finding[]>;
}
