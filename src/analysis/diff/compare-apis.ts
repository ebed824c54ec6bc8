// Every change between two sets of CRDs.
import { sortedBy } from "../../core/order.js";
import type { Crd } from "../../schema/crd.js";
import { type AcceptedChange, isAccepted } from "./acceptance.js";
import { type Change, type ChangeCode, levelOf } from "./change.js";
import { compareCrds } from "./compare-crds.js";
import { newSkew } from "./new-skew.js";
import { type Pair, pairUp } from "./pair-up.js";

/** The two states of one CRD. A CRD that is new or gone has only one. */
type CrdStates = Pair<Crd> | { before: Crd; after?: undefined } | { before?: undefined; after: Crd };

export interface CrdChange extends Change {
  readonly group: string;
  /** The CRDs that `wasAt` and `at` lead into. */
  readonly crds: Partial<Pair<Crd>>;
  /** Whether it is a breaking or risky change that the user has accepted. */
  readonly accepted: boolean;
}

export interface Acceptance {
  readonly accept?: readonly AcceptedChange[];
  /** Codes of which every change is accepted. */
  readonly allow?: readonly string[];
}

/** Matches by name and then by kind, so that a new plural is one change, not one CRD removed and another added. */
function matchCrds(before: readonly Crd[], after: readonly Crd[]): CrdStates[] {
  const { added, removed, kept } = pairUp(before, after, ({ metadata }) => metadata.name);
  const renamed = pairUp(removed, added, ({ spec }) => `${spec.names.kind}.${spec.group}`).kept;
  return [
    ...kept,
    ...renamed,
    ...removed.filter((crd) => !renamed.some((pair) => pair.before === crd)).map((crd) => ({ before: crd })),
    ...added.filter((crd) => !renamed.some((pair) => pair.after === crd)).map((crd) => ({ after: crd })),
  ];
}

function wholeCrd({ metadata, spec }: Crd, code: ChangeCode, predicate: string): Change {
  const message = `The CRD ${metadata.name} ${predicate}.`;
  return { level: levelOf(code), code, kind: spec.names.kind, message, at: ["spec", "names", "kind"] };
}

async function changesBetween({ before, after }: CrdStates): Promise<Change[]> {
  if (!before) return [wholeCrd(after, "crd-added", "is new"), ...newSkew(undefined, after)];
  return after ? compareCrds(before, after) : [wholeCrd(before, "crd-removed", "was removed")];
}

/** The changes are sorted by kind, version and field path. */
export async function compareApis(
  before: readonly Crd[],
  after: readonly Crd[],
  { accept, allow = [] }: Acceptance = {},
): Promise<CrdChange[]> {
  const changes: CrdChange[] = [];
  for (const crds of matchCrds(before, after)) {
    const { group } = (crds.before ?? crds.after).spec;
    for (const change of await changesBetween(crds)) {
      const accepted = change.level !== "info" && (allow.includes(change.code) || isAccepted(change, accept));
      changes.push({ ...change, group, crds, accepted });
    }
  }
  return sortedBy(changes, ({ kind, group }) => `${kind} ${group}`);
}
