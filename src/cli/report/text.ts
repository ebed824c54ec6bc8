// Diagnostics for people.
import { codeFrameColumns } from "@babel/code-frame";
import picocolors from "picocolors";
import { readText } from "../../io/files.js";
import { attempt, type Diagnostic } from "../../model/diagnostic.js";
import type { Location } from "../../model/location.js";
import { printable } from "./printable.js";

const MOST_COLUMNS = 200;

const indented = (text: string): string[] => text.split("\n").map((line) => `  ${line}`);

function placeOf({ file, line, column }: Partial<Location>): string {
  return printable([file, line, column].filter((part) => part !== undefined).join(":"));
}

export function renderDiagnostics(diagnostics: readonly Diagnostic[], colour: boolean): string {
  const { bold, cyan, dim, green, red, yellow } = picocolors.createColors(colour);
  const sources = new Map<string, string | undefined>();

  const frameOf = ({ file, line, column }: Partial<Location>): string[] => {
    if (file === undefined || line === undefined || column === undefined || column > MOST_COLUMNS) return [];
    if (!sources.has(file))
      sources.set(
        file,
        attempt([], () => readText(".", file)),
      );
    const lines = sources.get(file)?.split(/[\n\u2028\u2029]/);
    if (!lines) return [];
    const shown = lines.map((text, index) =>
      Math.abs(index + 1 - line) > 2 ? "" : printable(text.slice(0, MOST_COLUMNS)),
    );
    const frame = codeFrameColumns(shown.join("\n"), { start: { line, column } }, { linesAbove: 1, linesBelow: 1 });
    return indented(frame).map((each) => (each.startsWith("  >") ? each : dim(each)));
  };
  const detailLine = (line: string): string =>
    (line.startsWith("+") ? green : line.startsWith("-") ? red : String)(printable(line));

  const render = (each: Diagnostic): string[] => {
    const { severity, code, message, fix, path, detail, related = [] } = each;
    const label = bold((severity === "error" ? red : yellow)(severity)) + dim(`[${code}]`);
    return [
      `${each.file === undefined ? "" : `${cyan(placeOf(each))}: `}${label}: ${printable(message.endsWith(` ${fix}`) ? message.slice(0, -fix.length - 1) : message)}`,
      ...frameOf(each),
      ...(detail === undefined ? [] : detail.split("\n").map((line) => `  ${detailLine(line)}`)),
      ...related.flatMap((place) => [`  ${cyan(placeOf(place))}: ${printable(place.message)}`, ...frameOf(place)]),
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
