// Prints the list of changes as a comment on a pull request.
import { showLocation } from "../../core/location.js";
import { markdownCode, markdownTable, markdownText } from "../../emit/markdown/escape.js";
import type { ApiChange, Diagnostic, DiffResult } from "../../index.js";
import { CATEGORIES, type Category, categoryOf, changeTally, condensed } from "./changes.js";
import { type Place, sharedChanges } from "./changes-shared.js";

const HEADINGS: Readonly<Record<Category, string>> = {
  breaking: "Breaking",
  risky: "Risky for clients",
  accepted: "Accepted",
  info: "Other changes",
};

/** An invisible joiner keeps an `@name` in a pattern or an enum from notifying anyone. */
const prose = (text: string): string => markdownText(text).replaceAll("@", "@&#8288;");

function table(changes: readonly ApiChange[], isDetailed: boolean): string {
  const details = (change: ApiChange): string[] => {
    const place = change.new ?? change.old;
    return [markdownCode(change.code), place ? markdownCode(showLocation(place)) : ""];
  };
  return markdownTable(
    ["Kind", "Version", "Field", "Change", ...(isDetailed ? ["Code", "Where"] : [])],
    sharedChanges(changes).map(({ changes: [change], places, fields }) => {
      const cell = (show: (place: Place) => string): string => {
        const lines = places.map(show);
        return (new Set(lines).size === 1 ? lines.slice(0, 1) : lines).join("<br>");
      };
      return [
        cell(({ kind }) => prose(kind)),
        cell(({ versions }) => prose(versions.join(", "))),
        cell(({ path }) => (path === undefined ? "" : markdownCode(path))),
        fields ? `${fields.map(markdownCode).join(", ")}: ${prose(change.message)}` : prose(change.message),
        ...(isDetailed ? details(change) : []),
      ];
    }),
  );
}

function section(category: Category, all: readonly ApiChange[]): string[] {
  const changes = all.filter((change) => categoryOf(change) === category);
  if (changes.length === 0) return [];
  const heading = `${HEADINGS[category]} (${changes.length})`;
  if (category !== "info") return [`### ${heading}`, table(changes, true)];
  return [`<details><summary>${heading}</summary>`, table(condensed(changes), false), "</details>"];
}

function failure(diagnostics: readonly Diagnostic[]): string[] {
  const item = ({ file, message }: Diagnostic): string =>
    `- ${file === undefined ? "" : `${markdownCode(file)}: `}${prose(message)}`;
  return ["The two sides could not be compared.", diagnostics.map(item).join("\n")];
}

export function changesInMarkdown({ outcome, diagnostics, changes, notes = [] }: DiffResult): string {
  const blocks =
    outcome === "aborted"
      ? failure(diagnostics)
      : [changeTally(changes), ...notes.map(prose), ...CATEGORIES.flatMap((category) => section(category, changes))];
  return `${["## API changes", ...blocks].join("\n\n")}\n`;
}
