// Other tools' spellings of what one of our tags says. They have no effect, so each is reported with ours.
import type { DiagnosticCode } from "../../core/catalogue/index.js";
import type { DiagnosticDetails } from "../../core/diagnostic.js";
import type { Location } from "../../core/location.js";
import { describesDefault } from "./effects/likely-mistakes.js";
import type { Marker } from "./marker.js";
import { isSchemaMarker, MARKER_NAMES, type MarkerName, MARKERS } from "./table.js";

export interface CommentFinding extends DiagnosticDetails {
  /** The finding is dropped if the declaration also has this marker, as when it is written for both tools. */
  readonly unless?: MarkerName;
  /** The markers that the text was meant as. It is not reported if the declaration says the same in another way. */
  readonly meant?: readonly Marker[];
  /** It is in another tool's spelling, or left over from Go. In a package, such text was not meant for a CRD. */
  readonly isOtherTools?: true;
}

export type CommentReporter = (code: DiagnosticCode, finding: CommentFinding) => void;

const SCHEMA_TAGS = new Map(
  MARKER_NAMES.filter((name) => isSchemaMarker(name) && !MARKERS[name].noTag).map((name) => [name.toLowerCase(), name]),
);

/** The keywords of JSON Schema that other generators take as tags, and that limit a value. */
const JSON_SCHEMA_TAG =
  /^(?:allOf|anyOf|oneOf|not|if|then|else|items|contains|propertyNames|patternProperties|additionalProperties|dependencies|dependentRequired)$/;

const FOREIGN_MARKER = /^((?:validation:)?(\w+))=(.*)$/;

function reportSpelling(spelling: string, name: MarkerName, ours: string, at: Location, report: CommentReporter): void {
  report("unread-marker", {
    message: `${spelling} has no effect in crdgen.`,
    at,
    fix: `Write ${ours}.`,
    unless: name,
    isOtherTools: true,
  });
}

/** `text` follows the `+` of a marker that is not in our table. */
export function reportForeignMarker(text: string, at: Location, report: CommentReporter): void {
  const [, spelling = "", word = "", value = ""] = FOREIGN_MARKER.exec(text) ?? [];
  const name = SCHEMA_TAGS.get(word.toLowerCase());
  // The tags that constrain one type are those that no other generator's marker is likely to share a name with.
  if (name === undefined || !MARKERS[name].fits) return;
  reportSpelling(`+${spelling}`, name, `@${name} ${value}`, at, report);
}

/** `word` follows the `@` of a tag that is not ours, and `value` is the rest of its line. */
export function reportForeignTag(word: string, value: string, at: Location, report: CommentReporter): void {
  if (/^default[vV]alue$/.test(word) && value !== "" && !describesDefault(value)) {
    reportSpelling(`@${word}`, "default", `@default ${value.replace(/^`(.*)`$/, "$1")}`, at, report);
  }
  if (word === "asType") return reportSpelling("@asType", "type", `@type ${value}`, at, report);
  if (/^is(?:Int|Long)$/.test(word)) return reportSpelling(`@${word}`, "type", "@type integer", at, report);
  if (word === "additionalProperties" && value === "true")
    return reportSpelling(`@${word}`, "preserveUnknownFields", "@preserveUnknownFields", at, report);
  // This is the prefix of typescript-json-schema.
  const keyword = /^TJS-(.+)/.exec(word)?.[1] ?? (JSON_SCHEMA_TAG.test(word) && /^[{[]/.test(value) ? word : undefined);
  if (keyword === undefined) return;
  const name = keyword === "ignore" || keyword === "required" ? keyword : SCHEMA_TAGS.get(keyword.toLowerCase());
  if (name !== undefined) return reportSpelling(`@${word}`, name, `@${name} ${value}`.trimEnd(), at, report);
  const fix = "crdgen has no such tag. If a CRD can hold the keyword, write it in @schema { ... }.";
  report("unread-marker", {
    message: `@${word} has no effect in crdgen.`,
    at,
    fix,
    unless: "schema",
    isOtherTools: true,
  });
}
