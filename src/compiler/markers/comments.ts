// Reads the comments on one declaration, in both spellings.
import type { DiagnosticReporter } from "../../core/diagnostic.js";
import { isInPackage } from "../../core/file-path.js";
import { sameJson } from "../../core/json.js";
import type { Location } from "../../core/location.js";
import { compareText } from "../../core/order.js";
import type { FindConstant } from "./constants.js";
import type { Placement } from "./definition.js";
import { readDocBlock } from "./doc-block.js";
import { isMarkerLine, readKubebuilderMarker } from "./kubebuilder-reader.js";
import { K8S } from "./kubernetes-markers.js";
import { type Marker, markersNamed, markersOf, type Notes } from "./marker.js";
import { MAY_BE_MARKER, reportMangledMarker } from "./near-markers.js";
import type { CommentFinding, CommentReporter } from "./other-tools.js";
import { notRestated } from "./restated.js";
import { isSchemaMarker, MARKERS } from "./table.js";

export interface Comment {
  /** The text includes the comment's delimiters. */
  readonly text: string;
  readonly at: Location;
}

const PLACE_NAMES: Readonly<Record<Placement, string>> = {
  folder: "a comment at the top of a file",
  kind: "a kind",
  type: "a type",
  field: "a field",
};

export function isDocBlock(text: string): boolean {
  return text.startsWith("/**") && text !== "/**/";
}

/** The markers that a plain comment would have as a JSDoc block. Misspelt tags in it are not reported. */
function markersInPlainComment(
  { text, at }: Comment,
  placement: Placement | undefined,
  findConstant?: FindConstant,
): readonly Marker[] {
  const isLine = text.startsWith("//");
  if (!(isLine ? /^\/+\s*@/ : /[@+]/).test(text)) return [];
  const asBlock = isLine ? `/**${text.replace(/^\/+/, "")} */` : `/*${text.slice(1)}`;
  const added = asBlock.length - text.length - (isLine ? " */".length : 0);
  return readDocBlock(asBlock, { ...at, column: at.column - added }, placement, () => undefined, findConstant).markers;
}

/** Reads one comment. It does not check that the markers are allowed at this placement. */
export function readComment(
  comment: Comment,
  placement: Placement | undefined,
  report: CommentReporter,
  findConstant?: FindConstant,
): Notes {
  const { text, at } = comment;
  if (isDocBlock(text)) return readDocBlock(text, at, placement, report, findConstant);
  if (text.startsWith("//") && MAY_BE_MARKER.test(text)) {
    const line = text.slice("//".length);
    const locate = (start: number, end: number): Location => {
      const column = at.column + "//".length;
      return { file: at.file, line: at.line, column: column + start, endLine: at.line, endColumn: column + end };
    };
    if (isMarkerLine(line)) {
      const start = line.indexOf("+");
      return { markers: readKubebuilderMarker(line.slice(start), (length) => locate(start, start + length), report) };
    }
    if (placement !== undefined) reportMangledMarker(line, locate, report);
  }
  const markers = markersInPlainComment(comment, placement, findConstant);
  // At the top of a file, any sort of comment will do.
  if (placement === "folder") return { markers };
  for (const { spelling, at } of markers) {
    const message = `${spelling} has no effect in a ${text.startsWith("//") ? "//" : "/* */"} comment.`;
    report("misplaced-marker", { message, at, fix: "Put it in a /** ... */ block." });
  }
  return { markers: [] };
}

export function isAllowedOn({ name, through }: Pick<Marker, "name" | "through">, placement: Placement): boolean {
  const { on } = MARKERS[name];
  if (through.length > 0 && !isSchemaMarker(name)) return false;
  return on.includes(placement) || (placement === "kind" && on.includes("type"));
}

