// Turns the prose of a JSDoc block into a description.
import type { Located, Location } from "../../core/location.js";

export interface ProseLine {
  readonly text: string;
  readonly at: Location;
  readonly fenced: boolean;
  /** The line above it was a tag or a marker. */
  readonly afterMarker: boolean;
}

const FENCE = /^\s*(?:```[^`]*$|~~~)/;
const LINK = /\{@link(?:code|plain)?\s+([^\s|}]+)[\s|]*([^}]*)\}/g;

/** Tells which lines are code. A fence that is never closed is ignored, because it would hide the tags below it. */
export function fencedLines(lines: readonly string[]): boolean[] {
  const fenced = lines.map(() => false);
  let opened: number | undefined;
  for (const [index, line] of lines.entries()) {
    if (!FENCE.test(line)) continue;
    if (opened !== undefined) fenced.fill(true, opened, index + 1);
    opened = opened === undefined ? index : undefined;
  }
  return fenced;
}

export function withoutLinks(text: string): string {
  return text.replace(LINK, (_link, target: string, label: string) => label.trim() || target);
}

const isBlank = (line: ProseLine | undefined): boolean => line?.text.trim() === "";

export function describe(prose: readonly ProseLine[]): Located<string> | undefined {
  const kept: ProseLine[] = [];
  for (const line of prose) {
    if (!line.fenced && line.text.startsWith("---")) break;
    if (!line.fenced && line.text.startsWith("TODO")) continue;
    // Taking out a paragraph of markers must not leave two blank lines.
    if (isBlank(line) && (kept.length === 0 || (line.afterMarker && isBlank(kept.at(-1))))) continue;
    kept.push(line);
  }
  while (isBlank(kept.at(-1))) kept.pop();
  const [first] = kept;
  // A link may be wrapped, so each run of prose between two fences is taken as a whole.
  const runs: { text: string; fenced: boolean }[] = [];
  for (const { text, fenced } of kept) {
    const last = runs.at(-1);
    if (last?.fenced === fenced) last.text += `\n${text}`;
    else runs.push({ text, fenced });
  }
  return (
    first && { value: runs.map(({ text, fenced }) => (fenced ? text : withoutLinks(text))).join("\n"), at: first.at }
  );
}
