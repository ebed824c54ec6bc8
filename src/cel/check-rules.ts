import type { Severity } from "../model/catalogue/entry.js";
import type { DiagnosticCode } from "../model/catalogue/index.js";
import type { Schema } from "../model/crd.js";
import type { DocumentPath } from "../model/document-path.js";

export interface RuleFinding {
  readonly code: DiagnosticCode;
  readonly message: string;
  readonly fix?: string;
  readonly severity?: Severity;
  /** The keys that lead from the root schema to what is wrong. */
  readonly at: DocumentPath;
  /** The field that carries the rule. */
  readonly path: string;
  readonly related?: readonly { readonly at: DocumentPath; readonly message: string }[];
}

export function checkRules(root: Schema): RuleFinding[] {
  void root;
  return [];
}
