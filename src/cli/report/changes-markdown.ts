// The list of changes, as a comment on a pull request.
import { showLocation } from "../../core/location.js";
import { markdownCode, markdownTable, markdownText } from "../../emit/markdown/escape.js";
import type { ApiChange, Diagnostic, DiffResult } from "../../index.js";
import { changeTally, condensed, type Standing, standingOf, STANDINGS } from "./changes.js";

const HEADINGS: Readonly<Record<Standing, string>> = {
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
    changes.map((change) => [
      prose(change.kind),
      prose(change.version ?? ""),
      change.path === undefined ? "" : markdownCode(change.path),
      prose(change.message),
      ...(isDetailed ? details(change) : []),
    ]),
  );
}

function section(standing: Standing, all: readonly ApiChange[]): string[] {
  const changes = all.filter((change) => standingOf(change) === standing);
  if (changes.length === 0) return [];
  const heading = `${HEADINGS[standing]} (${changes.length})`;
  if (standing !== "info") return [`### ${heading}`, table(changes, true)];
  return [`<details><summary>${heading}</summary>`, table(condensed(changes), false), "</details>"];
}

function failure(diagnostics: readonly Diagnostic[]): string[] {
  const item = ({ file, message }: Diagnostic): string =>
    `- ${file === undefined ? "" : `${markdownCode(file)}: `}${prose(message)}`;
  return ["The two sides could not be compared.", diagnostics.map(item).join("\n")];
}

export function changesInMarkdown({ outcome, diagnostics, changes }: DiffResult): string {
  const blocks =
    outcome === "aborted"
      ? failure(diagnostics)
      : [changeTally(changes), ...STANDINGS.flatMap((standing) => section(standing, changes))];
  return `${["## API changes", ...blocks].join("\n\n")}\n`;
}
