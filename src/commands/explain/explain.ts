import { withDefaultConversion } from "../../compiler/merge/kinds/default-conversion.js";
import { findDivergences } from "../../compiler/merge/kinds/divergence.js";
import type { ApiKind } from "../../compiler/model/api.js";
import type { ResolvedCrd } from "../../compiler/model/resolved.js";
import { resolveApi } from "../../compiler/resolve.js";
import { attempt, type Diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { groupBy } from "../../core/order.js";
import { type FieldPath, showPath, startsWith } from "../../core/path.js";
import { unknownRelease } from "../../core/release.js";
import { applySeverityPolicy, hasErrors, unknownCodes, type Verdict, verdict } from "../../core/verdict.js";
import { openHost } from "../../host/open-host.js";
import { DEFAULT_PATHS, type SourceOptions } from "../generate/options.js";
import { dataLossesAt } from "./data-losses.js";
import type { ExplainedDivergence, ExplainedKind, ExplainedVersion } from "./explanation.js";
import { fieldFacts } from "./field-facts.js";
import { childrenOf } from "./fields.js";
import { findMatches, type Match } from "./find.js";
import { crdFacts, versionFacts } from "./kind-facts.js";
import { parseTarget } from "./target.js";

export interface ExplainOptions extends Pick<
  SourceOptions,
  "cwd" | "overlay" | "paths" | "allow" | "accept" | "conversion" | "kubernetes"
> {
  /** `KIND[/VERSION][.PATH]`, such as `Machine/v1beta1.spec.bootstrapRef`. */
  readonly target: string;
  /** Picks one of several groups that have the kind. */
  readonly group?: string;
}

export interface ExplainResult extends Verdict {
  /** One for each group that has the target. */
  readonly kinds: readonly ExplainedKind[];
}

function divergencesWithin({ versions }: ResolvedCrd, path: FieldPath): ExplainedDivergence[] {
  return findDivergences(versions)
    .filter((divergence) => startsWith(divergence.path, path))
    .map(({ path, aspect, values }) => ({
      path: showPath(path),
      aspect,
      values: values.map(({ version, value, at }) => ({ version, value, ...at })),
    }));
}

function explainKind(
  matches: readonly [Match, ...Match[]],
  declared: readonly ApiKind[],
  withRoot: boolean,
): ExplainedKind {
  const { crd } = matches[0];
  const { path } = matches[0].field;
  const isRoot = path.length === 0;
  const dataLosses = dataLossesAt(crd, path);
  const explainVersion = ({ version, field }: Match): ExplainedVersion => {
    const showsSchema = !isRoot || withRoot;
    return {
      version: version.name.value,
      ...field.node.at,
      facts: [...(isRoot ? versionFacts(version, declared) : []), ...(showsSchema ? fieldFacts(field) : [])],
      fields: showsSchema ? childrenOf(field).map((child) => showPath(child.path)) : [],
    };
  };
  return {
    group: crd.group.value,
    kind: crd.kind.value,
    ...(!isRoot && { path: showPath(path) }),
    facts: isRoot ? crdFacts(crd) : [],
    versions: matches.map(explainVersion),
    divergences: divergencesWithin(crd, path),
    dataLosses,
  };
}

function explainTarget(options: ExplainOptions, diagnostics: Diagnostic[]): ExplainedKind[] {
  const { paths = DEFAULT_PATHS, allow, accept, conversion } = options;
  const target = parseTarget(options.target);
  const api = resolveApi(openHost(options), { paths, accept });
  // Warnings are left to `generate`. The user has often come here to look into one.
  diagnostics.push(...applySeverityPolicy(api.diagnostics, { allow }).filter(({ severity }) => severity === "error"));
  if (hasErrors(diagnostics)) return [];
  if (api.crds.length === 0)
    throw new DiagnosticError("no-kinds", { message: `There is no kind in ${paths.join(", ")}.` });
  const crds = api.crds.map((crd) => withDefaultConversion(crd, conversion));
  const matches = findMatches(crds, target, options.group);
  return [...groupBy(matches, ({ crd }) => `${crd.group.value}/${crd.kind.value}`).values()].map((versions) =>
    explainKind(versions, api.kinds, target.version !== undefined),
  );
}

export function explain(options: ExplainOptions): ExplainResult {
  const diagnostics = [...unknownCodes(options), ...unknownRelease(options)];
  const kinds = attempt(diagnostics, () => explainTarget(options, diagnostics)) ?? [];
  return { ...verdict(applySeverityPolicy(diagnostics, { allow: options.allow }), "aborted"), kinds };
}
