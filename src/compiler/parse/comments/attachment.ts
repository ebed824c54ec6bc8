// Which comments belong to a declaration, and which to its folder.
import { collectInto, type Diagnostic } from "../../../core/diagnostic.js";
import { type Comment, isDocBlock, readComment } from "../../markers/comments.js";
import type { FindConstant } from "../../markers/constants.js";
import { MARKERS } from "../../markers/table.js";
import { isTypeDeclaration, type TS, ts } from "../compiler.js";
import type { SourceSet } from "../sources/source-set.js";
import type { Constants } from "./constants.js";

export interface SourceComment extends Comment {
  readonly pos: number;
  readonly end: number;
}

/**
 * Whether the diagnostic is about a group or version that no CRD may have, such as Kubernetes' own `apps` or empty
 * group.
 */
export function isBadGroupOrVersion({ code, message }: Diagnostic): boolean {
  return code === "bad-marker-value" && /^[@+](group|version)/.test(message);
}

function rangesAt(text: string, position: number): { sameLine: TS.CommentRange[]; below: TS.CommentRange[] } {
  const sameLine = position === 0 ? [] : (ts.getTrailingCommentRanges(text, position) ?? []);
  const below = ts.getLeadingCommentRanges(text, position) ?? [];
  return { sameLine, below };
}

/** Drops doc blocks that a blank line separates from the field's own. They were written for a field that is gone. */
function withoutDetachedBlocks(comments: SourceComment[], text: string): SourceComment[] {
  const own = comments.findLast((comment) => isDocBlock(comment.text));
  return comments.filter((comment) => !isDocBlock(comment.text) || !/\n\s*\n/.test(text.slice(comment.end, own?.pos)));
}

/** Whether a statement has the form `const Spec = z.object(...)`, as a schema does. */
export function holdsCall(node: TS.Node): node is TS.VariableStatement {
  const [first] = ts.isVariableStatement(node) ? node.declarationList.declarations : [];
  return first?.initializer !== undefined && ts.isCallExpression(first.initializer);
}

const ownsComments = (node: TS.Node): boolean => isTypeDeclaration(node) || holdsCall(node);

/** The comments of a statement's first variable are above the whole statement. */
function isFirstVariable(node: TS.Node): boolean {
  return (
    ts.isVariableDeclaration(node) && ts.isVariableDeclarationList(node.parent) && node.parent.declarations[0] === node
  );
}

export class CommentFinder {
  constructor(
    private readonly sources: SourceSet,
    private readonly constants: Constants,
  ) {}

  /** Finds the constants that the comments on a node may name. */
  constantsAt(node: TS.Node): FindConstant {
    return this.constants.seenFrom(node);
  }

  /** Every comment between the token that ends at `position` and the next. */
  at(file: TS.SourceFile, position: number): SourceComment[] {
    const { sameLine, below } = rangesAt(file.text, position);
    return this.comments(file, [...sameLine, ...below]);
  }

  /** The comments of a type or a field, or of the variable that holds a schema. */
  of(declaration: TS.Node): SourceComment[] {
    if (isFirstVariable(declaration)) return this.of(declaration.parent.parent);
    const above = this.above(declaration);
    if (!ownsComments(declaration)) return withoutDetachedBlocks(above, declaration.getSourceFile().text);
    const isInHeader = ts.isSourceFile(declaration.parent) && this.headerOf(declaration.parent).at(-1) === declaration;
    return isInHeader ? above.filter((comment) => !this.isAboutFolder(comment, declaration, above)) : above;
  }

  /** The comments at the top of a file that belong to no type. */
  ofFolder(file: TS.SourceFile): SourceComment[] {
    return this.headerOf(file).flatMap((node) => {
      const above = this.above(node);
      return ownsComments(node) ? above.filter((comment) => this.isAboutFolder(comment, node, above)) : above;
    });
  }

  /** A comment at the end of the previous declaration's line is left out. */
  private above(node: TS.Node): SourceComment[] {
    const file = node.getSourceFile();
    const { sameLine, below } = rangesAt(file.text, node.pos);
    const last = sameLine.at(-1);
    const leads =
      last && (file.text[node.pos - 1] === "{" || !file.text.slice(last.end, node.getStart(file)).includes("\n"));
    return this.comments(file, leads ? [...sameLine, ...below] : below);
  }

  /** The imports, and whatever comes first after them. */
  private headerOf(file: TS.SourceFile): TS.Node[] {
    const first = file.statements.findIndex((statement) => !ts.isImportDeclaration(statement));
    return first === -1 ? [...file.statements, file.endOfFileToken] : file.statements.slice(0, first + 1);
  }

  /** A comment above a file's first type belongs to the folder if it is set apart and has only folder markers. */
  private isAboutFolder(comment: SourceComment, declaration: TS.Node, all: readonly SourceComment[]): boolean {
    const file = declaration.getSourceFile();
    const following = all.slice(all.indexOf(comment));
    const gapAfter = (each: SourceComment, index: number): string =>
      file.text.slice(each.end, following[index + 1]?.pos ?? declaration.getStart(file));
    const isApart = following.some((each, index) => /\n\s*\n/.test(gapAfter(each, index)));
    if (!isApart && isDocBlock(comment.text)) return false;
    const mistakes: Diagnostic[] = [];
    const { description, markers } = readComment(comment, "folder", collectInto(mistakes), this.constantsAt(file));
    const isLastBlock = !following.slice(1).some(({ text }) => isDocBlock(text));
    // Below the imports, the last block with a text is about the type, as it is to TypeScript.
    if (description && isLastBlock && declaration.pos > 0) return false;
    if (markers.length === 0 && mistakes.some(isBadGroupOrVersion)) return true;
    if (markers.length === 0)
      return isApart && declaration.pos === 0 && isDocBlock(comment.text) && !comment.text.includes("@");
    return markers.every(
      ({ name, weak }) =>
        !weak && MARKERS[name].on.includes("folder") && (isApart || !MARKERS[name].on.includes("field")),
    );
  }

  private comments(file: TS.SourceFile, ranges: readonly TS.CommentRange[]): SourceComment[] {
    return ranges.map(({ pos, end }) => ({
      pos,
      end,
      text: file.text.slice(pos, end),
      at: this.sources.locateRange(file, pos, end),
    }));
  }
}
