// Reads a raw JSDoc block. TypeScript's own JSDoc parser damages values and indentation.
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import type { Location } from "../../core/location.js";
import type { Placement } from "./definition.js";
import { describe, fencedLines, type ProseLine } from "./description.js";
import { isMarkerLine, readKubebuilderMarker } from "./kubebuilder-reader.js";
import { type Marker, type Notes, readMarker } from "./marker.js";
import { MARKERS } from "./table.js";
import { isOrdinaryUse, tagMeaning } from "./tag-names.js";
import { firstTagIndex, nextTagIndex, readTagValue, TAG_WORD } from "./tag-value.js";

interface BlockLine {
  readonly text: string;
  readonly at: Location;
}

// Most blocks are one line with nothing in it to interpret.
const PLAIN_SENTENCE = /^\/\*\* ((?!TODO)[A-Za-z][^@\\\n]*[^@\\\s]) \*\/$/;
const LEADING_TAG = new RegExp(`^(\\s*)${TAG_WORD.source}(?=[\\s=:({["']|$)[ \\t]*`);

/** The block's lines without the comment's own syntax. */
function blockLines(comment: string, start: Location): BlockLine[] {
  const raw = comment
    .slice("/**".length)
    .replace(/(?:(?<=\s)\*+)?\*\/$/, "")
    .split("\n");
  const starless = raw.slice(1).filter((line) => /^\s*[^\s*]/.test(line));
  const indent = starless.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  return raw.map((line, index) => {
    const prefix =
      index === 0 ? line.search(/\S|$/) : (/^\s*\* ?/.exec(line)?.[0].length ?? Math.min(indent, line.length));
    const text = line.slice(prefix).replaceAll("*\\/", "*/");
    const column = prefix + (index === 0 ? start.column + "/**".length : 1);
    return {
      text: index === raw.length - 1 ? text.trimEnd() : text,
      at: { file: start.file, line: start.line + index, column },
    };
  });
}

const shifted = ({ file, line, column }: Location, columns: number): Location => ({
  file,
  line,
  column: column + columns,
});

class BlockReader {
  readonly markers: Marker[] = [];
  readonly prose: ProseLine[] = [];

  constructor(
    private readonly placement: Placement | undefined,
    private readonly report: DiagnosticReporter,
  ) {}

  readOneLine({ text, at }: BlockLine): void {
    if (isMarkerLine(text)) return void this.markers.push(...readKubebuilderMarker(text, at, this.report));
    let position = LEADING_TAG.test(text) ? 0 : firstTagIndex(text);
    this.prose.push({ text: text.slice(0, position).trimEnd(), at, fenced: false, afterMarker: false });
    while (position < text.length) {
      position += this.readTag(text.slice(position), shifted(at, position), true) ?? 1;
      position += nextTagIndex(text.slice(position));
    }
  }

  readLines(lines: readonly BlockLine[]): void {
    const texts = lines.map(({ text }) => text);
    const fenced = fencedLines(texts);
    // As in JSDoc, the lines after another tool's tag belong to that tag.
    let inOtherTag = false;
    let afterMarker = false;
    let resumeAt = 0;
    for (const [index, { text, at }] of lines.entries()) {
      if (index < resumeAt) continue;
      const isProse = fenced[index] === true || !(isMarkerLine(text) || LEADING_TAG.test(text));
      if (isProse) {
        if (!inOtherTag) this.prose.push({ text, at, fenced: fenced[index] === true, afterMarker });
      } else if (isMarkerLine(text)) {
        this.markers.push(...readKubebuilderMarker(text.trimStart(), shifted(at, text.search(/\S/)), this.report));
      } else {
        const rest = texts.slice(index).join("\n");
        const length = this.readTag(rest, at, false);
        inOtherTag = length === undefined;
        resumeAt = index + rest.slice(0, length ?? 0).split("\n").length;
      }
      afterMarker = !isProse;
    }
  }

  /** Reads the tag at the start of `text`. Gives the length taken, or nothing for another tool's tag. */
  private readTag(text: string, lineStart: Location, oneLineBlock: boolean): number | undefined {
    const [head = "", indent = "", word = ""] = LEADING_TAG.exec(text) ?? [];
    const at = shifted(lineStart, indent.length);
    const meaning = tagMeaning(word);
    if (meaning.is === "mistake") {
      const fix = meaning.meant && `Did you mean ${meaning.meant}?`;
      this.report("unknown-marker", { message: `@${word} is not a tag.${fix ? ` ${fix}` : ""}`, at, fix });
    }
    if (meaning.is !== "marker") return undefined;

    const { name, through } = meaning;
    const rest = text.slice(head.length);
    const restOfLine = rest.slice(0, oneLineBlock ? nextTagIndex(rest) : rest.search(/\n|$/)).trim();
    if (through.length === 0 && isOrdinaryUse(name, restOfLine, this.placement)) return undefined;
    const use = { spelling: `@${word}`, through, weak: false, at };
    if (/[=:]/.test(text.charAt(indent.length + use.spelling.length))) {
      const message = `${use.spelling} takes its value after a space, not after "${rest.charAt(0)}".`;
      this.report("bad-marker-value", { message, at });
      return undefined;
    }
    const { written, length } = readTagValue(rest, MARKERS[name].value.extent, name === "rule", oneLineBlock);
    this.markers.push(...readMarker(name, written, use, this.report));
    return head.length + length;
  }
}

/** `comment` is the block with its delimiters, and `at` is where it starts. */
export function readDocBlock(
  comment: string,
  at: Location,
  placement: Placement | undefined,
  report: DiagnosticReporter,
): Notes {
  const plain = PLAIN_SENTENCE.exec(comment)?.[1];
  if (plain !== undefined) return { description: { value: plain, at: shifted(at, "/** ".length) }, markers: [] };
  const lines = blockLines(comment, at);
  const reader = new BlockReader(placement, report);
  const [first] = lines;
  if (first && lines.length === 1) reader.readOneLine(first);
  else reader.readLines(lines);
  return { description: describe(reader.prose), markers: reader.markers };
}

/** For a block that was not written for us: all of it is text. */
export function readProseBlock(comment: string, at: Location): Notes["description"] {
  return describe(blockLines(comment, at).map((line) => ({ ...line, fenced: false, afterMarker: false })));
}
