import { describeSkew } from "../../analysis/skew/data-loss.js";
import { findSkew } from "../../analysis/skew/find-skew.js";
import { isConvertedExternally, withDefaultConversion } from "../../compiler/merge/kinds/default-conversion.js";
import { findDivergences } from "../../compiler/merge/kinds/divergence.js";
import { locateInSources } from "../../compiler/merge/locate.js";
import { toDocument } from "../../compiler/merge/to-document.js";
import type { ApiKind } from "../../compiler/model/api.js";
import type { ResolvedCrd } from "../../compiler/model/resolved.js";
import { fieldsAt } from "../../compiler/position.js";
import { attempt, attemptAsync, type Diagnostic, DiagnosticError } from "../../core/diagnostic.js";
import { groupBy } from "../../core/order.js";
import { type FieldPath, showPath, startsWith } from "../../core/path.js";
import { unknownRelease } from "../../core/release.js";
import { applySeverityPolicy, hasErrors, unknownCodes, type Verdict, verdict } from "../../core/verdict.js";
import { openHost } from "../../host/open-host.js";
import { Compiler } from "../../project/compiler.js";
import { DEFAULT_PATHS, type SourceOptions } from "../../project/options.js";
import type { ExplainedDataLoss, ExplainedDivergence, ExplainedKind, ExplainedVersion } from "./explanation.js";
import { fieldFacts } from "./field-facts.js";
import { childrenOf } from "./fields.js";
import { findMatches, type Match } from "./find.js";
import { crdFacts, versionFacts } from "./kind-facts.js";
import { parsePlace, parseTarget } from "./target.js";

export interface ExplainOptions extends Pick<
  SourceOptions,
  "cwd" | "overlay" | "paths" | "allow" | "accept" | "conversion" | "kubernetes"
> {
  /** `KIND[/VERSION][.PATH]`, such as `Machine/v1beta1.spec.bootstrapRef`, or `FILE:LINE[:COLUMN]`. */
  readonly target: string;
  /** Picks one of several groups that have the kind. */
  readonly group?: string;
}

export interface ExplainResult extends Verdict {
  /** One for each group that has the target or, for a place, for each field that is declared there. */
  readonly kinds: readonly ExplainedKind[];
}

/** Every data loss at or beneath `field`, or of an object that contains it. The error names only the first few. */
function dataLossesAt(crd: ResolvedCrd, field: FieldPath): ExplainedDataLoss[] {
  if (isConvertedExternally(crd)) return [];
  return findSkew(toDocument(crd))
    .filter(({ path }) => startsWith(path, field) || startsWith(field, path))
    .map((skew) => ({
      path: showPath(skew.path),
      effect: skew.effect,
      version: skew.version,
      storageVersion: skew.storageVersion,
      message: describeSkew([skew]),
      ...locateInSources(crd, skew.at),
    }));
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

async function explainTarget(options: ExplainOptions, diagnostics: Diagnostic[]): Promise<ExplainedKind[]> {
  const { paths = DEFAULT_PATHS, allow, accept, conversion, group } = options;
  const host = openHost(options);
  const target = parsePlace(host, options.target) ?? parseTarget(options.target);
  const api = await new Compiler().resolve(host, { paths, accept });
  // Warnings are left to `generate`. The user has often come here to look into one.
  diagnostics.push(...applySeverityPolicy(api.diagnostics, { allow }).filter(({ severity }) => severity === "error"));
  const models = api.models.map((crd) => withDefaultConversion(crd, conversion));
  const find = (): Match[] => {
    if (models.length === 0)
      throw new DiagnosticError("no-kinds", { message: `There is no kind in ${paths.join(", ")}.` });
    if ("kind" in target) return findMatches(models, target, group);
    const fields = fieldsAt({ ...api, models }, target).filter(
      ({ crd }) => (group ?? crd.group.value) === crd.group.value,
    );
    if (fields.length === 0)
      throw new DiagnosticError("unknown-explain-target", {
        message: `No kind uses what is declared at ${options.target}.`,
        fix: "Name a line of a kind, of one of its fields, or of a type that it uses.",
      });
    return fields.flatMap(({ crd, version, path }) => findMatches([crd], { kind: crd.kind.value, version, path }));
  };
  // After an error it shows what could be read. If the target is not in that, the error is the likely cause.
  const matches = attempt(hasErrors(diagnostics) ? [] : diagnostics, find) ?? [];
  const subjectOf = ({ crd, field }: Match): string => `${crd.group.value}/${crd.kind.value} ${showPath(field.path)}`;
  const withRoot = !("kind" in target) || target.version !== undefined;
  return [...groupBy(matches, subjectOf).values()].map((versions) => explainKind(versions, api.kinds, withRoot));
}

export async function explain(options: ExplainOptions): Promise<ExplainResult> {
  const diagnostics = [...unknownCodes(options), ...unknownRelease(options)];
  const kinds = (await attemptAsync(diagnostics, () => explainTarget(options, diagnostics))) ?? [];
  return { ...verdict(applySeverityPolicy(diagnostics, { allow: options.allow }), "aborted"), kinds };
}