export function reportMisplaced(marker: Marker, where: string, report: DiagnosticReporter): void {
  const { on, placeCondition } = MARKERS[marker.name];
  const places = on.map((placement) => PLACE_NAMES[placement]).join(" or ");
  const fix = `It belongs on ${places}${placeCondition ? `, which ${placeCondition}` : ""}.`;
  report("misplaced-marker", { message: `${marker.spelling} has no effect ${where}.`, at: marker.at, fix });
}

/** Two markers can conflict only if they have the same subject. */
function subjectOf({ name, through }: Marker): string {
  return [...through, MARKERS[name].contradicts ?? name].join(".");
}

function reportConflict(marker: Marker, other: Marker, report: DiagnosticReporter): void {
  const [first, second] = other.at.line <= marker.at.line ? [other, marker] : [marker, other];
  const message = `${second.spelling} contradicts the ${first.spelling} before it.`;
  report("conflicting-markers", { message, at: second.at, related: [{ ...first.at, message: "the other one" }] });
}

/** Kubernetes' own types give a list's keys twice, as +listMapKey and as +k8s:listMapKey. They do not add up. */
function withoutRestatedKeys(markers: readonly Marker[], report: DiagnosticReporter): readonly Marker[] {
  const keys = markersNamed(markers, "listMapKey");
  const restated = keys.filter(({ spelling }) => spelling.includes(K8S));
  const stated = keys.filter((marker) => !restated.includes(marker));
  if (!restated[0] || !stated[0]) return markers;
  const namesIn = (some: typeof keys): string[] => some.flatMap(({ value }) => value).sort(compareText);
  if (!sameJson(namesIn(restated), namesIn(stated))) reportConflict(restated[0], stated[0], report);
  return markers.filter((marker) => !restated.some((each) => each === marker));
}

/** Drops weak spellings beside strong ones, and reports markers that contradict an earlier one. */
function withoutConflicts(markers: readonly Marker[], report: DiagnosticReporter): Marker[] {
  const strong = new Set(markers.filter(({ weak }) => !weak).map(subjectOf));
  const seen = new Map<string, Marker>();
  return withoutRestatedKeys(markers, report).filter((marker) => {
    const subject = subjectOf(marker);
    if (MARKERS[marker.name].repeats) return true;
    if (marker.weak && strong.has(subject)) return false;
    const earlier = seen.get(subject);
    if (!earlier) seen.set(subject, marker);
    else if (earlier.name !== marker.name || !sameJson(earlier.value, marker.value))
      reportConflict(marker, earlier, report);
    return !earlier;
  });
}

/** Whether these markers already say what the unread text asks for. */
function isSaidAnyway(
  { unless, meant = [] }: CommentFinding,
  markers: readonly Marker[],
  isOptional: boolean,
): boolean {
  const isMet = ({ name }: Marker): boolean => name === "optional" && isOptional;
  return markers.some(({ name }) => name === unless) || (meant.length > 0 && notRestated(meant, markers).every(isMet));
}

/** All markers of the comments, and the description of the last block that has one. `isOptional` is a field's `?`. */
export function readComments(
  comments: readonly Comment[],
  placement: Placement,
  report: DiagnosticReporter,
  findConstant?: FindConstant,
  isOptional = false,
): Notes {
  const unread: CommentFinding[] = [];
  const collect: CommentReporter = (code, finding) =>
    code === "unread-marker" ? unread.push(finding) : report(code, finding);
  const read = comments.map((comment) => readComment(comment, placement, collect, findConstant));
  const markers = markersOf(read);
  for (const finding of unread) {
    const isForOthers = finding.isOtherTools === true && isInPackage(finding.at?.file);
    if (!isForOthers && !isSaidAnyway(finding, markers, isOptional)) report("unread-marker", finding);
  }
  return {
    description: read.findLast(({ description }) => description)?.description,
    markers: markers.length > 1 ? withoutConflicts(markers, report) : markers,
    deprecated: read.findLast(({ deprecated }) => deprecated !== undefined)?.deprecated,
  };
}
