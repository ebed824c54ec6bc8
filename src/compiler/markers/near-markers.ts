// Finds text that was meant as a marker, but that is read as prose or as a part of another tag's value.
import type { Location } from "../../core/location.js";
import type { Placement } from "./definition.js";
import { readKubebuilderMarker } from "./kubebuilder-reader.js";
import type { Marker } from "./marker.js";
import type { CommentReporter } from "./other-tools.js";
import { type MarkerName, MARKERS } from "./table.js";
import { isOrdinaryUse, tagMeaning } from "./tag-names.js";
import { readTagValue, TAG_AFTER_SPACE } from "./tag-value.js";
import { BadValue, type WrittenValue } from "./written-value.js";

/** Returns the place between two offsets in the text that is being searched. */
export type LocateSpan = (start: number, end: number) => Location;

/** Most prose has none of these, and needs no closer look. */
export const MAY_BE_MARKER = /[+=@\uff0b]|kubebuilder:|k8s:/;

const MARKER_AFTER_JUNK = /^(\s*)((?:[^\w\s`"'(]\s*){0,3})([a-zA-Z][\w:]*)((?:\s*=.*)?)$/;
const MARKER_AFTER_PROSE = /(?<=\s)\+([a-zA-Z][\w:]*)(?:=.*)?$/;
const SENTENCE_END = /[.!?;)]\s+$/;
/** After one of these words, a tag is only being mentioned in a sentence. */
const MENTION = /\b(?:the|an?|its|no|this|that|of|with|by|as|in|from|and|or|see|uses?)\s+$/i;
/** One word, a list of words, or a rule. */
const UNLIKE_PROSE = /^[^\s,]*[^\s,.](?:,\s*[^\s,]+)*$|\b(?:self|oldSelf)\b/;

const isInCode = (before: string): boolean => before.split("`").length % 2 === 0;

/** The markers that the text would be after a `+`: none if it would be a misspelt one, and nothing if it is prose. */
function markersIn(text: string): Marker[] | undefined {
  let isMisspelt = false as boolean;
  const at = { file: "", line: 1, column: 1 };
  const markers = readKubebuilderMarker(
    `+${text}`,
    () => at,
    () => (isMisspelt = text.startsWith("kubebuilder:")),
  );
  return markers.length > 0 || isMisspelt ? markers : undefined;
}

/** `text` is one line of a comment, without the comment's own syntax. */
export function reportMangledMarker(text: string, locate: LocateSpan, report: CommentReporter): boolean {
  const [whole, indent = "", junk = "", name = "", value = ""] = MARKER_AFTER_JUNK.exec(text.trimEnd()) ?? [];
  // A marker behind a second // has been commented out on purpose.
  if (whole === undefined || junk.includes("//")) return false;
  // Without a plus, "optional" and "default=5" are prose.
  const isUnmistakable = name.includes(":") || (/[a-z][A-Z]/.test(name) && value !== "");
  const marker = name + value.replace(/^\s*=\s*/, "=");
  const meant = isUnmistakable || /[+\uff0b]/.test(junk) ? markersIn(marker) : undefined;
  if (!meant) return false;
  report("unread-marker", {
    message: `${junk}${name} is not read as a marker, because it does not start with a single + and no space.`,
    at: locate(indent.length, whole.length),
    fix: `Write +${marker}`,
    meant,
    isOtherTools: true,
  });
  return true;
}

function reportMarkerAfterProse(text: string, locate: LocateSpan, report: CommentReporter): void {
  const found = MARKER_AFTER_PROSE.exec(text.trimEnd());
  if (!found) return;
  const { 0: marker, 1: name = "", index } = found;
  const before = text.slice(0, index);
  const isMeant = SENTENCE_END.test(before) || (name.includes(":") && marker.includes("="));
  const meant = isMeant && !isInCode(before) ? markersIn(marker.slice(1)) : undefined;
  if (!meant) return;
  report("unread-marker", {
    message: `+${name} follows text on its line, so it is read as prose.`,
    at: locate(index, index + marker.length),
    fix: `Put ${marker} on a line of its own, or in backticks if it is prose.`,
    meant,
    isOtherTools: true,
  });
}

function takes(name: MarkerName, written: WrittenValue | undefined): boolean {
  try {
    MARKERS[name].value.read(written);
    return true;
  } catch (error) {
    if (error instanceof BadValue) return false;
    throw error;
  }
}

interface LaterTag {
  readonly name: MarkerName;
  readonly spelling: string;
  readonly start: number;
  /** The offset of the end of its value. */
  readonly end: number;
  readonly written: WrittenValue | undefined;
  readonly value: string;
}

/** Returns our tags that follow other text on a line. */
function laterTags(text: string, placement: Placement | undefined): LaterTag[] {
  return [...text.matchAll(TAG_AFTER_SPACE)].flatMap(({ 0: spelling, 1: word = "", index: start }) => {
    const meaning = tagMeaning(word);
    if (meaning.is !== "marker" || text.slice(0, start).trim() === "") return [];
    const rest = text.slice(start + spelling.length).trimStart();
    const { written, length } = readTagValue(rest, MARKERS[meaning.name].value.extent, true);
    const value = rest.slice(0, length).trim();
    if (isOrdinaryUse(meaning.name, value, placement)) return [];
    const end = value === "" ? start + spelling.length : text.length - rest.length + value.length;
    return [{ name: meaning.name, spelling, start, end, written, value }];
  });
}

/** Tells "Its name. @maxLength 3" from "where the @default value is used". */
function isMeantAsTag({ name, start, written, value }: LaterTag, text: string): boolean {
  const before = text.slice(0, start);
  if (isInCode(before)) return false;
  const isValid = value.startsWith("{@link") || takes(name, written);
  // A number may have a remark after it, as in "@maxLength 3 characters".
  if (SENTENCE_END.test(before)) return isValid || /^-?\d/.test(value);
  if (!isValid || value === "") return false;
  const couldBeProse = takes(name, { form: "plain", text: "word" }) && /^\p{L}/u.test(value);
  return !couldBeProse || (UNLIKE_PROSE.test(value) && !MENTION.test(before));
}

/** `text` is one line of a JSDoc block that is read as prose. */
export function reportMarkersInProse(
  text: string,
  placement: Placement | undefined,
  locate: LocateSpan,
  report: CommentReporter,
): void {
  if (!MAY_BE_MARKER.test(text) || text.startsWith("TODO") || reportMangledMarker(text, locate, report)) return;
  reportMarkerAfterProse(text, locate, report);
  for (const { spelling, start, end } of laterTags(text, placement).filter((tag) => isMeantAsTag(tag, text))) {
    report("unread-marker", {
      message: `${spelling} follows text in a block of several lines, so it is read as prose.`,
      at: locate(start, end),
      fix: `Put ${text.slice(start, end)} on a line of its own, or in backticks if it is prose.`,
    });
  }
}

/** `text` starts at the tag `owner`, and ends with the unquoted value of that tag. */
export function reportTagsInValue(
  text: string,
  owner: string,
  placement: Placement | undefined,
  locate: LocateSpan,
  report: CommentReporter,
): void {
  for (const { spelling, start, end } of laterTags(text, placement)) {
    // The value itself may be such a word, as in `@default @title`.
    if (text.slice(0, start).trim() === owner) continue;
    report("unread-marker", {
      message: `${spelling} is read as a part of the value of ${owner}, which takes the rest of its line.`,
      at: locate(start, end),
      fix: `Put ${text.slice(start, end)} on a line of its own, or quote the value of ${owner} if it is a part of that.`,
    });
  }
}
