// Prints the list of changes for a terminal.
import { groupBy } from "../../core/order.js";
import type { ApiChange } from "../../index.js";
import { counted } from "./present.js";
import { printable } from "./printable.js";

export const CATEGORIES = ["breaking", "risky", "accepted", "info"] as const;

export type Category = (typeof CATEGORIES)[number];

export function categoryOf({ accepted, level }: ApiChange): Category {
  return accepted ? "accepted" : level;
}

export function subjectOf({ kind, group, version }: ApiChange): string {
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

export function listChanges(changes: readonly ApiChange[]): string {
  const line = (change: ApiChange): string =>
    `  ${categoryOf(change).padEnd(9)} ${change.path === undefined ? "" : `${change.path}: `}${change.message}`;
  return [...groupBy(condensed(changes), subjectOf)]
    .flatMap(([subject, group]) => [subject, ...group.map(line), ""])
    .map((each) => `${printable(each)}\n`)
    .join("");
}
