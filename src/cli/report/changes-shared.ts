// Folds the changes that are one change to a shared type, or to several versions, so that a report shows each once.
import { fixFor } from "../../analysis/diff/acceptance.js";
import { isProblem } from "../../analysis/diff/change.js";
import { isSourceName } from "../../core/file-path.js";
import { groupBy } from "../../core/order.js";
import { EACH, type FieldPath, parsePath, showPath } from "../../core/path.js";
import { basename } from "../../core/portable-path.js";
import type { ApiChange, Diagnostic, DiffResult } from "../../index.js";

export interface Place extends Pick<ApiChange, "group" | "kind" | "path"> {
  readonly versions: readonly string[];
}

/** One change, at each of its places. */
export interface SharedChange {
  readonly changes: readonly [ApiChange, ...ApiChange[]];
  readonly places: readonly Place[];
  /** Set where many fields of one type changed alike. The paths of the places then end in `*`. */
  readonly fields?: readonly string[];
}

const MANY_FIELDS = 4;

const stepsOf = ({ path = "" }: Pick<ApiChange, "path">): FieldPath => parsePath(path) ?? [];
const lastNameIn = (steps: FieldPath): number => steps.findLastIndex((step) => step !== EACH);
const sortOf = ({ level, accepted, code, message }: ApiChange): unknown[] => [level, accepted, code, message];

/** The end of the path, from its last name on. */
export function fieldNameOf(change: ApiChange): string {
  const steps = stepsOf(change);
  return showPath(steps.slice(lastNameIn(steps)));
}

/** Sources say where a field is declared. A CRD file has no types, so there the field's name is used instead. */
function declarationOf(change: ApiChange): unknown {
  const isGone = change.code === "field-removed" || change.code === "storage-lacks-field";
  const place = isGone ? change.old : change.new;
  return place && isSourceName(basename(place.file)) ? place : fieldNameOf(change);
}

/** The versions of a kind that have the change at one path count as one place. */
function placesOf(changes: readonly ApiChange[]): Place[] {
  const byPlace = groupBy(changes, ({ group, kind, path }) => JSON.stringify([group, kind, path]));
  return [...byPlace.values()].map((inVersions) => {
    const [{ group, kind, path }] = inVersions;
    return { group, kind, path, versions: [...new Set(inVersions.flatMap(({ version }) => version ?? []))] };
  });
}

function ownersOf({ places }: SharedChange): Place[] {
  return places.map((place) => {
    const owner = stepsOf(place).slice(0, lastNameIn(stepsOf(place)));
    return { ...place, path: owner.length > 0 ? `${showPath(owner)}.*` : "*" };
  });
}

/** The fields of a type that is used once stay apart if each has a line of its own to point at. */
function withFieldsJoined(all: readonly SharedChange[]): SharedChange[] {
  const keyOf = (shared: SharedChange): string => {
    const [first] = shared.changes;
    return JSON.stringify([sortOf(first), ownersOf(shared), shared.places.length === 1 && (first.new ?? first.old)]);
  };
  return [...groupBy(all, keyOf).values()].flatMap((siblings): SharedChange[] => {
    const [first, ...more] = siblings;
    if (siblings.length < MANY_FIELDS || first.changes[0].path === undefined) return siblings;
    const changes = [...first.changes, ...more.flatMap((each) => each.changes)] as const;
    return [{ changes, places: ownersOf(first), fields: [...new Set(changes.map(fieldNameOf))] }];
  });
}

export function sharedChanges(all: readonly ApiChange[]): SharedChange[] {
  const keyOf = (change: ApiChange): string =>
    JSON.stringify(change.path === undefined ? change : [sortOf(change), declarationOf(change)]);
  return withFieldsJoined([...groupBy(all, keyOf).values()].map((changes) => ({ changes, places: placesOf(changes) })));
}

function subjectOf({ kind, version, path }: ApiChange): string {
  return [kind, version, path].filter((part) => part !== undefined).join(" ");
}

function folded(first: Diagnostic, { changes: [change, ...others] }: SharedChange): Diagnostic {
  if (others.length === 0 || !isProblem(change.code)) return first;
  const more = others.length === 1 ? subjectOf(others[0] as ApiChange) : `${others.length} more places`;
  return {
    ...first,
    message: `${subjectOf(change)}, and ${more}: ${change.message}`,
    fix: fixFor(
      change.code,
      { ...change, path: stepsOf(change) },
      others.map((each) => ({ ...each, path: stepsOf(each) })),
    ),
  };
}

/** The diagnostics, with one for each shared change, located at the first of its places. */
export function foldedDiagnostics({ changes, diagnostics }: DiffResult): Diagnostic[] {
  const sharedOf = new Map(
    sharedChanges(changes).flatMap((shared) => shared.changes.map((change) => [change, shared])),
  );
  return diagnostics.flatMap((each) => {
    const change = changes[each.change ?? -1];
    const shared = change && sharedOf.get(change);
    if (!shared) return each;
    return change === shared.changes[0] ? folded(each, shared) : [];
  });
}
