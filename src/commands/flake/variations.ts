// Describes what varies in one file over all the runs.
import { isUtf8 } from "node:buffer";
import type { DiagnosticCode } from "../../core/catalogue/index.js";
import { excerpt } from "../../core/excerpt.js";
import { showJson } from "../../core/json.js";
import { differingOrders } from "../../core/json-diff.js";
import { groupBy } from "../../core/order.js";
import { type FieldPath, showPath } from "../../core/path.js";
import { ABSENT, showValue } from "../../core/show-value.js";
import { HIDDEN_LINES } from "../../schema/secrets.js";
import { placeInCrd, showPlace } from "../verify/crd-place.js";
import { showTextDiff, showValueDiff } from "../verify/show-diff.js";
import { type DocumentsByName, namedDocuments } from "./documents.js";
import { mayHoldSecret } from "./hide-secrets.js";
import { FLAKE_LIMITS } from "./limits.js";
import type { Content } from "./snapshot.js";
import { mapSamples, type Sample, tally, type VaryingPath, varyingPaths } from "./varying-paths.js";

export interface FlakeVariation {
  readonly file: string;
  /** `order`: only the order of members. `text`: lines that are not compared as data. `presence`: the whole file. */
  readonly change: "meaning" | "order" | "text" | "presence";
  /** The plural of a CRD, or the kind and name of another object. */
  readonly document?: string;
  /** Within the document, such as `spec.versions[name=v1].served`. */
  readonly path?: string;
  /** The values as the report shows them, but never shortened. The most frequent comes first. */
  readonly values: readonly { readonly value: string; readonly runs: number }[];
}

export interface DescribedVariation {
  readonly variation: FlakeVariation;
  readonly code: DiagnosticCode;
  readonly message: string;
  readonly path?: FieldPath;
  readonly detail?: string;
}

const ORDER_NOTES = { "key-order": "Only the order of keys changed.", "item-order": "Only the order changed." };

/** Inside a CRD's schema it shows the version, field and keyword, as `verify` does. Elsewhere it shows the path. */
function showDocumentPlace(path: FieldPath): string {
  const place = placeInCrd(path);
  return place.keyword ? showPlace(place) : showPath(path);
}

const isTooWide = (value: string): boolean => value.length > FLAKE_LIMITS.valueWidth;

/** As in `[cluster-api] in 27 runs, absent in 23`. */
function showCounts(values: readonly { readonly value: string; readonly runs: number }[]): string {
  const { valuesShown, valueWidth } = FLAKE_LIMITS;
  const counts = values.slice(0, valuesShown).map(({ value, runs }, index) => {
    const unit = runs === 1 ? " run" : " runs";
    return `${excerpt(value, valueWidth)} in ${runs}${index === 0 ? unit : ""}`;
  });
  return [...counts, ...(values.length > valuesShown ? [`and ${values.length - valuesShown} more`] : [])].join(", ");
}

function describePath(file: string, document: string, { path, varies, samples }: VaryingPath): DescribedVariation {
  const values = mapSamples(samples, showValue);
  const place = [document, showDocumentPlace(path)].filter(Boolean).join(" ") || file;
  const [before, after] = samples.map(({ value }) => value);
  const isCut = values.slice(0, 2).some(({ value }) => isTooWide(value));
  return {
    variation: {
      file,
      change: varies === "value" ? "meaning" : "order",
      ...(document && { document }),
      ...(path.length > 0 && { path: showPath(path) }),
      values,
    },
    code: varies === "value" ? "flaky-value" : "flaky-order",
    message: `${place}: ${showCounts(values)}. ${varies === "value" ? "The meaning changed." : ORDER_NOTES[varies]}`,
    path,
    detail: isCut ? showValueDiff([{ title: "from the first to the second:", before, after }]) : undefined,
  };
}

function inDocuments(file: string, samples: readonly Sample<DocumentsByName>[]): DescribedVariation[] {
  const names = samples.map(({ value }) => [...value.keys()]);
  const inside = [...new Set(names.flat())].flatMap((name) =>
    varyingPaths(mapSamples(samples, (documents) => documents.get(name))).map((each) => describePath(file, name, each)),
  );
  const orders = differingOrders(names);
  if (!orders) return inside;
  return [describePath(file, "", { path: [], varies: "item-order", samples: tally(orders, samples) }), ...inside];
}

function textDiff(before: Uint8Array, after: Uint8Array): string {
  if (![before, after].every((bytes) => isUtf8(bytes) && !bytes.includes(0))) return "The file is not text.";
  const [a, b] = [Buffer.from(before).toString(), Buffer.from(after).toString()];
  if (a.replaceAll("\r\n", "\n") === b.replaceAll("\r\n", "\n")) return "Only the line endings differ.";
  return [a, b].some(mayHoldSecret) ? HIDDEN_LINES : showTextDiff(a, b);
}

function asText(file: string, samples: readonly Sample<Content>[], how: string): DescribedVariation[] {
  const [usual, odd] = samples;
  if (!usual || !odd) return [];
  const values = mapSamples(samples, ({ digest }) => `sha256:${digest.slice(0, 8)}`);
  const message = `${file} ${how}: ${showCounts(values)}.`;
  const detail = textDiff(usual.value.bytes, odd.value.bytes);
  return [{ variation: { file, change: "text", values }, code: "flaky-text", message, detail }];
}

function inContents(file: string, samples: readonly Sample<Content>[]): DescribedVariation[] {
  if (samples.length < 2) return [];
  const documents = namedDocuments(
    file,
    samples.map(({ value }) => value.bytes),
  );
  if (!documents) return asText(file, samples, "varies");
  const parsed = samples.map((sample, index) => ({
    ...sample,
    documents: documents[index] ?? new Map<string, never>(),
  }));
  // Contents that hold the same data in the same order can differ only in comments or layout.
  const alike = groupBy(parsed, (each) => showJson([...each.documents.values()]));
  const reformatted = [...alike.values()].find(({ length }) => length > 1) ?? [];
  const found = [
    ...inDocuments(
      file,
      parsed.map(({ documents: value, runs }) => ({ value, runs })),
    ),
    ...asText(file, reformatted, "varies in its comments or layout, with the same meaning"),
  ];
  return found.length > 0 ? found : asText(file, samples, "varies");
}

function inPresence(file: string, present: number, absent: number): DescribedVariation[] {
  if (absent === 0) return [];
  const values = [
    { value: "present", runs: present },
    { value: ABSENT, runs: absent },
  ].sort((a, b) => b.runs - a.runs);
  const message = `${file} comes and goes: ${showCounts(values)}.`;
  return [{ variation: { file, change: "presence", values }, code: "flaky-presence", message }];
}

/** `contents` has one entry for each run. */
export function variationsIn(file: string, contents: readonly (Content | undefined)[]): DescribedVariation[] {
  const present = contents.filter((content) => content !== undefined);
  const samples = [...groupBy(present, ({ digest }) => digest).values()]
    .map((same) => ({ value: same[0], runs: same.length }))
    .sort((a, b) => b.runs - a.runs);
  return [...inPresence(file, present.length, contents.length - present.length), ...inContents(file, samples)];
}
