// Reads a raw JSDoc block. TypeScript's own JSDoc parser damages values and indentation.
import type { Location } from "../../core/location.js";
import { type BlockLine, blockLines, locateText } from "./block-lines.js";
import { type FindConstant, namesConstant, withConstants } from "./constants.js";
import type { Placement } from "./definition.js";
import { describe, fencedLines, type ProseLine, withoutLinks } from "./description.js";
import { isMarkerLine, readKubebuilderMarker } from "./kubebuilder-reader.js";
import { type Marker, type MarkerUse, type Notes, readMarker, reportBadValue } from "./marker.js";
import { type LocateSpan, MAY_BE_MARKER, reportMarkersInProse, reportTagsInValue } from "./near-markers.js";
import { type CommentReporter, reportForeignTag } from "./other-tools.js";
import { type MarkerName, MARKERS } from "./table.js";
import { isOrdinaryUse, tagMeaning } from "./tag-names.js";
import { firstTagIndex, nextTagIndex, opensFlow, readTagValue, TAG_WORD } from "./tag-value.js";
import type { WrittenValue } from "./written-value.js";

// Most blocks are one line with nothing in it to interpret.
const PLAIN_SENTENCE = /^\/\*\* ((?!TODO)[A-Za-z][^@\\\n]*[^@\\\s]) \*\/$/;
const LEADING_TAG = new RegExp(`^(\\s*)${TAG_WORD.source}(?=[\\s=:({["']|$)[ \\t]*`);

class BlockReader {
  readonly markers: Marker[] = [];
  readonly prose: ProseLine[] = [];
  deprecated: string | undefined;

  constructor(
    private readonly placement: Placement | undefined,
    private readonly report: CommentReporter,
    private readonly findConstant: FindConstant | undefined,
  ) {}

  private get isOnDeclaration(): boolean {
    return this.placement !== undefined && this.placement !== "folder";
  }

  readOneLine(line: BlockLine): void {
    const { text, at } = line;
    if (isMarkerLine(text)) return this.readMarkerLine(line);
    let position = LEADING_TAG.test(text) ? 0 : firstTagIndex(text);
    this.prose.push({ text: text.slice(0, position).trimEnd(), at, fenced: false, afterMarker: false });
    this.checkProse(text.slice(0, position), line);
    while (position < text.length) {
      position +=
        this.readTag(
          text.slice(position),
          (start, end) => locateText([line], position + start, position + end),
          true,
        ) ?? 1;
      position += nextTagIndex(text.slice(position));
    }
  }

  readLines(lines: readonly BlockLine[]): void {
    const texts = lines.map(({ text }) => text);
    const fenced = fencedLines(texts);
    // As in JSDoc, the lines after another tool's tag belong to that tag.
    let inOtherTag = false;
    let inExample = false;
    let afterMarker = false;
    let resumeAt = 0;
    for (const [index, line] of lines.entries()) {
      if (index < resumeAt) continue;
      const { text, at } = line;
      const isProse = fenced[index] === true || !(isMarkerLine(text) || LEADING_TAG.test(text));
      if (isProse) {
        if (!inOtherTag) this.prose.push({ text, at, fenced: fenced[index] === true, afterMarker });
        if (!fenced[index] && !inExample) this.checkProse(text, line);
      } else if (isMarkerLine(text)) {
        this.readMarkerLine(line);
      } else {
        const rest = texts.slice(index).join("\n");
        const length = this.readTag(
          rest,
          (start, end) => locateText([line, ...lines.slice(index + 1)], start, end),
          false,
        );
        inOtherTag = length === undefined;
        inExample = inOtherTag && /^\s*@example\b/.test(text);
        if (inOtherTag && !inExample && !text.includes("@kubebuilder:")) this.checkProse(text, line);
        resumeAt = index + rest.slice(0, length ?? 0).split("\n").length;
      }
      afterMarker = !isProse;
    }
  }

  /** `text` is the start of `line`, or all of it. */
  private checkProse(text: string, line: BlockLine): void {
    if (this.placement === undefined) return;
    reportMarkersInProse(text, this.placement, (start, end) => locateText([line], start, end), this.report);
  }

  private readMarkerLine(line: BlockLine): void {
    const start = line.text.search(/\S/);
    const locate = (length: number): Location => locateText([line], start, start + length);
    this.markers.push(...readKubebuilderMarker(line.text.slice(start), locate, this.report));
  }

