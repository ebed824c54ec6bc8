// Links into the manual, which the package holds.
import { pathToFileURL } from "node:url";
import type { DiagnosticCode } from "../../core/catalogue/index.js";
import { PACKAGE_FOLDER } from "../../core/installation.js";
import { remembered } from "../../core/memoize.js";
import { join } from "../../core/portable-path.js";
import { readText } from "../../host/files.js";

const MANUAL = join(PACKAGE_FOLDER, "docs", "reference");
const DIAGNOSTICS_PAGE = "diagnostics.md";

const linkTo = (page: string): string => pathToFileURL(join(MANUAL, page)).href;

const codeLinks = new Map<DiagnosticCode, string>();

/** An editor opens the page as text, so the link gives the line of the code's row, and then the code for a reader. */
export function linkToCode(code: DiagnosticCode): string {
  return remembered(codeLinks, code, () => {
    const lines = readText(MANUAL, DIAGNOSTICS_PAGE).split("\n");
    const line = lines.findIndex((text) => text.startsWith(`| \`${code}\``)) + 1;
    return `${linkTo(DIAGNOSTICS_PAGE)}#L${line}-${code}`;
  });
}

/** The texts in the tables link to other pages as the manual itself does. */
export function withManualLinks(markdown: string): string {
  return markdown.replace(
    /\]\(([\w-]+\.md)(#[\w-]+)?\)/g,
    (_, page: string, heading?: string) => `](<${linkTo(page)}${heading ?? ""}>)`,
  );
}
