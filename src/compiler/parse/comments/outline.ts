// Describes the comments and the declaration at an offset, as plain data for an editor. The text may be incomplete.
import type { Location } from "../../../core/location.js";
import type { Extent } from "../../acceptance/allowance.js";
import type { Placement } from "../../markers/definition.js";
import { findMarker } from "../../markers/marker.js";
import { isTypeDeclaration, nameOf, type TS, ts, typeParametersOf } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { isFieldNode, isProperty } from "../shapes/fields.js";
import type { SourceSet } from "../sources/source-set.js";
import { commentsIn } from "./all-comments.js";
import type { SourceComment } from "./attachment.js";
import { declarationAt, extentOf } from "./declaration-extents.js";

export type { SourceComment };

export interface OutlinedDeclaration {
  /** The offset of its first token. */
  readonly start: number;
  readonly name: Location;
  readonly extent: Extent;
  readonly comments: readonly SourceComment[];
  /** The name of the enclosing top-level type, unless that type is generic. */
  readonly outerType?: string;
}

export interface Outline {
  /** The comment that holds the offset. A `//` line comes with those directly above and below it. */
  readonly comments: readonly SourceComment[];
  /** The declaration below those comments or, if there are no comments, the one that contains the offset. */
  readonly declaration?: OutlinedDeclaration;
  /** What a marker in those comments would apply to. */
  readonly placement?: Placement;
  /** The declaration is of a value, so its markers count only if a kind's type is made from it. */
  readonly isValue?: boolean;
}

const isLine = ({ text }: SourceComment): boolean => text.startsWith("//");

function commentsAround(all: readonly SourceComment[], offset: number): SourceComment[] {
  const index = all.findIndex((each) => each.pos < offset && offset < each.end + Number(isLine(each)));
  const goesOn = (above?: SourceComment, below?: SourceComment): boolean =>
    above !== undefined && below?.at.line === above.at.line + 1 && isLine(above) && isLine(below);
  let [first, last] = [index, index];
  while (goesOn(all[first - 1], all[first])) first--;
  while (goesOn(all[last], all[last + 1])) last++;
  return index < 0 ? [] : all.slice(first, last + 1);
}

function namedPartOf(node: TS.Node): TS.Declaration {
  return ((ts.isVariableStatement(node) ? node.declarationList.declarations[0] : undefined) ?? node) as TS.Declaration;
}

function outlined(run: ParseRun, node: TS.Node): OutlinedDeclaration {
  const outer = ts.findAncestor(node, ({ parent }) => ts.isSourceFile(parent));
  const isPlainType = outer && isTypeDeclaration(outer) && typeParametersOf(outer).length === 0;
  return {
    start: node.getStart(),
    name: run.sources.locate(namedPartOf(node)),
    extent: extentOf(node, run.sources),
    comments: run.comments.of(node),
    outerType: isPlainType ? nameOf(outer) : undefined,
  };
}

function placementOf(run: ParseRun, node: TS.Node): Pick<Outline, "placement" | "isValue"> {
  if (isProperty(node)) return { placement: "field", isValue: !isFieldNode(node) };
  if (ts.isVariableStatement(node)) return { placement: "type", isValue: true };
  if (!isTypeDeclaration(node)) return {};
  const { markers } = run.notes.peek(node).notes;
  const isKind = findMarker(markers, "resource") !== undefined || run.ancestry.derivesFromResource([node]);
  return { placement: isKind ? "kind" : "type" };
}

/** What syntax alone tells, with no need to resolve a type. */
export interface Glance extends Pick<Outline, "comments"> {
  /** The offset touches the name of a declaration. */
  readonly isOnName: boolean;
}

export function glanceAt(sources: SourceSet, path: string, offset: number): Glance {
  const file = sources.peek(path);
  if (!file) return { comments: [], isOnName: false };
  const node = declarationAt(file, offset);
  const name = node && ts.getNameOfDeclaration(namedPartOf(node));
  const isOnName = name !== undefined && name.getStart(file) <= offset && offset <= name.end;
  return { comments: commentsAround(commentsIn(file, sources), offset), isOnName };
}

/** `path` is absolute. */
export function outlineAt(run: ParseRun, path: string, offset: number): Outline {
  const file = run.sources.peek(path);
  if (!file) return { comments: [] };
  const { comments } = glanceAt(run.sources, path, offset);
  const own = comments.findLast(({ pos }) => pos < offset);
  if (own && run.comments.ofFolder(file).some(({ pos }) => pos === own.pos)) return { comments, placement: "folder" };
  const node = declarationAt(file, own?.pos ?? offset);
  if (node && (!own || own.end <= node.getStart()))
    return { comments, declaration: outlined(run, node), ...placementOf(run, node) };
  // A comment is often written before its declaration is.
  if (!node) return { comments, placement: "kind" };
  return isFieldNode(node) || ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)
    ? { comments, placement: "field" }
    : { comments };
}
