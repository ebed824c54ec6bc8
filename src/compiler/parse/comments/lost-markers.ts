// Finds markers that no kind has read, which would otherwise be silently ignored.
import { collectInto, type Diagnostic, type DiagnosticReporter } from "../../../core/diagnostic.js";
import { isDocBlock, readComment, reportMisplaced } from "../../markers/comments.js";
import type { FindConstant } from "../../markers/constants.js";
import { isTypeDeclaration, type TS, ts } from "../compiler.js";
import type { Slot } from "../memory.js";
import type { ParseRun } from "../run.js";
import { isFieldNode, isProperty } from "../shapes/fields.js";
import { childrenOf } from "../sources/reach.js";
import { type CommentFinder, holdsCall, type SourceComment } from "./attachment.js";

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

interface Search {
  /** The types and fields whose comments may have markers. */
  readonly declarations: readonly TS.Node[];
  /** Comments with markers that belong to no type or field, each with the node below it, if any. */
  readonly strays: readonly { readonly above: TS.Node | undefined; readonly diagnostics: readonly Diagnostic[] }[];
}

const SEARCHES: Slot<Search> = "lost markers";

/**
 * Whether a statement may hold a zod or TypeBox schema. Like a type, it may be unused in this run without being wrong.
 */
function isLikeSchema(node: TS.Node): node is TS.VariableStatement {
  return holdsCall(node) && /["'][^"'\n]*(?:zod|typebox)[^"'\n]*["']/.test(node.getSourceFile().text);
}

/** If `root` is a variable or a function, it holds a library's schema, so its properties count as fields. */
function search(root: TS.Node, comments: CommentFinder): Search {
  const isOfSchema = ts.isVariableStatement(root) || ts.isFunctionDeclaration(root);
  const file = root.getSourceFile();
  const roots = root === file ? [...file.statements, file.endOfFileToken] : [root];
  const declarations: TS.Node[] = [];
  const strays: Search["strays"][number][] = [];
  const seen = new Set(comments.ofFolder(file).map(({ pos }) => pos));
  const gaps = new Map<number, boolean>();

  // A queue, because `string[][]...` can nest deeper than the stack allows.
  const queue: [node: TS.Node, inType: boolean][] = isOfSchema
    ? childrenOf(root)
        .flatMap(childrenOf)
        .filter(({ pos }) => pos > root.getStart(file))
        .map((node) => [node, true])
    : roots.map((node) => [node, false]);
  for (const [node, inType] of queue) {
    const isField = inType && (isOfSchema ? isProperty(node) || ts.isVariableStatement(node) : isFieldNode(node));
    if ((isField || isTypeDeclaration(node)) && MAY_HAVE_MARKER.test(file.text.slice(node.pos, node.getStart(file)))) {
      for (const { pos } of comments.of(node)) seen.add(pos);
      if (!ts.isVariableStatement(node)) declarations.push(node);
    }
    const amongFields = inType && (isField || ts.isTypeNode(node) || ts.isIndexSignatureDeclaration(node));
    // A comment after a root belongs to the next statement.
    const positions = inType && node.end < root.end + Number(!isOfSchema) ? [node.pos, node.end] : [node.pos];
    for (const position of positions) gaps.set(position, amongFields || gaps.get(position) === true);
    if (ts.isModuleBlock(node)) gaps.set(node.statements.end, false);
    if (ts.isInterfaceDeclaration(node) || ts.isTypeLiteralNode(node)) gaps.set(node.members.end, true);
    const opensType = isTypeDeclaration(node) || ts.isTypeLiteralNode(node);
    const holdsTypes = inType
      ? isOfSchema || !ts.isBlock(node)
      : opensType || ts.isModuleDeclaration(node) || ts.isModuleBlock(node);
    if (holdsTypes && MAY_HAVE_MARKER.test(file.text.slice(node.getStart(file), node.end)))
      ts.forEachChild(node, (child) => void queue.push([child, inType || opensType]));
  }

  for (const [position, amongFields] of gaps) {
    // Most gaps are empty.
    if (!/^\s*\/[/*]/.test(file.text.slice(position))) continue;
    for (const comment of comments.at(file, position)) {
      if (!seen.has(comment.pos) && MAY_HAVE_MARKER.test(comment.text)) {
        const diagnostics: Diagnostic[] = [];
        reportStray(comment, amongFields, collectInto(diagnostics), comments.constantsAt(file));
        strays.push({ above: queue.find(([node]) => node.pos === position)?.[0], diagnostics });
      }
      seen.add(comment.pos);
    }
  }
  return { declarations, strays };
}

/** `root` is a file, or a statement or an object type in one. */
export function findLostMarkers({ comments, notes, memory }: ParseRun, root: TS.Node): Diagnostic[] {
  const { declarations, strays } = memory.remember(SEARCHES, root, () => search(root, comments));
  const isUsed = (node: TS.Node): boolean =>
    ts.isVariableStatement(node)
      ? node.declarationList.declarations.some((each) => notes.isUsed(each))
      : notes.isUsed(node);
  const ofUnused = (node: TS.Node): Diagnostic[] => notes.peek(node).diagnostics.filter(isAlwaysWrong);
  return [
    ...declarations.filter((node) => !isUsed(node)).flatMap(ofUnused),
    ...strays.flatMap(({ above, diagnostics }) => {
      if (above && (ts.isVariableStatement(above) || ts.isExportAssignment(above)) && isUsed(above)) return [];
      return above && isLikeSchema(above) ? above.declarationList.declarations.flatMap(ofUnused) : diagnostics;
    }),
  ];
}
