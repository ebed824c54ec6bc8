// The `@allow` tags that `generate` and `verify` check for being unused.
import type { CompiledApi } from "../compiler/compile.js";
import { outputAllowances } from "../compiler/parse/comments/find-allowances.js";
import type { SourceSet } from "../compiler/parse/sources/source-set.js";
import { DIFF_CODES } from "../core/catalogue/diff.js";
import { LINT_CODES } from "../core/catalogue/lint.js";
import type { Diagnostic } from "../core/diagnostic.js";
import type { EnabledOutput } from "./enabled-outputs.js";

/** `diff`, `lint` and `verify`'s second opinion read the tags too, and give these codes. */
const isLeftToOthers = (code: string): boolean =>
  Object.hasOwn(DIFF_CODES, code) || Object.hasOwn(LINT_CODES, code) || code === "schema-mismatch";

/** Adds the tags that are written beside the markers of these outputs. */
export function addOutputAllowances(
  sources: SourceSet,
  { acceptance }: CompiledApi,
  outputs: readonly EnabledOutput[],
): void {
  const paths = outputs.flatMap(({ settings }) => settings.paths ?? []);
  acceptance.add(outputAllowances(sources, paths));
}

/** After an error in the types not every check has run, so it is not known which tags are needed. */
export function unusedAllowances({ acceptance, crds }: CompiledApi): Diagnostic[] {
  return crds.length > 0 ? acceptance.unused(isLeftToOthers) : [];
}
