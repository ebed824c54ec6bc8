// Decides which lines of a YAML or JSON file a code frame may show. Secrets cannot be located in a damaged document, so
// a document is shown only if it is of a sort that has none.
import type { DiagnosticCode } from "../../core/catalogue/index.js";
import { remembered } from "../../core/memoize.js";
import { basename } from "../../core/portable-path.js";
import type { LineIndex } from "../../host/line-index.js";
import { groupsMentioned, mentionsSecret } from "../../schema/secrets.js";

const CRD_GROUP = "apiextensions.k8s.io";
const SEPARATOR = /^---[ \t]*(?:#.*)?\r?$/gm;
const PASSWORD_FORMAT = /\bformat\W+password\b/;

const SETTINGS_NAME = /^crdgen\b.*\.ya?ml$/;
const SETTINGS_CODES: readonly DiagnosticCode[] = ["bad-config", "bad-baseline", "accept-never-matches"];

/** Whether the file is crdgen's own, whatever `--config` or `--baseline` calls it. */
export function isSettingsFile(file: string, code: DiagnosticCode): boolean {
  return SETTINGS_NAME.test(basename(file)) || SETTINGS_CODES.includes(code);
}

export class FramedLines {
  /** The offset and the line at which each document starts. */
  private readonly starts: { readonly offset: number; readonly line: number }[];
  private readonly groups = new Map<number, readonly string[] | "secret">();

  /** No resource of the `openGroups` has a password. */
  constructor(
    private readonly text: string,
    lines: LineIndex,
    private readonly openGroups: readonly string[],
  ) {
    const offsets = [0, ...Array.from(text.matchAll(SEPARATOR), ({ index }) => index)];
    this.starts = offsets.map((offset) => ({ offset, line: lines.positionAt(offset).line }));
  }

  /** Whether the line and its two neighbours are free of secrets. */
  mayShow(line: number, isSettings: boolean): boolean {
    const documents = [line - 1, line, line + 1].map((each) =>
      this.starts.findLastIndex((start) => start.line <= each),
    );
    // A separator says nothing of the document that follows it.
    const isSeparator = (document: number, index: number): boolean =>
      document > 0 && index === 2 && this.starts[document]?.line === line + 1;
    return documents.every((document, index) => {
      if (document < 0 || isSeparator(document, index)) return true;
      const groups = remembered(this.groups, document, () => this.groupsIn(document));
      if (groups === "secret") return false;
      return groups.length === 0
        ? isSettings
        : groups.every((each) => each === CRD_GROUP || this.openGroups.includes(each));
    });
  }

  private groupsIn(document: number): readonly string[] | "secret" {
    const text = this.text.slice(this.starts[document]?.offset, this.starts[document + 1]?.offset);
    if (mentionsSecret(text) || PASSWORD_FORMAT.test(text)) return "secret";
    return groupsMentioned(text);
  }
}
