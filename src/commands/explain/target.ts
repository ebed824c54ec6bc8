// Reads KIND[/VERSION][.PATH].
import { DiagnosticError } from "../../core/diagnostic.js";

/** Each item of a list, or each value of a map. */
export const ELEMENT = Symbol("element");

export type PathStep = string | typeof ELEMENT;

export interface Target {
  readonly kind: string;
  readonly version?: string;
  readonly steps: readonly PathStep[];
}

const HEAD = /^([^./[\]]+)(?:\/([^./[\]]+))?/;
const STEP = /\.([^.[\]]+)|\.?\[("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")\]|\[(?:\*|\d*)\]/guy;

export function parseTarget(text: string): Target {
  const [head = "", kind, version] = HEAD.exec(text) ?? [];
  const steps = [...text.slice(head.length).matchAll(STEP)];
  if (kind === undefined || head + steps.map(([written]) => written).join("") !== text) {
    throw new DiagnosticError("usage", {
      message: `${JSON.stringify(text)} is not of the form KIND[/VERSION][.PATH].`,
      fix: 'Write it like Machine, Machine/v1.spec.ports[*].name or Machine.spec["example.com/owner"].',
    });
  }
  return {
    kind,
    version,
    steps: steps.map(([, name, quoted]) => name ?? (quoted === undefined ? ELEMENT : (JSON.parse(quoted) as string))),
  };
}
