// The short diffs that `verify` and `flake` print.
import { diffArrays, structuredPatch } from "diff";
import { excerpt } from "../../core/excerpt.js";
import { canonicalText, isJsonList, sameJson, showJson } from "../../core/json.js";
import type { MaybeJson } from "../../core/json-diff.js";

const MAX_LINES = 24;
const MAX_COLUMNS = 160;

export interface TitledChange {
  readonly title: string;
  readonly before: MaybeJson;
  readonly after: MaybeJson;
}

function textLines(before: string, after: string): string[] {
  const patch = structuredPatch("", "", before, after, "", "", { context: 1, maxEditLength: 2000 });
  if (!patch) return ["They have too little in common to compare."];
  return patch.hunks.flatMap(({ oldStart, lines }) => [`line ${oldStart}`, ...lines]);
}

function changedLines({ before, after }: TitledChange): string[] {
  const line = (sign: string, value: MaybeJson): string[] =>
    value === undefined ? [] : [`${sign} ${showJson(value)}`];
  if (typeof before === "string" && typeof after === "string" && `${before}${after}`.includes("\n"))
    return textLines(before, after).filter((each) => /^[-+]/.test(each));
  if (!isJsonList(before) || !isJsonList(after) || canonicalText(before).length < MAX_COLUMNS)
    return [...line("-", before), ...line("+", after)];
  return diffArrays([...before], [...after], { comparator: sameJson }).flatMap(({ added, removed, value }) =>
    added || removed ? value.flatMap((item) => line(added ? "+" : "-", item)) : [],
  );
}

function truncated(lines: readonly string[]): string {
  const shown = lines.slice(0, MAX_LINES).map((line) => excerpt(line, MAX_COLUMNS));
  return [...shown, ...(lines.length > MAX_LINES ? [`... and ${lines.length - MAX_LINES} more lines`] : [])].join("\n");
}

export function showValueDiff(changes: readonly TitledChange[]): string {
  return truncated(changes.flatMap((change) => [change.title, ...changedLines(change)]));
}

export function showTextDiff(before: string, after: string): string {
  return truncated(textLines(before, after));
}
