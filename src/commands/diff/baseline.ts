// The file of `--baseline`. An entry holds a change's old and new values, so it accepts that change and no later one.
import { type ChangedValues, shownField } from "../../analysis/diff/change.js";
import type { CrdChange } from "../../analysis/diff/compare-apis.js";
import { type Diagnostic, diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import { canonicalText, sameJson, withoutUndefined } from "../../core/json.js";
import { resolve } from "../../core/portable-path.js";
import { listOf, mapOf, text } from "../../core/value-schemas.js";
import { printYaml } from "../../emit/yaml/print.js";
import { checkSettings } from "../../host/config/check-settings.js";
import { parseDocuments } from "../../host/manifests/parse-manifests.js";
import { changeFiles } from "../../host/write-files.js";

interface Entry extends Pick<CrdChange, "code" | "group" | "kind" | "version">, ChangedValues {
  readonly path?: string;
  /** Release 0.1 wrote the change's message instead of its values. */
  readonly message?: string;
}

export interface Baselined {
  readonly changes: readonly CrdChange[];
  readonly notes: readonly string[];
}

const HEADER = "# The changes that crdgen diff accepts. Its flag --update-baseline writes this file.\n";
const WRITE_ANEW = "Name the baseline file, or a new file to write with --update-baseline.";

const ENTRY = mapOf<keyof Entry>(
  { code: text(), group: text(), kind: text(), version: text(), path: text(), old: {}, new: {}, message: text() },
  { required: ["code", "group", "kind"], expected: "a map with a code, a group and a kind" },
);
const BASELINE = mapOf({ changes: listOf(ENTRY, "a list of changes") }, { expected: "a map with a list of changes" });

function entryOf(change: CrdChange): Entry {
  const { code, group, kind, version, values } = change;
  return withoutUndefined({ code, group, kind, version, path: shownField(change), ...values });
}

const placeKey = ({ code, group, kind, version, path }: Entry): string =>
  JSON.stringify([code, group, kind, version, path]);

const keyOf = (entry: Entry): string => placeKey(entry) + canonicalText(entry.message ?? [entry.old, entry.new]);

/** The keys of the entries that accept a change. If its location identifies it, an entry with any message matches. */
function keysOf(change: CrdChange, messagesAt: ReadonlyMap<string, string | undefined>): string[] {
  const entry = entryOf(change);
  const message = change.values ? change.message : messagesAt.get(placeKey(entry));
  return [keyOf(entry), keyOf({ ...entry, message })];
}

const isOpen = ({ level, accepted }: CrdChange): boolean => level !== "info" && !accepted;

/** It is read as a manifest is, since that reader keeps every digit of a bound. */
function entriesIn(file: string, content: string): readonly Entry[] {
  const faults: Diagnostic[] = [];
  const [document, second] = parseDocuments(file, content, faults);
  if (second) faults.push(diagnostic("bad-yaml", { message: "It has a second document.", at: second.locate([]) }));
  // `changes: null` is what is left when a person deletes the last entry.
  const value = sameJson(document?.value, { changes: null }) ? undefined : document?.value;
  const [fault] =
    document && value !== undefined ? [...faults, ...checkSettings({ ...document, file }, BASELINE)] : faults;
  if (!fault) return (value as { changes?: Entry[] } | undefined)?.changes ?? [];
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
  const entries = entriesIn(file, host.readText(path));
  const worded = entries.filter(({ message }) => message !== undefined);
  const messagesAt = new Map(worded.map((entry) => [placeKey(entry), entry.message]));
  const listed = new Set(entries.map(keyOf));
  const found = new Set(changes.flatMap((each) => keysOf(each, messagesAt)));
  const stale = [...listed].filter((key) => !found.has(key)).length;
  const isListed = (change: CrdChange): boolean => keysOf(change, messagesAt).some((key) => listed.has(key));
  return {
    changes: changes.map((each) => (isOpen(each) && isListed(each) ? { ...each, accepted: true } : each)),
    notes: [
      ...(stale > 0 ? [`Entries of ${file} that match no change: ${stale}. --update-baseline removes them.`] : []),
      ...(worded.length > 0
        ? [`${file} records messages, which say less than values. --update-baseline records those.`]
        : []),
    ],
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
