// Prints diagnostics as text.
import picocolors from "picocolors";
import { attempt, type Diagnostic } from "../../core/diagnostic.js";
import type { Location } from "../../core/location.js";
import { readText } from "../../host/files.js";
import { LineIndex } from "../../host/line-index.js";
import { codeFrame } from "./code-frame.js";
import { FramedLines, isSettingsFile } from "./framed-lines.js";
import { messageBeforeFix } from "./message.js";
import { printable } from "./printable.js";

function placeOf({ file, line, column }: Partial<Location>): string {
  return printable([file, line, column].filter((part) => part !== undefined).join(":"));
}

interface Source {
  readonly lines: LineIndex;
  /** Absent for a program, all of whose lines may be shown. */
  readonly framed?: FramedLines;
}

function readSource(file: string, openGroups: readonly string[]): Source {
  const text = readText(".", file);
  // TypeScript also ends a line at a line or paragraph separator. The reader of YAML and JSON does not.
  if (/\.[cm]?[jt]sx?$/.test(file)) return { lines: new LineIndex(text, /[\n\u2028\u2029]/g) };
  const lines = new LineIndex(text);
  return { lines, framed: new FramedLines(text, lines, openGroups) };
}

export function renderDiagnostics(
  diagnostics: readonly Diagnostic[],
  colour: boolean,
  openGroups: readonly string[] = [],
): string {
  const { bold, cyan, dim, green, red, yellow } = picocolors.createColors(colour);
  const sources = new Map<string, Source | undefined>();

  const frameOf = ({ file, line, column, ...end }: Partial<Location>, code: Diagnostic["code"]): string[] => {
    if (file === undefined || line === undefined || column === undefined) return [];
    if (!sources.has(file))
      sources.set(
        file,
        attempt([], () => readSource(file, openGroups)),
      );
    const { lines, framed } = sources.get(file) ?? {};
    if (framed?.mayShow(line, isSettingsFile(file, code)) === false) return [];
    const frame = lines ? codeFrame(lines, { ...end, file, line, column }) : [];
    return frame.map((each) => (each.startsWith(">") ? `  ${each}` : dim(`  ${each}`)));
  };
  const detailLine = (line: string): string =>
    (line.startsWith("+") ? green : line.startsWith("-") ? red : String)(printable(line));

  const render = (each: Diagnostic): string[] => {
    const { severity, code, message, fix, path, detail, related = [] } = each;
    const label = bold({ error: red, warning: yellow, info: cyan }[severity](severity)) + dim(`[${code}]`);
    return [
      `${each.file === undefined ? "" : `${cyan(placeOf(each))}: `}${label}: ${printable(messageBeforeFix(each))}`,
      ...frameOf(each, code),
      ...(detail === undefined ? [] : detail.split("\n").map((line) => `  ${detailLine(line)}`)),
      ...related.flatMap((place) => [
        `  ${cyan(placeOf(place))}: ${printable(place.message)}`,
        ...frameOf(place, code),
      ]),
      ...(path === undefined || message.includes(path) ? [] : [`  ${bold("field:")} ${printable(path)}`]),
      `  ${bold("fix:")} ${printable(fix)}`,
      "",
    ];
  };
  return diagnostics
    .flatMap(render)
    .map((line) => `${line}\n`)
    .join("");
}
