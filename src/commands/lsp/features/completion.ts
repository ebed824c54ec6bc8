import { type CompletionItem, MarkupKind } from "vscode-languageserver";
import type { Cursor } from "../cursor/cursor.js";
import { hintsFor } from "../cursor/written-markers.js";
import { completeName } from "./complete-names.js";
import { completeValue } from "./complete-values.js";
import type { Proposal } from "./proposal.js";

/** Editors do not complete in a comment unless one of these is typed, or they are asked to. */
export const TRIGGER_CHARACTERS = ["@", "+", ".", ":", "=", ";", " "];

function proposalsAt(cursor: Cursor, trigger: string | undefined): Proposal[] {
  const { marker, part, offset } = cursor;
  if (!marker || offset === marker.start) return [];
  if (offset <= marker.nameEnd) return completeName(cursor, marker);
  if (!part) return [];
  // An expression has operators and spaces all along, and a list at each would be in the way.
  const isInExpression = part.role === "value" && hintsFor(marker, part).subject === "expression";
  return isInExpression && (trigger ?? ".") !== "." ? [] : completeValue(cursor, marker, part);
}

/** `trigger` is the character whose typing made the editor ask. */
export function completion(cursor: Cursor, trigger?: string): CompletionItem[] {
  const { source, offset } = cursor;
  const lineEnd = offset + source.text.slice(offset).search(/\n|$/);
  const lineStart = source.text.slice(0, offset).lastIndexOf("\n") + 1;
  return proposalsAt(cursor, trigger).map(({ label, text = label, span, kind, detail, help }, index) => {
    // The protocol wants a range on one line, with the cursor in it.
    const isAround = span.start <= offset && offset <= span.end;
    const [start, end] = isAround ? [Math.max(span.start, lineStart), Math.min(span.end, lineEnd)] : [offset, offset];
    return {
      label,
      kind,
      detail: detail || undefined,
      documentation: help === undefined ? undefined : { kind: MarkupKind.Markdown, value: help },
      sortText: String(index).padStart(4, "0"),
      textEdit: { range: source.rangeOf({ start, end }), newText: text },
    };
  });
}
