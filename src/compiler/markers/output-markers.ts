// Reads the markers of one output from a file's comments. They belong to no declaration, so any sort of comment will
// do, and all else in it is left alone: it may be written for other tools.
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import type { Location } from "../../core/location.js";
import { nearMiss } from "../../core/suggest.js";
import { type BlockLine, commentLines, locateText } from "./block-lines.js";
import type { Comment } from "./comments.js";
import { fencedLines } from "./description.js";
import { flowEnd, parseFlow, unclosed } from "./flow-value.js";
import { parseNamedArguments, withoutRemark } from "./kubebuilder-arguments.js";
import { lastPart, spellingsOf } from "./kubebuilder-reader.js";
import { type Marker, readMarker, reportBadValue } from "./marker.js";
import { type MarkerOutput, OUTPUT_MARKERS } from "./rows/rbac-and-webhooks.js";
import type { MarkerName } from "./table.js";
import { wellFormed, type WrittenValue } from "./written-value.js";

type Lines = readonly [BlockLine, ...BlockLine[]];

const NAMES = Object.keys(OUTPUT_MARKERS) as readonly (keyof typeof OUTPUT_MARKERS)[];

/** What leads the name, its two parts, and the arguments, as in `+kubebuilder:rbac:verbs=get`. */
const KUBEBUILDER_MARKER = /^(\s*)(\+?\s*|@)([a-zA-Z]+):([a-zA-Z]+)(?![a-zA-Z]):?(.*)$/;
const TAG = /(?<=^|\s)@([a-zA-Z]+)(?=[\s{]|$)\s*/g;

/** The lines of each block, and of each run of `//` comments, over which a tag's value may go on. */
function paragraphsOf(comments: readonly Comment[]): BlockLine[][] {
  const paragraphs: BlockLine[][] = [];
  for (const [index, comment] of comments.entries()) {
    const previous = comments[index - 1];
    const goesOn =
      previous?.at.line === comment.at.line - 1 && [previous, comment].every(({ text }) => text.startsWith("//"));
    if (goesOn) paragraphs.at(-1)?.push(...commentLines(comment.text, comment.at));
    else paragraphs.push(commentLines(comment.text, comment.at));
  }
  return paragraphs;
}

class OutputMarkerReader {
  readonly markers: Marker[] = [];

  constructor(
    private readonly output: MarkerOutput,
    private readonly report: DiagnosticReporter,
  ) {}

  readParagraph(lines: readonly BlockLine[]): void {
    const fenced = fencedLines(lines.map(({ text }) => text));
    for (const [index, line] of lines.entries()) {
      if (fenced[index] || this.readKubebuilderLine(line)) continue;
      for (const tag of line.text.matchAll(TAG))
        this.readTag(tag, [line, ...lines.slice(index + 1)], lines.length === 1);
    }
  }

  /** The row of this output that `written` is the name of, or a near miss of. */
  private rowFor(written: string, spell: (name: MarkerName) => string): MarkerName | undefined {
    const meant = nearMiss(written, NAMES.map(spell));
    return NAMES.find((name) => spell(name) === meant && OUTPUT_MARKERS[name].output === this.output);
  }

  private read(name: MarkerName, written: WrittenValue | undefined, spelling: string, at: Location): void {
    const use = { spelling, through: [], weak: false, at };
    try {
      this.markers.push(...readMarker(name, written && wellFormed(written), use, this.report));
    } catch (error) {
      reportBadValue(error, use, this.report);
    }
  }

  private reportMisspelt(written: string, meant: string, at: Location): void {
    const fix = `Did you mean ${meant}?`;
    const suggestion = { written, meant };
    this.report("unknown-marker", { message: `${written} is not a marker. ${fix}`, at, fix, suggestion });
  }

  /** Returns whether the line is one of this output's. */
  private readKubebuilderLine(line: BlockLine): boolean {
    const text = withoutRemark(line.text.trimEnd());
    const [, indent = "", sign = "", prefix = "", word = "", rest = ""] = KUBEBUILDER_MARKER.exec(text) ?? [];
    const spell = (name: MarkerName): string => lastPart(spellingsOf(name)[0]?.name ?? "");
    // The two parts are compared apart, or `+kubebuilder:ac` would be a near miss of `+kubebuilder:rbac`.
    const name = nearMiss(prefix, ["kubebuilder"]) && this.rowFor(word, spell);
    if (!name) return false;
    const [written, spelling] = [`${sign}${prefix}:${word}`, `+kubebuilder:${spell(name)}`];
    const at = locateText([line], indent.length, text.length);
    if (written === spelling) this.read(name, parseNamedArguments(rest), spelling, at);
    else if (sign !== "") this.reportMisspelt(written, spelling, at);
    else if (/^\w+=/.test(rest)) {
      const fix = `Write ${spelling}, or remove the line.`;
      this.report("ineffective-marker", { message: `${written} has no effect without its +.`, at, fix });
    }
    return true;
  }

  /** A tag starts its line, except in a comment of one line. Elsewhere it is prose, unless a map follows it. */
  private readTag({ 0: head, 1: word = "", index }: RegExpExecArray, lines: Lines, isOnlyLine: boolean): void {
    const name = this.rowFor(word, String);
    if (name === undefined) return;
    const value = lines
      .map(({ text }) => text)
      .join("\n")
      .slice(index + head.length);
    const hasMap = value.startsWith("{");
    const startsLine = lines[0].text.slice(0, index).trim() === "";
    const atWord = locateText(lines, index, index + head.trimEnd().length);
    if (!hasMap && !(startsLine && word === name)) return;
    if (word !== name) return this.reportMisspelt(`@${word}`, `@${name}`, atWord);
    if (!startsLine && !isOnlyLine) {
      const fix = "Start a line with it, or put it in backticks if it is prose.";
      return this.report("misplaced-marker", {
        message: `@${name} has no effect in the middle of a line.`,
        at: atWord,
        fix,
      });
    }
    const end = hasMap ? flowEnd(value) : undefined;
    const restOfLine = lines[0].text.slice(index + head.length).trim();
    const plain: WrittenValue | undefined = restOfLine === "" ? undefined : { form: "plain", text: restOfLine };
    const written = end !== undefined ? parseFlow(value.slice(0, end)) : hasMap ? unclosed(value) : plain;
    this.read(
      name,
      written,
      `@${name}`,
      end === undefined ? atWord : locateText(lines, index, index + head.length + end),
    );
  }
}

/** `comments` are those of one file, in order. */
export function readOutputMarkers(
  comments: readonly Comment[],
  output: MarkerOutput,
  report: DiagnosticReporter,
): Marker[] {
  const reader = new OutputMarkerReader(output, report);
  for (const lines of paragraphsOf(comments)) reader.readParagraph(lines);
  return reader.markers;
}
