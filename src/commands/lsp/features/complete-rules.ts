// The fields, variables and functions that can stand at a place in a CEL expression.
import { CompletionItemKind } from "vscode-languageserver";
import type { Overload } from "../../../apiserver/cel/library/overload.js";
import { unescapeName } from "../../../apiserver/cel/typing/field-names.js";
import { showCall, visibleFields } from "../../../apiserver/cel/typing/mistakes.js";
import { showType } from "../../../apiserver/cel/typing/types.js";
import { hasFeature } from "../../../apiserver/features.js";
import { escapeName } from "../../../schema/cel-names.js";
import type { Cursor } from "../cursor/cursor.js";
import { ruleScopeAt } from "../cursor/references.js";
import { indexIn, type ValuePart, wordIn } from "../cursor/value-parts.js";
import { fieldProposal, type Proposal } from "./proposal.js";

export function showSignatures(overloads: readonly Overload[]): string {
  const lines = overloads.map(
    ({ name, isMethod, params, result }) => `${showCall(name, isMethod, params)} -> ${showType(result)}`,
  );
  return ["```", ...new Set(lines), "```"].join("\n");
}

export function completeRule(cursor: Cursor, part: ValuePart): Proposal[] {
  const scope = ruleScopeAt(cursor, part);
  if (scope.isInString) return [];
  const { owner, receiver } = scope;
  const span = wordIn(part, indexIn(part, cursor.offset));
  const needsEscapes = !hasFeature(cursor.project.release, "unescapedReservedWords");
  const fields = visibleFields(owner).flatMap((written) => {
    const name = unescapeName(written);
    // Every release takes a reserved word with its underscores.
    const labels = new Set([escapeName(name) ?? written, ...(needsEscapes ? [] : [written])]);
    const type = owner?.field(name)?.type;
    return [...labels].map((label) => ({
      ...fieldProposal(label, owner?.schema.properties?.[name], span),
      detail: type && showType(type),
    }));
  });
  const variables = receiver === undefined ? [...scope.variables] : [];
  const kind = receiver === undefined ? CompletionItemKind.Function : CompletionItemKind.Method;
  return [
    ...fields,
    ...variables.map(([label, type]) => ({ label, span, kind: CompletionItemKind.Variable, detail: showType(type) })),
    ...[...scope.macros()].map(([label, args]) => ({ label, span, kind, detail: `${label}(${args})` })),
    ...[...scope.functions()].map(([label, overloads]) => ({ label, span, kind, help: showSignatures(overloads) })),
  ];
}
