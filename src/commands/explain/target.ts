// Reads KIND[/VERSION][.PATH], or FILE:LINE[:COLUMN].
import { DiagnosticError } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import type { Host } from "../../core/host.js";
import type { Location } from "../../core/location.js";
import { EACH, type FieldPath, parsePath } from "../../core/path.js";
import { resolve } from "../../core/portable-path.js";

export interface Target {
  readonly kind: string;
  readonly version?: string;
  /** It has no index, because all items of a list have one schema. */
  readonly path: FieldPath;
}

const HEAD = /^([^./[\]]+)(?:\/([^./[\]]+))?(?=[.[]|$)/;

export function parseTarget(text: string): Target {
  const [head = "", kind, version] = HEAD.exec(text) ?? [];
  const path = parsePath(text.slice(head.length));
  if (kind === undefined || path === undefined) {
    throw new DiagnosticError("usage", {
      message: `${JSON.stringify(text)} is not of the form KIND[/VERSION][.PATH].`,
      fix: 'Write it like Machine, Machine/v1.spec.ports[*].name or Machine.spec["example.com/owner"].',
    });
  }
  return { kind, version, path: path.map((step) => (typeof step === "number" ? EACH : step)) };
}

const PLACE = /^(.+\.[cm]?tsx?):([1-9]\d*)(?::([1-9]\d*))?$/;

/** Without a column, it is the first character of the line that is not a space. */
export function parsePlace(host: Host, text: string): Location | undefined {
  const [, written, line, column] = PLACE.exec(text) ?? [];
  if (written === undefined) return undefined;
  const path = host.realPath(resolve(host.cwd, written));
  const indent = host.readText(path).split("\n")[Number(line) - 1]?.search(/\S/) ?? -1;
  if (indent === -1) throw new DiagnosticError("usage", { message: `${written} has no text on line ${line}.` });
  return { file: shownPath(host.cwd, path), line: Number(line), column: Number(column ?? indent + 1) };
}
