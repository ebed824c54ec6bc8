// The `accept` entries of crdgen.yaml, for the findings about one resource.
import { type AcceptedChange, entryFor, isAccepted, orAccept, type Subject } from "../../analysis/diff/acceptance.js";
import type { Identity } from "../../apiserver/admission/identity.js";
import { CATALOGUE } from "../../core/catalogue/index.js";
import { type Finding, isError } from "../../core/finding.js";
import { EACH } from "../../core/path.js";
import { isAllowable } from "../../core/verdict.js";

export class ResourceAcceptance {
  constructor(
    private readonly identity: Identity,
    private readonly entries: readonly AcceptedChange[] = [],
  ) {}

  /** An entry names a field, and so all the items of a list. */
  private subjectOf({ path = [] }: Pick<Finding, "path">): Subject {
    const { kind, version } = this.identity;
    return { kind, version, path: path.map((step) => (typeof step === "number" ? EACH : step)) };
  }

  accepts(finding: Pick<Finding, "code" | "path">): boolean {
    const { code } = finding;
    return (
      this.entries.length > 0 && isAllowable(code) && isAccepted({ code, ...this.subjectOf(finding) }, this.entries)
    );
  }

  /** The findings that are not accepted. An error that can be has its entry in its fix. */
  remaining(findings: readonly Finding[]): Finding[] {
    return findings
      .filter((finding) => !this.accepts(finding))
      .map((finding) => {
        const { code, fix = CATALOGUE[code].fix } = finding;
        if (!isError(finding) || !isAllowable(code)) return finding;
        const step = `add ${entryFor(code, this.subjectOf(finding))} to accept in crdgen.yaml`;
        return { ...finding, fix: orAccept(fix, step) };
      });
  }
}
