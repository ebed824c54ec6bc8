/** A warning is for a result that is right, or that fails loudly later. An `info` never fails, even under `strict`. */
export type Severity = "error" | "warning" | "info";

export interface CatalogueEntry {
  readonly severity: Severity;
  /** Set on an error that the job can go on without, so that `--allow` may silence it. Any other severity can be. */
  readonly allowable?: true;
  /**
   * Set on a warning that means a CRD would not do what its author wrote. It is an error in the commands that write or
   * install the CRD: `generate`, `verify` and `apply`. Those that only read it go on.
   */
  readonly stopsOutput?: true;
  /** For the reference page. */
  readonly meaning: string;
  /** What to do, where the report has nothing more exact to say. */
  readonly fix: string;
}

export type CatalogueSection = Readonly<Record<string, CatalogueEntry>>;
