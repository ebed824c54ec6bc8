// Which declaration a place in the sources belongs to.
import { isSourceName } from "../../../core/file-path.js";
import type { Location } from "../../../core/location.js";
import { basename, resolve } from "../../../core/portable-path.js";
import type { Extent } from "../../acceptance/allowance.js";
import { type TS, ts } from "../compiler.js";
import { isProperty } from "../shapes/fields.js";
import { isPackageFile, type SourceSet } from "../sources/source-set.js";

function isDeclaration(node: TS.Node): boolean {
  const isStatement = ts.isSourceFile(node.parent) || ts.isModuleBlock(node.parent);
  return isStatement || isProperty(node) || ts.isEnumMember(node) || ts.isIndexSignatureDeclaration(node);
}

/** The innermost declaration whose comments or text hold the position. */
export function declarationAt(file: TS.SourceFile, position: number): TS.Node | undefined {
  const childAt = (parent: TS.Node): TS.Node | undefined =>
    ts.forEachChild(parent, (child) => (child.pos <= position && position < child.end ? child : undefined));
  let found: TS.Node | undefined;
  for (let node = childAt(file); node; node = childAt(node)) if (isDeclaration(node)) found = node;
  return found;
}

export function extentOf(declaration: TS.Node, sources: SourceSet): Extent {
  const file = declaration.getSourceFile();
  const nested: TS.Node[] = [];
  const queue = [declaration];
  for (const node of queue) ts.forEachChild(node, (child) => void (isDeclaration(child) ? nested : queue).push(child));
  const spanOf = ({ pos, end }: TS.Node): Extent["span"] => sources.locateRange(file, pos, end);
  return { span: spanOf(declaration), holes: nested.map(spanOf) };
}

export function extentAt({ file: shown, line, column }: Location, sources: SourceSet): Extent | undefined {
  const path = resolve(sources.host.cwd, shown);
  const file = isSourceName(basename(path)) && !isPackageFile(path) ? sources.peek(path) : undefined;
  const declaration = file && declarationAt(file, (file.getLineStarts()[line - 1] ?? 0) + column - 1);
  return declaration && extentOf(declaration, sources);
}
