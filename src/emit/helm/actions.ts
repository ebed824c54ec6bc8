// The actions in a setting that may hold templates.
import type { Finding } from "../../core/finding.js";
import { type DocumentPath, showPath } from "../../core/path.js";

/** One action. A string within it may hold `}}`. A text that is split by this has its actions at the odd indices. */
export const ACTION = /(\{\{(?:"(?:[^"\\]|\\.)*"|`[^`]*`|[^"`])*?\}\})/;

export interface Template {
  readonly at: DocumentPath;
  readonly text: string;
}

export const isTemplate = (text: string): boolean => text.includes("{{");

/** `quotesItself` says whether an action would add quotes to those that crdgen writes. */
export function templateFindings({ at, text }: Template, quotesItself: (action: string) => boolean): Finding[] {
  const parts = text.split(ACTION);
  const finding = (problem: string, fix: string): Finding[] => [
    { code: "bad-config", at, message: `The template in ${showPath(at)} ${problem}.`, fix },
  ];
  if (parts.some((part, index) => index % 2 === 0 && isTemplate(part)))
    return finding("has a {{ that is not closed", "Close it with }}, and close each quote within it.");
  if (parts.some((part, index) => index % 2 === 1 && quotesItself(part)))
    return finding("quotes its value", "Remove that step: crdgen puts the whole string in quotes.");
  return [];
}

/** `functions` is a pattern for the names of functions. */
export function endsWithCall(action: string, functions: string): boolean {
  return new RegExp(String.raw`\|\s*(?:${functions})\s*-?\}\}$|^\{\{-?\s*(?:${functions})\s`).test(action);
}
