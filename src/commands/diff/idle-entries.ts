// Tells the user of the entries of `accept` that can match nothing, each at its line.
import type { AcceptedChange } from "../../analysis/diff/acceptance.js";
import type { IdleEntry } from "../../analysis/diff/idle-entries.js";
import { attempt, type Diagnostic, diagnostic } from "../../core/diagnostic.js";
import type { Host } from "../../core/host.js";
import { isJsonObject, sameJson } from "../../core/json.js";
import { showLocation } from "../../core/location.js";
import { resolve } from "../../core/portable-path.js";
import { CONFIG_FILE } from "../../host/config/config.js";
import { type ConfigDocument, parseConfigDocument } from "../../host/config/config-document.js";

interface AcceptSource {
  readonly accept?: readonly AcceptedChange[];
  readonly configFile?: string;
}

/** Returns undefined if the list came from a program, and not from the file. */
function documentWith(host: Host, { accept, configFile = CONFIG_FILE }: AcceptSource): ConfigDocument | undefined {
  const document = attempt([], () => parseConfigDocument(configFile, host.readText(resolve(host.cwd, configFile))));
  return isJsonObject(document?.value) && sameJson(document.value.accept, accept) ? document : undefined;
}

/** Only a mistake is a warning, or under `strict` each accepted removal would fail the next pull request. */
export function reportIdleEntries(
  host: Host,
  source: AcceptSource,
  idle: readonly IdleEntry[],
): { diagnostics: Diagnostic[]; notes: string[] } {
  const document = idle.length > 0 ? documentWith(host, source) : undefined;
  const [diagnostics, notes]: [Diagnostic[], string[]] = [[], []];
  for (const { index, part, isMistake, reason, fix } of idle) {
    const at = document?.locate(["accept", index, part], "value");
    const message = `accept[${index}] can match nothing: ${reason}.`;
    if (isMistake) diagnostics.push(diagnostic("accept-never-matches", { message, at, fix }));
    else notes.push([at && `${showLocation(at)}:`, message, fix].filter(Boolean).join(" "));
  }
  return { diagnostics, notes };
}
