// The likely spelling, and `@allow`.
import { type CodeAction, CodeActionKind, type Position, type Range } from "vscode-languageserver";
import { OUTPUT_MARKERS } from "../../../compiler/markers/rows/rbac-and-webhooks.js";
import type { SourceComment } from "../../../compiler/parse/comments/outline.js";
import type { Diagnostic } from "../../../core/diagnostic.js";
import type { Suggestion } from "../../../core/suggest.js";
import { isAllowable } from "../../../core/verdict.js";
import type { ValuePart } from "../cursor/value-parts.js";
import { hintsFor, type WrittenMarker, writtenMarkers } from "../cursor/written-markers.js";
import type { EditorFiles } from "../workspace/editor-files.js";
import type { Project, ProjectReport } from "../workspace/project.js";
import type { SourceText, Span } from "../workspace/source-text.js";
import { allowBesideMarker, allowOnDeclaration, type Edit } from "./allow-edit.js";
import { shownDiagnostics } from "./diagnostics.js";

const isBefore = (a: Position, b: Position): boolean => (a.line - b.line || a.character - b.character) < 0;

function markerAt(comments: readonly SourceComment[], offset: number): WrittenMarker | undefined {
  return writtenMarkers(comments).find(({ start }) => start === offset);
}

/** The first position of the whole word in the text, or -1. */
function indexOfWord(text: string, word: string): number {
  return text.search(new RegExp(`(?<!\\w)${word.replace(/\W/g, "\\$&")}(?!\\w)`));
}

/** A marker's free text may have the same word, so only the parts that name something are searched. */
function spanInValue(marker: WrittenMarker, { written, offset }: Suggestion): Span | undefined {
  const namesSomething = (part: ValuePart): boolean => {
    const { subject, choices } = hintsFor(marker, part);
    if (offset !== undefined) return subject === "expression" && part.text.startsWith(written, offset);
    return (
      (part.role === "key" || (subject ?? choices) !== undefined) &&
      subject !== "expression" &&
      indexOfWord(part.text, written) >= 0
    );
  };
  const part = marker.parts.find(namesSomething);
  const index = offset ?? indexOfWord(part?.text ?? "", written);
  const [start, end] = [part?.offsets[index], part?.offsets[index + written.length]];
  return start === undefined || end === undefined ? undefined : { start, end };
}

function respelling(
  source: string,
  span: Span,
  marker: WrittenMarker | undefined,
  suggestion: Suggestion,
): Edit | undefined {
  const index = indexOfWord(source.slice(span.start, span.end), suggestion.written);
  const first =
    index < 0 ? undefined : { start: span.start + index, end: span.start + index + suggestion.written.length };
  const word = (marker && spanInValue(marker, suggestion)) ?? first;
  return word && { ...word, text: suggestion.meant };
}

/** Gives nothing where no `@allow` would be read. */
async function allowance(
  found: Diagnostic,
  project: Project,
  path: string,
  source: SourceText,
): Promise<Edit | undefined> {
  const { code, line } = found;
  // An unused tag is removed, not allowed.
  if (!isAllowable(code) || code === "unused-allow" || line === undefined || path === project.settingsPath)
    return undefined;
  const { start } = source.spanOf(found);
  const { comments, declaration } = (await project.api()).outlineAt(path, start);
  const comment = comments.findLast(({ pos }) => pos <= start);
  if (comment && markerAt(comments, start)?.names.some((name) => Object.hasOwn(OUTPUT_MARKERS, name)))
    return project.outputsReading(path).length > 0 ? allowBesideMarker(source.text, comment, code) : undefined;
  if (!declaration || !(await project.readsTypesIn(path))) return undefined;
  return allowOnDeclaration(source.text, declaration.start, declaration.comments, code);
}

export async function quickFixes(
  project: Project,
  report: ProjectReport,
  files: EditorFiles,
  path: string,
  range: Range,
): Promise<CodeAction[]> {
  const source = files.textOf(path);
  const actions: CodeAction[] = [];
  for (const { found, shown, path: shownIn } of shownDiagnostics(project, report, files)) {
    if (shownIn !== path || isBefore(range.end, shown.range.start) || isBefore(shown.range.end, range.start)) continue;
    const offer = (title: string, edit: Edit, isPreferred: boolean): void => {
      const change = { range: source.rangeOf(edit), newText: edit.text.replaceAll("\n", source.lineBreak) };
      const changes = { [files.uriOf(path)]: [change] };
      actions.push({ title, kind: CodeActionKind.QuickFix, diagnostics: [shown], isPreferred, edit: { changes } });
    };
    const span = source.spanOf(found);
    const comments = path === project.settingsPath ? [] : project.glanceAt(path, source.text, span.start).comments;
    const spelling =
      found.suggestion && respelling(source.text, span, markerAt(comments, span.start), found.suggestion);
    if (spelling) offer(`Change to ${spelling.text}`, spelling, true);
    const allow = await allowance(found, project, path, source);
    if (allow) offer(`Add @allow ${found.code}`, allow, false);
  }
  return actions;
}
