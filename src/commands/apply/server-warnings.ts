import { type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import type { Location } from "../../core/location.js";
import { applySeverityPolicy, type SeverityOptions } from "../../core/verdict.js";
import { APPLY_LIMITS } from "./limits.js";

/** Collects the server's Warning headers. Each is reported once for a CRD, however many requests bring it. */
export class ServerWarnings {
  private readonly found = new Map<string, Diagnostic>();
  private subject?: { readonly name: string; readonly at?: Location };
  private readonly counts = new Map<string | undefined, number>();

  /** Names the CRD that the next requests are about. */
  concern(name: string, at?: Location): void {
    this.subject = { name, at };
  }

  readonly add = (text: string): void => {
    const { name, at } = this.subject ?? {};
    const opening = name ? `The server warns about ${name}` : "The server warns";
    const message = `${opening}: ${text.replace(/\.$/, "")}.`;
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
