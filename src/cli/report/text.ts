// Prints diagnostics as text.
import picocolors from "picocolors";
import { attempt, type Diagnostic, messageBeforeFix } from "../../core/diagnostic.js";
import type { Location } from "../../core/location.js";
import { groupBy } from "../../core/order.js";
import { readText } from "../../host/files.js";
import { LineIndex } from "../../host/line-index.js";
import { codeFrame } from "./code-frame.js";
import { FramedLines, isSettingsFile } from "./framed-lines.js";
import { printable } from "./printable.js";

const PROGRAM = /\.[cm]?[jt]sx?$/;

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
  if (PROGRAM.test(file)) return { lines: new LineIndex(text, /[\n\u2028\u2029]/g) };
  const lines = new LineIndex(text);
  return { lines, framed: new FramedLines(text, lines, openGroups) };
}

export interface TextOptions {
  readonly colour?: boolean;
  readonly verbose?: boolean;
  readonly openGroups?: readonly string[];
}

type Repeats = readonly [Diagnostic, ...Diagnostic[]];

/** A declaration that several kinds use gets a diagnostic for each. Those differ only in their message and field. */
function groupRepeats(diagnostics: readonly Diagnostic[]): Repeats[] {
  let others = 0;
  const keyOf = (each: Diagnostic): string =>
    each.line !== undefined && PROGRAM.test(each.file ?? "")
      ? JSON.stringify({ ...each, message: "", path: "" })
      : String(others++);
  return [...groupBy(diagnostics, keyOf).values()];
}

export function renderDiagnostics(
  diagnostics: readonly Diagnostic[],
  { colour = false, verbose = false, openGroups = [] }: TextOptions = {},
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

  const render = (repeats: Repeats): string[] => {
    const [each] = repeats;
    const { severity, code, fix, detail, related = [] } = each;
    const shown = verbose || severity === "error" ? repeats : [each];
    const paths = shown.flatMap(({ message, path }) => (path === undefined || message.includes(path) ? [] : path));
    const label = bold({ error: red, warning: yellow, info: cyan }[severity](severity)) + dim(`[${code}]`);
    return [
      ...[...new Set(shown.map(messageBeforeFix))].map(
        (message) => `${each.file === undefined ? "" : `${cyan(placeOf(each))}: `}${label}: ${printable(message)}`,
      ),
      ...frameOf(each, code),
      ...(detail === undefined ? [] : detail.split("\n").map((line) => `  ${detailLine(line)}`)),
      ...related.flatMap((place) => [
        `  ${cyan(placeOf(place))}: ${printable(place.message)}`,
        ...frameOf(place, code),
      ]),
      ...(paths.length > 0 ? [`  ${bold("field:")} ${printable([...new Set(paths)].join(", "))}`] : []),
      ...(shown.length < repeats.length
        ? [`  and ${repeats.length - 1} more at this line, which --verbose shows`]
        : []),
      `  ${bold("fix:")} ${printable(fix)}`,
      "",
    ];
  };
  return groupRepeats(diagnostics)
    .flatMap(render)
    .map((line) => `${line}\n`)
    .join("");
}
