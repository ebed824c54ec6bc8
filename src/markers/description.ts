// Turns the prose of a JSDoc block into a description.
import type { Located, Location } from "../model/location.js";

export interface ProseLine {
  readonly text: string;
  readonly at: Location;
  readonly fenced: boolean;
  /** The line above it was a tag or a marker. */
  readonly afterMarker: boolean;
}

const FENCE = /^\s*(?:```[^`]*$|~~~)/;
const LINK = /\{@link(?:code|plain)?\s+([^\s|}]+)[\s|]*([^}]*)\}/g;

/** Which lines are code. A fence that is never closed counts for nothing, or it would swallow the tags below. */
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
  const unlink = (text: string): string =>
    text.replace(LINK, (_link, target: string, label: string) => label.trim() || target);
  const [first] = kept;
  return first && { value: kept.map(({ text, fenced }) => (fenced ? text : unlink(text))).join("\n"), at: first.at };
}