  /** Reads the tag at the start of `text`. Returns the length taken, or nothing for another tool's tag. */
  private readTag(text: string, locate: LocateSpan, oneLineBlock: boolean): number | undefined {
    const [head = "", indent = "", word = ""] = LEADING_TAG.exec(text) ?? [];
    const spelling = `@${word}`;
    const wordEnd = indent.length + spelling.length;
    const meaning = tagMeaning(word);
    if (meaning.is === "mistake") {
      const fix = meaning.meant && `Did you mean ${meaning.meant}?`;
      this.report("unknown-marker", {
        message: `${spelling} is not a tag.${fix ? ` ${fix}` : ""}`,
        at: locate(indent.length, wordEnd),
        fix,
        suggestion: meaning.meant === undefined ? undefined : { written: spelling, meant: meaning.meant },
      });
    }
    const rest = text.slice(head.length);
    const restOfLine = rest.slice(0, oneLineBlock ? nextTagIndex(rest) : rest.search(/\n|$/)).trim();
    if (meaning.is !== "marker") {
      if (this.isOnDeclaration) reportForeignTag(word, restOfLine, locate(indent.length, wordEnd), this.report);
      return undefined;
    }

    const { name, through } = meaning;
    if (through.length === 0 && isOrdinaryUse(name, restOfLine, this.placement)) {
      // As in JSDoc, its text runs to the next tag.
      const toNextTag = oneLineBlock ? restOfLine : rest.slice(0, rest.search(/\n\s*[@+][a-zA-Z]|$/));
      if (name === "deprecated") this.deprecated = withoutLinks(toNextTag.replace(/^:/, "").trim());
      return undefined;
    }
    if (/[=:]/.test(text.charAt(wordEnd))) {
      const message = `${spelling} takes its value after a space, not after "${rest.charAt(0)}".`;
      this.report("bad-marker-value", { message, at: locate(indent.length, wordEnd + 1) });
      return undefined;
    }
    const { extent } = MARKERS[name].value;
    const { written, length } = readTagValue(rest, extent, oneLineBlock);
    const whole = text.slice(0, head.length + length).trimEnd();
    const use = { spelling, through, weak: false, at: locate(indent.length, whole.length) };
    const source = whole.slice(head.length);
    const markers = this.readValue(name, source, written, use);
    this.markers.push(...markers);
    if (markers.length > 0 && source.includes("@") && extent !== "expression" && !opensFlow(source, extent)) {
      if (extent === "prose") reportMarkersInProse(whole, this.placement, locate, this.report);
      else reportTagsInValue(whole, spelling, this.placement, locate, this.report);
    }
    return head.length + length;
  }

  /** `source` is the text of the value. */
  private readValue(name: MarkerName, source: string, asWritten: WrittenValue | undefined, use: MarkerUse): Marker[] {
    const definition = MARKERS[name];
    try {
      const written = asWritten && withConstants(source, asWritten, definition.value.extent, this.findConstant);
      const text =
        definition.likelyMistake && (written?.form === "plain" || written?.form === "malformed")
          ? written.text
          : undefined;
      const unquoted = text === undefined ? undefined : { text, namesConstant: namesConstant(text, this.findConstant) };
      return readMarker(name, written, { ...use, unquoted }, this.report);
    } catch (error) {
      reportBadValue(error, use, this.report);
      return [];
    }
  }
}

/** `comment` is the block with its delimiters, and `at` is where it starts. */
export function readDocBlock(
  comment: string,
  at: Location,
  placement: Placement | undefined,
  report: CommentReporter,
  findConstant?: FindConstant,
): Notes {
  const plain = PLAIN_SENTENCE.exec(comment)?.[1];
  if (plain !== undefined && !MAY_BE_MARKER.test(plain)) {
    const start = { file: at.file, line: at.line, column: at.column + "/** ".length };
    return { description: { value: plain, at: start }, markers: [] };
  }
  const lines = blockLines(comment, at);
  const reader = new BlockReader(placement, report, findConstant);
  const [first] = lines;
  if (first && lines.length === 1) reader.readOneLine(first);
  else reader.readLines(lines);
  return { description: describe(reader.prose), markers: reader.markers, deprecated: reader.deprecated };
}

/** Reads a block that was not written for crdgen, in which nothing is a tag. */
export function readProseBlock(comment: string, at: Location): Notes["description"] {
  return describe(blockLines(comment, at).map((line) => ({ ...line, fenced: false, afterMarker: false })));
}
