// The facts outside the schema: those of the whole CRD, and those of each version.
import { SHARED_FACTS } from "../../compiler/markers/table.js";
import { resolveFacts } from "../../compiler/merge/kinds/facts.js";
import type { ApiKind } from "../../compiler/model/api.js";
import type { KindFact, ResolvedCrd, ResolvedVersion, VersionMerge } from "../../compiler/model/resolved.js";
import { sameLocation } from "../../core/location.js";
import { explained, type ExplainedFact, type ExplainedRule } from "./explanation.js";

/** The rule that each way of merging follows, in the order in which the facts are shown. */
const RULES: ReadonlyMap<VersionMerge, ExplainedRule> = new Map([
  ["agree", "versions-agree"],
  ["agree-by-key", "versions-agree"],
  ["union", "union-of-versions"],
]);

function explainFact(name: string, { value, at, implied }: KindFact, rule?: ExplainedRule): ExplainedFact {
  return implied ? { ...explained(name, { value, at }), implied } : explained(name, { value, at }, rule);
}

/** A shared fact goes by the last key of its path, such as `plural`. */
function explainShared(facts: readonly KindFact[], isMerged: boolean): ExplainedFact[] {
  return [...RULES].flatMap(([merge, rule]) =>
    facts
      .filter((fact) => fact.merge === merge)
      .map((fact) => explainFact(String(fact.path.at(-1)), fact, isMerged ? rule : undefined)),
  );
}

export function crdFacts({ group, facts, versions }: ResolvedCrd): ExplainedFact[] {
  return [explained("group", group), ...explainShared(facts, versions.length > 1)];
}

/** Returns the version's own facts, and then what it says about the shared ones. */
export function versionFacts({ facts, at }: ResolvedVersion, declared: readonly ApiKind[]): ExplainedFact[] {
  // Merging the version alone gives only its own facts. Its conflicts have been reported already.
  const said = declared
    .filter((kind) => sameLocation(kind.at, at))
    .flatMap((kind) => resolveFacts(SHARED_FACTS, [kind], true, () => undefined))
    .filter(({ implied }) => !implied);
  return [...facts.map((fact) => explainFact(fact.path.join("."), fact)), ...explainShared(said, false)];
}
