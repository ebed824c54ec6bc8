import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import type { Location } from "../../core/location.js";
import { applySeverityPolicy, type SeverityOptions } from "../../core/verdict.js";
import type { Crd } from "../../schema/crd.js";
import { APPLY_LIMITS } from "./limits.js";
import { versionsWithPasswords, WITHHELD } from "./passwords.js";

interface Subject {
  readonly name: string;
  readonly at?: Location;
  /** How the warnings that are not reported begin. */
  readonly ignored?: readonly string[];
  readonly isWithheld?: boolean;
}

/** Collects the server's Warning headers. Each is reported once for a CRD, however many requests bring it. */
export class ServerWarnings {
  private readonly found = new Map<string, Diagnostic>();
  private subject?: Subject;
  private readonly counts = new Map<string | undefined, number>();

  /** Names the CRD that the next requests are about. */
  concern(name: string, at?: Location): void {
    this.subject = { name, at };
  }

  /**
   * For requests about the CRD's objects. crdgen picks the versions in `ownChoices`, so their deprecation warnings are
   * of no use.
   */
  concernObjectsOf(crd: Crd, ownChoices: readonly string[]): void {
    const { group, names, versions } = crd.spec;
    const ignored = versions
      .filter(({ name }) => ownChoices.includes(name))
      .map(({ name, deprecationWarning }) => deprecationWarning || `${group}/${name} ${names.kind} is deprecated`);
    this.subject = { name: crd.metadata.name, ignored, isWithheld: versionsWithPasswords(crd).length > 0 };
  }

  readonly add = (text: string): void => {
    const { name, at, ignored, isWithheld } = this.subject ?? {};
    if (ignored?.some((start) => text.startsWith(start))) return;
    const opening = name ? `The server warns about ${name}` : "The server warns";
    const message = isWithheld ? `${opening}, ${WITHHELD}.` : `${opening}: ${text.replace(/\.$/, "")}.`;
    if (this.found.has(message)) return;
    const count = (this.counts.get(name) ?? 0) + 1;
    this.counts.set(name, count);
    const shown = count > APPLY_LIMITS.serverWarnings ? `${opening} in more ways than are shown.` : message;
    this.found.set(shown, diagnostic("server-warning", { message: shown, at }));
  };

  /** As in kubectl they fail nothing, even under `strict`: they depend on the cluster, and may come after a write. */
  diagnostics({ allow }: SeverityOptions): Diagnostic[] {
    return applySeverityPolicy([...this.found.values()], { allow });
  }
}
