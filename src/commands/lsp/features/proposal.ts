import { CompletionItemKind } from "vscode-languageserver";
import type { Schema } from "../../../schema/crd.js";
import type { Span } from "../workspace/source-text.js";

/** One thing that can be written at the cursor. */
export interface Proposal {
  readonly label: string;
  /** What replaces the span, if that is not the label. */
  readonly text?: string;
  readonly span: Span;
  readonly kind: CompletionItemKind;
  readonly detail?: string;
  /** Markdown. */
  readonly help?: string;
}

export function fieldProposal(label: string, schema: Schema | undefined, span: Span): Proposal {
  return { label, span, kind: CompletionItemKind.Field, detail: schema?.type, help: schema?.description };
}
