// Finds where the markers of a comment stand, in both spellings, however much of each has been written.
import { commentLines } from "../../../compiler/markers/block-lines.js";
import { fencedLines } from "../../../compiler/markers/description.js";
import { flowEnd } from "../../../compiler/markers/flow-value.js";
import { ITEMS, type Spelling, spellingsOf } from "../../../compiler/markers/kubebuilder-reader.js";
import type { ElementStep } from "../../../compiler/markers/marker.js";
import { VALIDATION } from "../../../compiler/markers/rows/schema/common.js";
import { EVERY_MARKER_NAME, type MarkerName, MARKERS } from "../../../compiler/markers/table.js";
import { tagMeaning } from "../../../compiler/markers/tag-names.js";
import { opensFlow, readTagValue } from "../../../compiler/markers/tag-value.js";
import type { ValueHints } from "../../../compiler/markers/value-syntax.js";
import type { SourceComment } from "../../../compiler/parse/comments/outline.js";
import { ownValue } from "../../../core/json.js";
import { groupBy } from "../../../core/order.js";
import type { Span } from "../workspace/source-text.js";
import { KUBEBUILDER_DIALECT, TAG_DIALECT, type ValuePart, ValueScanner } from "./value-parts.js";

export interface WrittenMarker extends Span {
  readonly sign: "@" | "+";
  /** Where its name ends. */
  readonly nameEnd: number;
  /** None for an unknown name, and several for a kubebuilder marker whose arguments are rows of their own. */
  readonly names: readonly MarkerName[];
  readonly through: readonly ElementStep[];
  /** Its keys are those of this spelling. */
  readonly hints: ValueHints;
  readonly parts: readonly ValuePart[];
}

const MARKER_START = /(?<=^|\s)(?:@[\w.]*|\+[\w:]*)/g;
const SPELLINGS = groupBy(EVERY_MARKER_NAME.flatMap(spellingsOf), ({ name }) => name);

export function takesNamedArguments({ marker, argument }: Spelling): boolean {
  return argument !== undefined || MARKERS[marker].value.keys !== undefined;
}

function hintsOf(spellings: readonly [Spelling, ...Spelling[]]): ValueHints {
  const [{ marker, argument, keys: renamed = {} }] = spellings;
  const { value } = MARKERS[marker];
  if (argument !== undefined)
    return { keys: Object.fromEntries(spellings.map((each) => [each.argument ?? "", MARKERS[each.marker].value])) };
  const theirs = (ours: string): string => Object.keys(renamed).find((key) => renamed[key] === ours) ?? ours;
  const entries = Object.entries(value.keys ?? {}).map(([key, hints]) => [theirs(key), hints] as const);
  return value.keys ? { keys: Object.fromEntries(entries) } : value;
}

/** The comments' text with their own syntax blanked, so that each character keeps its offset. */
function blanked(comments: readonly SourceComment[], base: number): string {
  let text = "";
  for (const comment of comments) {
    const written = comment.text.split("\n");
    const lines = commentLines(comment.text, comment.at).map(({ raw, at }, index) => {
      const indent = at.column - (index === 0 ? comment.at.column : 1);
      return (" ".repeat(indent) + raw).padEnd(written[index]?.length ?? 0);
    });
    text = (text && `${text}\n`).padEnd(comment.pos - base) + lines.join("\n");
  }
  return text;
}

class CommentScanner {
  private readonly text: string;
  private readonly base: number;
  private readonly isOneLine: boolean;

  constructor(comments: readonly [SourceComment, ...SourceComment[]]) {
    this.base = comments[0].pos;
    this.text = blanked(comments, this.base);
    this.isOneLine = !this.text.includes("\n");
  }

  markers(): WrittenMarker[] {
    const { text, base } = this;
    const fenced = fencedLines(text.split("\n"));
    const markers: WrittenMarker[] = [];
    for (const { 0: word, index } of text.matchAll(MARKER_START)) {
      const lines = text.slice(0, index).split("\n");
      const isTag = word.startsWith("@");
      const canStart = lines.at(-1)?.trim() === "" || (isTag && this.isOneLine);
      if (!canStart || fenced[lines.length - 1] || base + index < (markers.at(-1)?.end ?? 0)) continue;
      markers.push(isTag ? this.tag(word, index) : this.kubebuilderMarker(word, index));
    }
    return markers;
  }

