// Prints the list of changes for a terminal.
import { groupBy, sortedBy } from "../../core/order.js";
import type { ApiChange } from "../../index.js";
import { fieldNameOf, type SharedChange, sharedChanges } from "./changes-shared.js";
import { counted } from "./present.js";
import { printable } from "./printable.js";

export const CATEGORIES = ["breaking", "risky", "accepted", "info"] as const;

const SHARED = "In several places";

export type Category = (typeof CATEGORIES)[number];

export function categoryOf({ accepted, level }: ApiChange): Category {
  return accepted ? "accepted" : level;
}

function subjectOf({ kind, group, version }: Pick<ApiChange, "kind" | "group" | "version">): string {
  return version === undefined ? `${kind} (${group})` : `${kind} (${group}/${version})`;
}

/** A release rewords many descriptions, which would bury the rest. So several in one version become one line. */
export function condensed(changes: readonly ApiChange[]): ApiChange[] {
  return [...groupBy(changes, subjectOf).values()].flatMap((group) => {
    const [first, ...more] = group.filter(({ code }) => code === "documentation-changed");
    if (!first || more.length === 0) return group;
    const message = `The documentation changed in ${more.length + 1} places.`;
    return [...group.filter(({ code }) => code !== first.code), { ...first, path: undefined, message }];
  });
}

export function changeTally(changes: readonly ApiChange[]): string {
  if (changes.length === 0) return "No changes.";
  const count = (category: Category): number => changes.filter((change) => categoryOf(change) === category).length;
  const accepted = count("accepted") > 0 ? `, ${count("accepted")} accepted` : "";
  return `${counted(changes.length, "change")}: ${count("breaking")} breaking, ${count("risky")} risky${accepted}.`;
}

function line(change: ApiChange, field = change.path): string {
  return `  ${categoryOf(change).padEnd(9)} ${field === undefined ? "" : `${field}: `}${change.message}`;
}

function headingOf({ places: [place, another] }: SharedChange): string {
  return place && !another ? subjectOf({ ...place, version: place.versions.join(", ") || undefined }) : SHARED;
}

function linesOf({ changes, places }: SharedChange): string[] {
  if (places.length === 1) return [...new Set(changes.map((change) => line(change)))];
  return [
    line(changes[0], [...new Set(changes.map(fieldNameOf))].join(", ")),
    ...places.map(({ kind, versions, path }) => `              ${kind} ${versions.join(", ")} ${path}`),
  ];
}

export function listChanges(changes: readonly ApiChange[]): string {
  const sections = [...groupBy(sharedChanges(condensed(changes)), headingOf)];
  // The sort is stable, so it only moves the sections of one kind together, and the shared one to the end.
  return sortedBy(sections, ([heading, [first]]) => {
    const { kind, group } = first.changes[0];
    return heading === SHARED ? "1" : `0${kind} ${group}`;
  })
    .flatMap(([heading, section]) => [heading, ...section.flatMap(linesOf), ""])
    .map((each) => `${printable(each)}\n`)
    .join("");
}
