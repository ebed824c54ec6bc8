// Sums up the results of many random types.
import { groupBy } from "../../../src/core/order.js";

const MOST_SHOWN = 5;

const sourceOf = ({ files }) =>
  Object.entries(files)
    .map(([path, text]) => `// ${path}\n${text.replace(/^import .*\n/gm, "")}`)
    .join("\n");

/** The shortest of these results, with their seeds and sources. */
export function showShortest(results, describe) {
  return results
    .toSorted((a, b) => sourceOf(a).length - sourceOf(b).length)
    .slice(0, MOST_SHOWN)
    .map((result) => `Seed ${result.type.seed}: ${describe(result)}\n${sourceOf(result)}`);
}

const countBy = (items, key) =>
  Object.fromEntries([...groupBy(items, key)].map(([name, { length }]) => [name, length]));

export const isWrong = ({ faults }) => Object.keys(faults).length > 0;

function verdictOf(result) {
  if (isWrong(result)) return "wrong";
  return result.outcome === "generated" ? "matched" : result.outcome;
}

export function summarize(results) {
  const generated = results.filter(({ outcome }) => outcome === "generated");
  const sum = (count) => generated.reduce((total, result) => total + count(result), 0);
  return {
    types: countBy(results, verdictOf),
    refusals: countBy(
      results.filter(({ outcome }) => outcome === "refused"),
      ({ reason }) => reason.split(":")[0],
    ),
    values: sum(({ values }) => values.length),
    valuesThatTscAccepts: sum(({ acceptedValues }) => acceptedValues),
    tags: sum(({ type }) => type.tags.length + type.rules.length),
    reportedTags: sum(({ reported }) => reported.length),
    withWarning: countBy(
      generated.flatMap(({ diagnostics }) => [...new Set(diagnostics.map(({ code }) => code))]),
      (code) => code,
    ),
    faults: countBy(
      results.flatMap(({ faults }) => Object.keys(faults)),
      (property) => property,
    ),
  };
}
