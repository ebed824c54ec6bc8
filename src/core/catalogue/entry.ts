export type Severity = "error" | "warning";

export interface CatalogueEntry {
  readonly severity: Severity;
  /** Set on an error that the job can go on without, so that `--allow` may silence it. Any warning can be allowed. */
  readonly allowable?: true;
  /** For the reference page. */
  readonly meaning: string;
  /** What to do, where the report has nothing more exact to say. */
  readonly fix: string;
}

export type CatalogueSection = Readonly<Record<string, CatalogueEntry>>;
