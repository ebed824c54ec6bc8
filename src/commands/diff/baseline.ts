// The file of `--baseline`. An entry holds a change's message too, so it accepts that change and no later one.
import { resolve } from "node:path";
import { shownField } from "../../analysis/diff/change.js";
import type { CrdChange } from "../../analysis/diff/compare-apis.js";
import { attempt, type Diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { sameJson, withoutUndefined } from "../../core/json.js";
import { listOf, mapOf, text } from "../../core/value-schemas.js";
import { printYaml } from "../../emit/yaml/print.js";
import { checkSettings } from "../../host/config/check-settings.js";
import { parseConfigDocument } from "../../host/config/config-document.js";
import { changeFiles } from "../../host/write-files.js";

type Entry = Pick<CrdChange, "code" | "group" | "kind" | "version" | "message"> & { readonly path?: string };

export interface Baselined {
  readonly changes: readonly CrdChange[];
  readonly notes: readonly string[];
}

const HEADER = "# The changes that crdgen diff accepts. Its flag --update-baseline writes this file.\n";
const WRITE_ANEW = "Name the baseline file, or a new file to write with --update-baseline.";

const ENTRY = mapOf<keyof Entry>(
  { code: text(), group: text(), kind: text(), version: text(), path: text(), message: text() },
  { required: ["code", "group", "kind", "message"], expected: "a map with a code, a group, a kind and a message" },
);
const BASELINE = mapOf({ changes: listOf(ENTRY, "a list of changes") }, { expected: "a map with a list of changes" });

function entryOf(change: CrdChange): Entry {
  const { code, group, kind, version, message } = change;
  return withoutUndefined({ code, group, kind, version, path: shownField(change), message });
}

function keyOf({ code, group, kind, version, path, message }: Entry): string {
  return JSON.stringify([code, group, kind, version, path, message]);
}

const isOpen = ({ level, accepted }: CrdChange): boolean => level !== "info" && !accepted;

function entriesIn(file: string, content: string): readonly Entry[] {
  const faults: Diagnostic[] = [];
  const document = attempt(faults, () => parseConfigDocument(file, content));
  // This is what is left when a person deletes the last entry.
  if (sameJson(document?.value, { changes: null })) return [];
  const [fault] = document ? checkSettings(document, BASELINE) : faults;
  if (!fault) return (document?.value as { changes?: Entry[] } | undefined)?.changes ?? [];
  const at = { file, line: fault.line, column: fault.column };
  const fix = content.startsWith(HEADER) ? "Write it anew with --update-baseline." : WRITE_ANEW;
  throw new DiagnosticError("bad-baseline", { message: `${file} is not a baseline. ${fault.message}`, at, fix });
}

/** Accepts the changes that the file lists. */
export function applyBaseline(host: Host, baseline: string, changes: readonly CrdChange[]): Baselined {
  const path = resolve(host.cwd, baseline);
  const file = shownPath(host.cwd, path);
  if (host.kindOf(path) === undefined) {
    throw new DiagnosticError("bad-baseline", { message: `There is no file ${file}.`, at: { file }, fix: WRITE_ANEW });
  }
  const listed = new Set(entriesIn(file, host.readText(path)).map(keyOf));
  const found = new Set(changes.map(entryOf).map(keyOf));
  const stale = [...listed].filter((key) => !found.has(key)).length;
  return {
    changes: changes.map((each) =>
      isOpen(each) && listed.has(keyOf(entryOf(each))) ? { ...each, accepted: true } : each,
    ),
    notes: stale > 0 ? [`Entries of ${file} that match no change: ${stale}. --update-baseline removes them.`] : [],
  };
}

/** Writes down, and so accepts, each breaking or risky change that nothing else accepts. */
export function updateBaseline(host: Host, baseline: string, changes: readonly CrdChange[]): Baselined {
  const path = resolve(host.cwd, baseline);
  const file = shownPath(host.cwd, path);
  const present = host.kindOf(path) && host.readText(path);
  // A baseline with a merge conflict in it is replaced, but a file of another sort is not.
  if (present && !present.startsWith(HEADER)) entriesIn(file, present);
  const entries = changes.filter(isOpen).map(entryOf);
  const content = HEADER + printYaml({ changes: entries });
  if (content !== present) changeFiles(host.cwd, [{ path, text: content }]);
  return {
    changes: changes.map((each) => (isOpen(each) ? { ...each, accepted: true } : each)),
    notes: [content === present ? `${file} is up to date.` : `Wrote ${file}.`],
  };
}
