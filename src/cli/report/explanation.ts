// Prints the result of `explain` as text.
import { reasonFor } from "../../commands/explain/explanation.js";
import { excerpt } from "../../core/excerpt.js";
import { showJson } from "../../core/json.js";
import { showLocation } from "../../core/location.js";
import type { ExplainedDivergence, ExplainedFact, ExplainedKind, ExplainedValue } from "../../index.js";
import { printable } from "./printable.js";

const MAX_ALIGNED_WIDTH = 60;
const MAX_DESCRIPTION_LENGTH = 80;

/** A value, and the place in the sources that set it. */
type Row = readonly [text: string, source: string];

function table(rows: readonly Row[]): string[] {
  const width = Math.max(0, ...rows.map(([text]) => text.length).filter((length) => length <= MAX_ALIGNED_WIDTH));
  return rows.map(([text, source]) => `${text.padEnd(width)}  ${source}`);
}

function factRows(fact: ExplainedFact): Row[] {
  const { name, overrode } = fact;
  const show = ({ value }: ExplainedValue): string => {
    const isProse = name === "description" && typeof value === "string";
    return showJson(isProse ? excerpt(value, MAX_DESCRIPTION_LENGTH) : value);
  };
  const note = reasonFor(fact);
  return [
    [`  ${name}: ${show(fact)}`, `${showLocation(fact)}${note ? ` (${note})` : ""}`],
    ...overrode.map((overridden): Row => [`    overrode ${show(overridden)}`, showLocation(overridden)]),
  ];
}

function divergenceLines({ path, aspect, values }: ExplainedDivergence): string[] {
  const rows = values.map((each): Row => [`    ${each.version}: ${each.value as string}`, showLocation(each)]);
  return [`  ${path || "the root"} (${aspect})`, ...table(rows)];
}

function sections({ group, kind, path, facts, versions, divergences, dataLosses }: ExplainedKind): string[][] {
  const isWhole = path === undefined;
  const ofVersions = versions.map((each) => [
    `${kind}/${each.version}${isWhole ? "" : `.${path}`} in ${group}, at ${showLocation(each)}`,
    ...table(each.facts.flatMap(factRows)),
    ...(each.fields.length > 0
      ? [`  beneath it: ${each.fields.map((field) => field.slice(path?.length).replace(/^\./, "")).join(", ")}`]
      : []),
  ]);
  const agreement =
    isWhole && versions.length > 1 ? [["The versions agree on every map type, list type and requiredness."]] : [];
  const losses = table(dataLosses.map((loss): Row => [`  ${loss.message}`, showLocation(loss)]));
  return [
    ...(isWhole ? [[`${kind} in ${group}`, ...table(facts.flatMap(factRows))]] : []),
    ...ofVersions,
    ...(divergences.length > 0 ? [["The versions differ at:", ...divergences.flatMap(divergenceLines)]] : agreement),
    ...(losses.length > 0 ? [["No webhook converts the versions, so data is lost:", ...losses]] : []),
  ];
}

export function renderExplanation(kinds: readonly ExplainedKind[]): string {
  return kinds
    .flatMap(sections)
    .map((lines) => lines.map((line) => `${printable(line)}\n`).join(""))
    .join("\n");
}
