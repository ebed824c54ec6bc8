// Writes the reference pages that follow from tables in the source. With --check, fails if one is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { LINT_RULES } from "../dist/analysis/lint/table.js";
import { spellingsOf } from "../dist/compiler/markers/kubebuilder-reader.js";
import { usageOf } from "../dist/compiler/markers/marker.js";
import { MARKER_SECTIONS } from "../dist/compiler/markers/table.js";
import { BUILDERS } from "../dist/compiler/parse/libraries/zod/builders.js";
import { ZOD_METHODS } from "../dist/compiler/parse/libraries/zod/library.js";
import { CATALOGUE, CATALOGUE_SECTIONS } from "../dist/core/catalogue/index.js";
import { LINT_CODES } from "../dist/core/catalogue/lint.js";
import { groupBy } from "../dist/core/order.js";
import { isAllowable } from "../dist/core/verdict.js";
import { OPTIONAL_OUTPUTS } from "../dist/emit/outputs/table.js";
import { SETTINGS } from "../dist/host/config/settings.js";

const START = "<!-- The rest of this page is written by `npm run reference`. -->";
const TABLE_START = "<!-- This table is written by `npm run reference`. -->";

const code = (text) => `\`${text}\``;
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;

const table = (headings, rows) => [headings, headings.map(() => "---"), ...rows].map(row).join("\n");

/**
 * Gives a function that replaces all that follows `START` on a page by a heading and a table for each section.
 * `columnsOf` gives a section's columns: for each heading, a function from a row's name and value to its cell.
 */
function tables(sections, columnsOf) {
  const blocks = Object.entries(sections).flatMap(([title, rows]) => {
    const columns = columnsOf(rows);
    const cells = Object.entries(rows).map((entry) => Object.values(columns).map((cellOf) => cellOf(...entry)));
    return [`## ${title}`, table(Object.keys(columns), cells)];
  });
  return (page) => `${[page.split(START)[0] + START, ...blocks].join("\n\n")}\n`;
}

/** Gives a function that replaces the one table that follows `TABLE_START` on a page. */
function oneTable(rows, headings, cellsOf) {
  return (page) => {
    const [before, after] = page.split(TABLE_START);
    const rest = after.replace(/^\s*(\|.*\n)+/, "");
    return `${before}${TABLE_START}\n\n${table(headings, Object.entries(rows).map(cellsOf))}\n${rest}`;
  };
}

// Every output has `out`, which the page says once.
const OUTPUT_SETTINGS = Object.fromEntries(
  OPTIONAL_OUTPUTS.flatMap(([output, { settings }]) =>
    Object.entries(settings)
      .filter(([name]) => name !== "out")
      .map(([name, setting]) => [`${output}.${name}`, setting]),
  ),
);

const ZOD_CALLS = groupBy(
  [
    ...Object.entries(BUILDERS).map(([name, { help }]) => ({ name: `z.${name}`, help })),
    ...Object.entries(ZOD_METHODS).map(([name, { help }]) => ({ name, help })),
  ],
  ({ help }) => help,
);

function severityOf(name, { severity, stopsOutput }) {
  if (stopsOutput) return "blocking";
  return severity === "error" && isAllowable(name) ? "allowable" : severity;
}

const MARKER_COLUMNS = {
  Tag: (name, marker) => (marker.noTag ? "" : code(usageOf(name))),
  kubebuilder: (name) =>
    spellingsOf(name)
      .map((spelling) => code(`+${spelling.name}${spelling.argument ? `:${spelling.argument}` : ""}`))
      .join(", "),
  "Applies to": (_, marker) => (marker.output ? "any comment" : (marker.fits ?? marker.on).join(", ")),
  Meaning: (_, marker) => marker.help,
};

// There is no column for the fix, which each diagnostic prints.
const DIAGNOSTIC_COLUMNS = { Code: code, Severity: severityOf, Meaning: (_, entry) => entry.meaning };

const LINT_COLUMNS = {
  Code: code,
  Default: (name) => (LINT_RULES[name].isDefault ? "on" : "off"),
  "Warns when": (_, entry) => entry.meaning,
  Upstream: (name) => LINT_RULES[name].upstream.map(code).join(", "),
};

// `check` has one of the lint rules too, so its code is in another section.
const LINT_ROWS = Object.fromEntries(Object.keys(LINT_RULES).map((name) => [name, CATALOGUE[name]]));
const DIAGNOSTIC_SECTIONS = Object.fromEntries(
  Object.entries(CATALOGUE_SECTIONS).map(([title, rows]) => [title, rows === LINT_CODES ? LINT_ROWS : rows]),
);

const PAGES = {
  "docs/reference/zod.md": oneTable(Object.fromEntries(ZOD_CALLS), ["Call", "In the CRD"], ([help, calls]) => [
    calls.map(({ name }) => code(name)).join(", "),
    help,
  ]),
  "docs/reference/outputs.md": oneTable(OUTPUT_SETTINGS, ["Key", "Default", "Meaning"], ([name, setting]) => [
    code(name),
    setting.required ? "required" : (setting.default ?? "none"),
    setting.meaning,
  ]),
  "docs/reference/markers.md": tables(MARKER_SECTIONS, () => MARKER_COLUMNS),
  "docs/reference/diagnostics.md": tables(DIAGNOSTIC_SECTIONS, (rows) =>
    rows === LINT_ROWS ? LINT_COLUMNS : DIAGNOSTIC_COLUMNS,
  ),
  "docs/reference/commands.md": oneTable(SETTINGS, ["Key", "Flag", "Default", "Meaning"], ([name, setting]) => [
    code(name),
    setting.flag ?? "none",
    setting.default ?? "none",
    setting.meaning,
  ]),
};

for (const [path, rewrite] of Object.entries(PAGES)) {
  const present = readFileSync(path, "utf8");
  const text = rewrite(present);
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (text !== present) {
    console.error(`${path} is out of date. Run: npm run reference`);
    process.exitCode = 1;
  }
}
