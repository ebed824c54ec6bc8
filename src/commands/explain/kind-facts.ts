// What holds for a whole CRD, and what each version has and says.
import { sharedFacts } from "../../compiler/merge/kinds/shared-facts.js";
import type { ApiKind } from "../../compiler/model/api.js";
import type { ResolvedCrd, ResolvedVersion } from "../../compiler/model/resolved.js";
import { type JsonValue, withoutUndefined } from "../../core/json.js";
import { type Located, type Location, sameLocation } from "../../core/location.js";
import { explained, type ExplainedFact, type ExplainedRule } from "./explanation.js";

type SharedFacts = Omit<ResolvedCrd, "versions">;
type Entry = readonly [name: string, fact: Located<unknown> | undefined];

/** No marker stands where a kind's name does, so a value located there is a default. */
function factsOf(entries: readonly Entry[], declarations: readonly Location[], rule?: ExplainedRule): ExplainedFact[] {
  return entries.flatMap(([name, fact]) => {
    if (!fact) return [];
    const shown = { value: fact.value as JsonValue, at: fact.at };
    const isImplied = declarations.some((at) => sameLocation(at, fact.at));
    return [isImplied ? { ...explained(name, shown), implied: true } : explained(name, shown, rule)];
  });
}

function agreedIn(crd: SharedFacts): Entry[] {
  return [
    ...(["plural", "singular", "listKind", "scope", "conversion"] as const).map((name): Entry => [name, crd[name]]),
    ...(["labels", "annotations"] as const).flatMap((name) =>
      [...crd[name]].map(([key, { value, at }]): Entry => [name, { value: `${key}=${value}`, at }]),
    ),
  ];
}

function unitedIn(crd: SharedFacts): Entry[] {
  return (["shortNames", "categories"] as const).flatMap((name) => crd[name].map((fact): Entry => [name, fact]));
}

export function crdFacts(crd: ResolvedCrd): ExplainedFact[] {
  const declarations = crd.versions.map(({ at }) => at);
  const isMerged = declarations.length > 1;
  return [
    ...factsOf([["group", crd.group]], []),
    ...factsOf(agreedIn(crd), declarations, isMerged ? "versions-agree" : undefined),
    ...factsOf(unitedIn(crd), declarations, isMerged ? "union-of-versions" : undefined),
  ];
}

export function versionFacts(version: ResolvedVersion, declared: readonly ApiKind[]): ExplainedFact[] {
  const { at, served, storage, deprecated, statusSubresource, scaleSubresource, columns, selectableFields } = version;
  const own: Entry[] = [
    ["served", served],
    ["storage", storage],
    ["deprecated", deprecated && { value: deprecated.value ?? true, at: deprecated.at }],
    ["subresources.status", statusSubresource && { value: {}, at: statusSubresource }],
    [
      "subresources.scale",
      scaleSubresource && { ...scaleSubresource, value: withoutUndefined(scaleSubresource.value) },
    ],
    ...columns.map((column): Entry => [
      "additionalPrinterColumns",
      { ...column, value: withoutUndefined(column.value) },
    ]),
    ...selectableFields.map((field): Entry => ["selectableFields", field]),
  ];
  // Merging the version with no other leaves just what it says. Its conflicts have been reported.
  const said = declared
    .filter((kind) => sameLocation(kind.at, at))
    .map((kind) => sharedFacts([kind], () => undefined))
    .flatMap((alone) => factsOf([...agreedIn(alone), ...unitedIn(alone)], [at]));
  return [...factsOf(own, [at]), ...said.filter(({ implied }) => !implied)];
}
