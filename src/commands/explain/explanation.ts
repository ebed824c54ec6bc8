// What `explain` gives.
import type { Fact, MergeRule } from "../../compiler/model/resolved.js";
import type { JsonValue } from "../../core/json.js";
import type { Location } from "../../core/location.js";

/** The rows of docs/reference/merging.md. */
export type ExplainedRule = MergeRule | "all-hold" | "schema-last" | "union-of-versions" | "versions-agree";

/** A value, and the place that set it. */
export interface ExplainedValue extends Location {
  readonly value: JsonValue;
}

export interface ExplainedFact extends ExplainedValue {
  /** As in the CRD, such as `maxLength`. A list that is added to, such as `categories`, has a fact for each item. */
  readonly name: string;
  /** Set when nothing states it. Its place is then the declaration that it follows from. */
  readonly implied?: true;
  /** Set when several values competed or were joined. */
  readonly rule?: ExplainedRule;
  /** The values that lost to it, starting with the last one to lose. */
  readonly overrode: readonly ExplainedValue[];
}

/** Its place is that of the field, or else of the kind's declaration. */
export interface ExplainedVersion extends Location {
  readonly version: string;
  /** The field's facts. If no field was asked about, the version's own, and what it says about the whole CRD. */
  readonly facts: readonly ExplainedFact[];
  /** The paths one level down. */
  readonly fields: readonly string[];
}

export interface ExplainedDivergence {
  readonly path: string;
  readonly aspect: "map type" | "list type" | "requiredness";
  readonly values: readonly (ExplainedValue & { readonly version: string })[];
}

/** Its place is the field's: in the storage version if the field is `erased`, and else in `version`. */
export interface ExplainedDataLoss extends Location {
  readonly path: string;
  /** A write through `version` drops a field that is not stored, or erases one that is; or the JSON types differ. */
  readonly effect: "dropped" | "mistyped" | "erased";
  /** A served version. */
  readonly version: string;
  readonly storageVersion: string;
  readonly message: string;
}

export interface ExplainedKind {
  readonly group: string;
  readonly kind: string;
  /** The field that was asked about. */
  readonly path?: string;
  /** What holds for the whole CRD. None if a field was asked about. */
  readonly facts: readonly ExplainedFact[];
  readonly versions: readonly ExplainedVersion[];
  /** Where the versions differ, at or beneath the path. */
  readonly divergences: readonly ExplainedDivergence[];
  /** Where the versions lose data because no webhook converts them. */
  readonly dataLosses: readonly ExplainedDataLoss[];
}

const RULES: Readonly<Record<ExplainedRule, string>> = {
  "nearest-wins": "the nearest wins: a field over its type",
  "tighter-bound": "the tighter bound holds",
  "enum-intersection": "the values that both enums have",
  "union-of-types": "what any member of the union allows",
  "all-hold": "all of them hold",
  "schema-last": "@schema is merged last",
  "union-of-versions": "the union over the versions",
  "versions-agree": "the versions that state it agree",
};

/** Why the fact has its value, if there is more to say than its place. */
export function reasonFor({ implied, rule }: ExplainedFact): string | undefined {
  return implied ? "by default" : rule && RULES[rule];
}

function overriddenBy({ overrode = [] }: Fact): ExplainedValue[] {
  return overrode.flatMap((loser) => [{ value: loser.value, ...loser.at }, ...overriddenBy(loser)]);
}

export function explained(name: string, fact: Fact, rule: ExplainedRule | undefined = fact.rule): ExplainedFact {
  const overrode = overriddenBy(fact);
  return { name, value: fact.value, ...fact.at, ...(rule && { rule }), overrode };
}
