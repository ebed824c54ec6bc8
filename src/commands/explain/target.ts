// Reads KIND[/VERSION][.PATH].
import { DiagnosticError } from "../../core/diagnostic.js";
import { EACH, type FieldPath, parsePath } from "../../core/path.js";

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
