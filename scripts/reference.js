// Writes the reference pages that follow from tables in the source. With --check, fails if one is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { spellingsOf } from "../dist/compiler/markers/kubebuilder-reader.js";
import { usageOf } from "../dist/compiler/markers/marker.js";
import { MARKER_SECTIONS } from "../dist/compiler/markers/table.js";
import { CATALOGUE_SECTIONS } from "../dist/core/catalogue/index.js";
import { isAllowable } from "../dist/core/verdict.js";

const START = "<!-- The rest of this page is written by `npm run reference`. -->";

const code = (text) => `\`${text}\``;
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;

function tables(sections, headings, cellsOf) {
  return Object.entries(sections).flatMap(([title, rows]) => [
    `## ${title}`,
    [headings, headings.map(() => "---"), ...Object.entries(rows).map(cellsOf)].map(row).join("\n"),
  ]);
}

const PAGES = {
  "docs/markers.md": tables(MARKER_SECTIONS, ["Tag", "kubebuilder", "Applies to", "Meaning"], ([name, marker]) => [
    marker.noTag ? "" : code(usageOf(name)),
    spellingsOf(name)
      .map((spelling) => code(`+${spelling.name}${spelling.argument ? `:${spelling.argument}` : ""}`))
      .join(", "),
    (marker.fits ?? marker.on).join(", "),
    marker.help,
  ]),
  "docs/diagnostics.md": tables(CATALOGUE_SECTIONS, ["Code", "Severity", "Meaning", "Fix"], ([name, entry]) => [
    code(name),
    entry.severity === "error" && isAllowable(name) ? "error, allowable" : entry.severity,
    entry.meaning,
    entry.fix.replace(/(?<![`\w])(@[\w.]*\w|--[\w-]+)/g, code),
  ]),
};

for (const [path, blocks] of Object.entries(PAGES)) {
  const present = readFileSync(path, "utf8");
  const text = `${[present.split(START)[0] + START, ...blocks].join("\n\n")}\n`;
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (text !== present) {
    console.error(`${path} is out of date. Run: npm run reference`);
    process.exitCode = 1;
  }
}