  private withoutValue(word: string, index: number): WrittenMarker {
    const [start, end] = [this.base + index, this.base + index + word.length];
    const sign = word.startsWith("@") ? "@" : "+";
    return { sign, start, nameEnd: end, end, names: [], through: [], hints: {}, parts: [] };
  }

  private tag(word: string, index: number): WrittenMarker {
    const meaning = tagMeaning(word.slice(1));
    const name = meaning.is === "marker" ? meaning.name : EVERY_MARKER_NAME.find((each) => `@${each}` === word);
    const bare = this.withoutValue(word, index);
    if (name === undefined) return bare;
    const { value } = MARKERS[name];
    const known = { ...bare, names: [name], through: meaning.is === "marker" ? meaning.through : [], hints: value };
    const from = index + word.length + 1;
    if (!/[ \t]/.test(this.text.charAt(from - 1))) return known;

    const start = from + this.text.slice(from).search(/[^ \t]|$/);
    const flow = this.flowLength(this.text.slice(start), name);
    const end = start + (flow ?? this.plainLength(this.text.slice(start), name));
    const scanner = new ValueScanner(this.text.slice(0, end), from, this.base, TAG_DIALECT);
    if (flow !== undefined) scanner.value();
    else if (value.extent === "list") scanner.items();
    // What follows the first word of prose is no value to complete.
    else scanner.plain(value.extent === "prose" ? /\S*/y : /[^]*/y);
    return { ...known, end: this.base + end, parts: scanner.parts };
  }

  /** A quote or a bracket that is not closed yet reaches to the next marker. */
  private flowLength(rest: string, name: MarkerName): number | undefined {
    const { extent, keys } = MARKERS[name].value;
    if (!opensFlow(rest, extent) && !(keys && /^\{\s*\w*\s*(?:\}|$)/m.test(rest.trimEnd()) && rest.startsWith("{")))
      return undefined;
    const end = flowEnd(rest);
    if (end === undefined) return rest.search(/\n\s*[@+][a-zA-Z]|$/);
    return /^[ \t]*(?:[@\n]|$)/.test(rest.slice(end)) ? end : undefined;
  }

  /** In a block of one line, a tag that is still being written ends the value before it. */
  private plainLength(rest: string, name: MarkerName): number {
    const { extent, placeholder } = MARKERS[name].value;
    const { length } = readTagValue(rest, extent, this.isOneLine);
    if (!this.isOneLine || extent === "line" || extent === "expression") return length;
    return rest.slice(0, length).search(placeholder === "" ? /(?<=^|\s)@|$/ : /(?<=\s)@|$/);
  }

  private kubebuilderMarker(word: string, index: number): WrittenMarker {
    const through: ElementStep[] = [];
    let fullName = word.slice(1);
    for (; fullName.startsWith(ITEMS); fullName = fullName.replace(ITEMS, VALIDATION)) through.push("items");
    // After the name of a marker with named arguments come a colon and the first of them.
    const name = SPELLINGS.has(fullName) ? fullName : fullName.replace(/:\w*$/, "");
    const spellings = SPELLINGS.get(name);
    const nameEnd = index + word.length - (fullName.length - name.length);
    const isNamed = spellings !== undefined && takesNamedArguments(spellings[0]);
    const joiner = (isNamed ? /^:/ : /^:?=/).exec(this.text.slice(nameEnd))?.[0];
    if (!spellings || (name !== fullName && joiner === undefined)) return this.withoutValue(word, index);

    const bare = this.withoutValue(this.text.slice(index, nameEnd), index);
    const known = { ...bare, names: spellings.map(({ marker }) => marker), through, hints: hintsOf(spellings) };
    if (joiner === undefined) return known;
    const end = index + this.text.slice(index).search(/\n|$/);
    const scanner = new ValueScanner(this.text.slice(0, end), nameEnd + joiner.length, this.base, KUBEBUILDER_DIALECT);
    if (isNamed) scanner.entries([], "=");
    else scanner.value();
    return { ...known, end: this.base + end, parts: scanner.parts };
  }
}

/** `comments` are one block, or a run of `//` lines. */
export function writtenMarkers([first, ...rest]: readonly SourceComment[]): WrittenMarker[] {
  return first ? new CommentScanner([first, ...rest]).markers() : [];
}

/** What the table says of a part's place. Within a value of the marker's own schema, the table goes no deeper. */
export function hintsFor({ hints }: WrittenMarker, { keys }: ValuePart): ValueHints {
  return keys.reduce((outer, key) => (outer.subject === "instance" ? outer : (ownValue(outer.keys, key) ?? {})), hints);
}
