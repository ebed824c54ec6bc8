// Collects the diagnostics about resources, of which a large dump may have more than memory holds.
import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import { type Finding, isError, locateFindings } from "../../core/finding.js";
import { LIMITS } from "../../core/limits.js";
import type { Locate } from "../../core/path.js";
import { isAllowable, type SeverityOptions } from "../../core/verdict.js";

export class DiagnosticLog {
  private readonly listed: Diagnostic[] = [];
  private readonly counts = { error: 0, warning: 0 };

  constructor(private readonly policy: SeverityOptions) {}

  /** Adds the findings about one resource, and says how they fail it, if they do after `allow` and `strict`. */
  add(findings: readonly Finding[], locate: Locate): "refused" | "undecided" | undefined {
    const { allow = [], strict = false } = this.policy;
    const reported = findings.filter(({ code }) => !(allow.includes(code) && isAllowable(code)));
    const toList = reported.filter((each) => ++this.counts[isError(each) ? "error" : "warning"] <= LIMITS.diagnostics);
    for (const each of locateFindings(toList, locate)) this.listed.push(each);
    const failing = reported.filter((each) => strict || isError(each));
    if (failing.length === 0) return undefined;
    return failing.every((each) => each.code === "verdict-unknown" && isError(each)) ? "undecided" : "refused";
  }

  diagnostics(): Diagnostic[] {
    const unlisted = (["error", "warning"] as const).flatMap((severity) => {
      if (this.counts[severity] <= LIMITS.diagnostics) return [];
      const message = `There are more ${severity}s than the ${LIMITS.diagnostics} that are listed.`;
      return diagnostic("too-many-to-list", { severity, message });
    });
    return [...this.listed, ...unlisted];
  }
}
