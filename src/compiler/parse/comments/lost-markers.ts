// Finds the markers that no kind has read, and that would be lost without a word.
import { collectInto, type Diagnostic, type DiagnosticReporter } from "../../../core/diagnostic.js";
import { isDocBlock, readComment, reportMisplaced } from "../../markers/comments.js";
import type { FindConstant } from "../../markers/constants.js";
import { isTypeDeclaration, type TS, ts } from "../compiler.js";
import { isFieldNode } from "../shapes/fields.js";
import type { CommentFinder, SourceComment } from "./attachment.js";
import type { NotesReader } from "./notes-reader.js";

const MAY_HAVE_MARKER = /[@+][a-zA-Z]/;

/** A type that no kind uses may belong to other tools, so the values of its markers are not checked. */
const isAlwaysWrong = ({ code }: Diagnostic): boolean => code === "unknown-marker" || code === "misplaced-marker";

function reportStray(
  comment: SourceComment,
  amongFields: boolean,
  report: DiagnosticReporter,
  constants: FindConstant,
): void {
  const checksSpelling = amongFields || !isDocBlock(comment.text);
  const { markers } = readComment(
    comment,
    amongFields ? "field" : undefined,
    (code, finding) => {
      if (code === "misplaced-marker" ? amongFields : checksSpelling) report(code, finding);
    },
    constants,
  );
  for (const marker of markers) reportMisplaced(marker, "here, where it is not above a type or a field", report);
}

/** `roots` are the statements, or the object types, of `file` to search. */
export function findLostMarkers(
  file: TS.SourceFile,
  roots: readonly TS.Node[],
  comments: CommentFinder,
  notes: NotesReader,
): Diagnostic[] {
  const found: Diagnostic[] = [];
  const seen = new Set(comments.ofFolder(file).map(({ pos }) => pos));
  const gaps = new Map<number, boolean>();

  // A queue, because `string[][]...` can nest deeper than the stack allows.
  const queue: [node: TS.Node, inType: boolean][] = roots.map((node) => [node, false]);
  for (const [node, inType] of queue) {
    const isField = inType && isFieldNode(node);
    if ((isField || isTypeDeclaration(node)) && MAY_HAVE_MARKER.test(file.text.slice(node.pos, node.getStart(file)))) {
      for (const { pos } of comments.of(node)) seen.add(pos);
      if (!notes.isUsed(node)) found.push(...notes.peek(node).diagnostics.filter(isAlwaysWrong));
    }
    const amongFields = inType && (isField || ts.isTypeNode(node) || ts.isIndexSignatureDeclaration(node));
    // A comment after a root belongs to the next statement.
    const positions = inType ? [node.pos, node.end] : [node.pos];
    for (const position of positions) gaps.set(position, amongFields || gaps.get(position) === true);
    if (ts.isModuleBlock(node)) gaps.set(node.statements.end, false);
    if (ts.isInterfaceDeclaration(node) || ts.isTypeLiteralNode(node)) gaps.set(node.members.end, true);
    const opensType = isTypeDeclaration(node) || ts.isTypeLiteralNode(node);
    const holdsTypes = inType ? !ts.isBlock(node) : opensType || ts.isModuleDeclaration(node) || ts.isModuleBlock(node);
    if (holdsTypes && MAY_HAVE_MARKER.test(file.text.slice(node.getStart(file), node.end)))
      ts.forEachChild(node, (child) => void queue.push([child, inType || opensType]));
  }

  for (const [position, amongFields] of gaps) {
    // Most gaps are empty.
    if (!/^\s*\/[/*]/.test(file.text.slice(position))) continue;
    for (const comment of comments.at(file, position)) {
      if (!seen.has(comment.pos) && MAY_HAVE_MARKER.test(comment.text))
        reportStray(comment, amongFields, collectInto(found), comments.constantsAt(file));
      seen.add(comment.pos);
    }
  }
  return found;
}
