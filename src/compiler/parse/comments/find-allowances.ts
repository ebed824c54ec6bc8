// Finds the `@allow` tags of a file, and the text that each one covers.
import { attempt } from "../../../core/diagnostic.js";
import type { Allowance, Extent } from "../../acceptance/allowance.js";
import { readAllowTags } from "../../markers/allow-tags.js";
import type { TS } from "../compiler.js";
import { findScripts } from "../sources/find-sources.js";
import type { SourceSet } from "../sources/source-set.js";
import { commentsIn } from "./all-comments.js";
import type { CommentFinder, SourceComment } from "./attachment.js";
import { declarationAt, extentOf } from "./declaration-extents.js";

const OUTPUT_MARKER = /(?:kubebuilder:|@)(?:rbac|webhook)/;

/**
 * An `@allow` in a block covers that block. One on a `//` line covers the next comment that is not just another
 * `@allow`.
 */
function coveredComment([own, ...later]: readonly [SourceComment, ...SourceComment[]]): SourceComment {
  const isBelow = ({ at }: SourceComment, index: number): boolean => at.line === own.at.line + index + 1;
  const next = later.findIndex((comment, index) => !isBelow(comment, index) || !/^\/+\s*@allow\s/.test(comment.text));
  const marker = later[next];
  return own.text.startsWith("//") && marker && isBelow(marker, next) ? marker : own;
}

function allowancesIn(
  file: TS.SourceFile,
  sources: SourceSet,
  extentFor: (comment: SourceComment, covered: SourceComment) => Extent | undefined,
): Allowance[] {
  if (!file.text.includes("@allow")) return [];
  const comments = commentsIn(file, sources);
  return comments.flatMap((comment, index) => {
    const tags = readAllowTags(comment);
    const extent = tags.length > 0 && extentFor(comment, coveredComment([comment, ...comments.slice(index + 1)]));
    return extent ? tags.map(({ value: code, at }) => ({ ...extent, code, at })) : [];
  });
}

const commentExtent = ({ at }: SourceComment): Extent => ({ span: at, holes: [] });

/** In a file of types, a tag covers the declaration that its comment belongs to, or else that comment. */
export function typeAllowances(file: TS.SourceFile, sources: SourceSet, finder: CommentFinder): Allowance[] {
  return allowancesIn(file, sources, (comment, covered) => {
    // An `@allow` above an RBAC or webhook marker covers only that marker, even if a declaration follows.
    if (covered !== comment && OUTPUT_MARKER.test(covered.text)) return undefined;
    const declaration = declarationAt(file, comment.pos);
    const isOwned = declaration && finder.of(declaration).some(({ pos }) => pos === comment.pos);
    return isOwned ? extentOf(declaration, sources) : commentExtent(covered);
  });
}

/** The `@allow` tags beside RBAC and webhook markers in `paths`. Unreadable files are reported elsewhere. */
export function outputAllowances(sources: SourceSet, paths: readonly string[]): Allowance[] {
  const { host } = sources;
  return findScripts(host, paths, []).flatMap((path) => {
    const file = attempt([], () => host.readText(path))?.includes("@allow") ? sources.peek(path) : undefined;
    const extentFor = (_: SourceComment, covered: SourceComment): Extent | undefined =>
      OUTPUT_MARKER.test(covered.text) ? commentExtent(covered) : undefined;
    return file ? allowancesIn(file, sources, extentFor) : [];
  });
}
