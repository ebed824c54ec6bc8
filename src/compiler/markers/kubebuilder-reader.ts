// Reads one `+marker` line.
import { ownValue } from "../../core/json.js";
import type { Location } from "../../core/location.js";
import { groupBy } from "../../core/order.js";
import { nearMiss, type Suggestion } from "../../core/suggest.js";
import type { KubebuilderSpelling } from "./definition.js";
import { flowEnd, parseFlow } from "./flow-value.js";
import { parseArgument, parseNamedArguments, withoutRemark } from "./kubebuilder-arguments.js";
import { isUnknownFormat, K8S, reportKubernetesMarker, unwrapKubernetesMarker } from "./kubernetes-markers.js";
import { type Marker, type MarkerUse, readMarker, reportBadValue } from "./marker.js";
import { type CommentReporter, reportForeignMarker } from "./other-tools.js";
import { VALIDATION } from "./rows/schema/common.js";
import { MARKER_NAMES, type MarkerName, MARKERS } from "./table.js";
import { badChoice, wellFormed, type WrittenValue } from "./written-value.js";

export interface Spelling extends KubebuilderSpelling {
  readonly marker: MarkerName;
}

export function spellingsOf(marker: MarkerName): Spelling[] {
  return (MARKERS[marker].kubebuilder ?? []).map((each) => ({
    marker,
    ...(typeof each === "string" ? { name: each } : each),
  }));
}

const SPELLINGS = groupBy(MARKER_NAMES.flatMap(spellingsOf), ({ name }) => name);
export const ITEMS = `${VALIDATION}items:`;
const OTHER_GENERATORS =
  /^(?:groupGoName|kubebuilder:(?:rbac|webhook|webhookconfiguration|scaffold|docs-gen|ac|object:generate))(?::|$)/;

export function isMarkerLine(text: string): boolean {
  return /^\s*\+[a-zA-Z]/.test(text);
}

const withoutLastPart = (name: string): string => name.replace(/:[^:]*$/, "");
export const lastPart = (name: string): string => name.slice(name.lastIndexOf(":") + 1);

function likelySpelling(name: string): string | undefined {
  const known = [...SPELLINGS.keys()];
  const close = nearMiss(name, known) ?? nearMiss(withoutLastPart(name), known);
  if (close !== undefined || !name.startsWith("kubebuilder:")) return close;
  // The word may be right and its prefix wrong, as in +kubebuilder:validation:Nullable.
  const word = nearMiss(lastPart(name), known.map(lastPart));
  return known.find((each) => lastPart(each) === word);
}

/** In `+kubebuilder:resourse:path=x`, the last part of the name is an argument's, and stays. */
function respelt(name: string, meant: string, { spelling, through }: MarkerUse): Suggestion {
  const hasArgument = !nearMiss(name, [meant]) && nearMiss(withoutLastPart(name), [meant]) !== undefined;
  return {
    written: hasArgument ? withoutLastPart(spelling) : spelling,
    meant: `+${meant.replace(VALIDATION, VALIDATION + "items:".repeat(through.length))}`,
  };
}

function reportUnknown(name: string, text: string, use: MarkerUse, report: CommentReporter): void {
  if (OTHER_GENERATORS.test(name)) return;
  if (name.startsWith(K8S)) return reportKubernetesMarker(text, [...SPELLINGS.keys()], use, report);
  const meant = likelySpelling(name);
  if (meant === undefined && nearMiss(name.replace(/:.*/, ""), ["kubebuilder"]) === undefined)
    return reportForeignMarker(text, use.at, report);
  const suggestion = meant === undefined ? undefined : respelt(name, meant, use);
  const fix = suggestion && `Did you mean ${suggestion.meant}?`;
  const message = `${use.spelling} is not a marker.${fix ? ` ${fix}` : ""}`;
  report("unknown-marker", { message, at: use.at, fix, suggestion });
}

/** Pairs each marker that the named arguments stand for with its value. */
function splitArguments(spellings: readonly [Spelling, ...Spelling[]], text: string): [MarkerName, WrittenValue?][] {
  const written = wellFormed(parseNamedArguments(text));
  const entries = written.form === "map" ? written.entries : [];
  const [{ marker, keys }] = spellings;
  if (keys)
    return [[marker, { form: "map", entries: entries.map(([key, value]) => [ownValue(keys, key) ?? key, value]) }]];
  if (entries.length === 0 && spellings.length === 1) return [[marker]];
  return entries.flatMap(([key, value]) => {
    const spelling = spellings.find(({ argument }) => argument === key);
    if (!spelling) {
      const names = spellings.flatMap(({ argument }) => argument ?? []);
      throw badChoice(`has no argument "${key}"`, key, names);
    }
    const values = spelling.each && value.form === "list" ? value.items : [value];
    return values.map((each): [MarkerName, WrittenValue] => [spelling.marker, each]);
  });
}

/**
 * `line` starts at the `+`, and `locate` gives the location of that many characters from there. The markers of other
 * generators are ignored.
 */
export function readKubebuilderMarker(
  line: string,
  locate: (length: number) => Location,
  report: CommentReporter,
): Marker[] {
  const whole = withoutRemark(line.trimEnd()).slice(1);
  const at = locate("+".length + whole.length);
  const { text, through: outer } = whole.startsWith(K8S) ? unwrapKubernetesMarker(whole) : { text: whole, through: [] };
  const writtenName = text.slice(0, text.search(/:?=|\s|$/));
  const rest = text.slice(writtenName.length).replace(/^\s*:?=?\s*/, "");
  const through = [...outer];
  let fullName = writtenName;
  for (; fullName.startsWith(ITEMS); fullName = fullName.replace(ITEMS, VALIDATION)) through.push("items");

  // In `+kubebuilder:resource:path=x`, the last part of the name is the first argument's.
  const name = SPELLINGS.has(fullName) ? fullName : withoutLastPart(fullName);
  const spellings = SPELLINGS.get(name);
  const takesNames = spellings?.[0].argument !== undefined || spellings?.[0].keys !== undefined;
  if (!spellings || (name !== fullName && !takesNames) || isUnknownFormat(text)) {
    reportUnknown(fullName, text, { spelling: `+${writtenName}`, through, weak: false, at }, report);
    return [];
  }
  const [{ marker, weak = false, json }] = spellings;
  const use = { spelling: `+${name === fullName ? writtenName : withoutLastPart(writtenName)}`, through, weak, at };
  if (name === "default" && rest.startsWith("ref(")) {
    const message = `+default=${rest} names a Go constant, so the field gets no default.`;
    const fix = `Write @default {@link ${rest.replace(/^ref\((?:.*\.)?|\)$/g, "")}}, or the value itself.`;
    report("unread-marker", { message, at, fix, unless: "default", isOtherTools: true });
    return [];
  }
  const parse = json && flowEnd(rest) === rest.length ? parseFlow : parseArgument;
  if (!takesNames) return readMarker(marker, rest === "" ? undefined : parse(rest), use, report);
  try {
    const named = splitArguments(spellings, name === fullName ? rest : `${lastPart(fullName)}=${rest}`);
    return named.flatMap(([each, value]) => readMarker(each, value, use, report));
  } catch (error) {
    reportBadValue(error, use, report);
    return [];
  }
}
