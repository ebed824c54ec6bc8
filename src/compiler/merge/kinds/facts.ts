// Merges what the markers of one or several versions say about a fact outside the schema.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import { isJsonList, type JsonValue, sameJson, showJson } from "../../../core/json.js";
import { type Located, showLocation } from "../../../core/location.js";
import { groupBy } from "../../../core/order.js";
import type { DocumentPath } from "../../../core/path.js";
import { markersNamed } from "../../markers/marker.js";
import type { FactRow } from "../../markers/table.js";
import type { ApiKind } from "../../model/api.js";
import type { KindFact, VersionMerge } from "../../model/resolved.js";

export type Versions = readonly [ApiKind, ...ApiKind[]];

/** The part of a fact that comes from one marker. */
type Claim = Located<JsonValue> & Pick<KindFact, "entries">;

/** `subject` gives the name of the fact, or of one of its keys, for messages. */
type Merge = (
  claims: readonly Located<unknown>[],
  row: FactRow,
  subject: (key?: string) => string,
  report: DiagnosticReporter,
) => Claim[];

function claimAt(path: DocumentPath, { value, at }: Located<unknown>, row: FactRow): Claim {
  const stated = row.stated?.(value) ?? (value as JsonValue);
  const beside = Object.entries(row.beside?.(value) ?? {});
  return {
    value: stated,
    at,
    entries: [
      { path, value: row.written?.(value) ?? stated },
      ...beside.map(([key, value]) => ({ path: [...path.slice(0, -1), key], value })),
    ],
  };
}

/** Reports versions that state different values. A version that states none agrees with all. */
function agreed([first, ...others]: readonly Claim[], subject: string, report: DiagnosticReporter): Claim[] {
  if (!first) return [];
  for (const other of others.filter(({ value }) => !sameJson(value, first.value))) {
    report("version-conflict", {
      message: `The ${subject} is ${showJson(other.value)} here, but ${showJson(first.value)} at ${showLocation(first.at)}.`,
      at: other.at,
      related: [{ ...first.at, message: "the other one" }],
    });
  }
  return [first];
}

const single: Merge = (claims, row, subject, report) =>
  agreed(
    claims.map((claim) => claimAt(row.path, claim, row)),
    subject(),
    report,
  );

const byKey: Merge = (claims, row, subject, report) => {
  const pairs = claims as readonly Located<readonly [key: string, value: string]>[];
  return [...groupBy(pairs, ({ value: [key] }) => key)].flatMap(([key, sameKey]) => {
    const keyed = sameKey.map(({ value: [, value], at }): Claim => {
      return { value: `${key}=${value}`, at, entries: [{ path: [...row.path, key], value }] };
    });
    return agreed(keyed, subject(key), report);
  });
};

function listed(claims: readonly Located<unknown>[], row: FactRow): Claim[] {
  return claims.map((claim, index) => claimAt([...row.path, index], claim, row));
}

const union: Merge = (claims, row) => {
  const items = claims.flatMap(({ value, at }) =>
    (isJsonList(value) ? value : [value]).map((value) => ({ value, at })),
  );
  const firstOfEach = [...groupBy(items, ({ value }) => showJson(value as JsonValue)).values()].map(([first]) => first);
  return listed(firstOfEach, row);
};

/** A kind that is declared in several parts may repeat a marker, but only with the same value. */
const own: Merge = (claims, row, subject, report) =>
  single(claims, row, subject, (_code, finding) => report("conflicting-markers", finding));

const MERGES: Readonly<Record<VersionMerge, Merge>> = {
  agree: single,
  "agree-by-key": byKey,
  union,
  own,
  "own-list": listed,
};

/** `versions` has the highest priority first. A fact that no marker states is located at that version. */
export function resolveFacts(
  rows: readonly FactRow[],
  versions: Versions,
  isOnlyVersion: boolean,
  report: DiagnosticReporter,
): KindFact[] {
  const [{ kind, at }] = versions;
  const markers = versions.flatMap((version) => version.markers);
  return rows.flatMap((row): KindFact[] => {
    const { marker, merge, path } = row;
    const subject = (key?: string): string => `${key === undefined ? marker : `${marker} ${key}`} of ${kind.value}`;
    const claims = MERGES[merge](markersNamed(markers, marker), row, subject, report);
    if (claims.length > 0) return claims.map((claim) => ({ ...claim, path, merge, implied: false }));
    const value = row.otherwise?.({ kind: kind.value, isOnlyVersion });
    return value === undefined ? [] : [{ value, at, entries: [{ path, value }], path, merge, implied: true }];
  });
}

/** Finds a fact by the last key of its path. Each of these has a default in the marker table, so it is always there. */
export function factNamed(facts: readonly KindFact[], name: "plural"): Located<string>;
export function factNamed(facts: readonly KindFact[], name: "served" | "storage"): Located<boolean>;
export function factNamed(facts: readonly KindFact[], name: string): Located<JsonValue> {
  const fact = facts.find(({ path }) => path.at(-1) === name);
  if (!fact) throw new Error(`The marker table has no default for ${name}.`);
  return fact;
}
