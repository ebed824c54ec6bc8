// From a target to the versions and fields that it names, or to a suggestion.
import { Refusal } from "../model/diagnostic.js";
import { compareText } from "../model/order.js";
import type { ResolvedCrd, ResolvedVersion } from "../model/resolved.js";
import { suggestChoice } from "../model/suggest.js";
import { childrenOf, namesIn, stepInto, type Field } from "./fields.js";
import { ELEMENT, type PathStep, type Target } from "./target.js";

export interface Match {
  readonly crd: ResolvedCrd;
  readonly version: ResolvedVersion;
  readonly field: Field;
}

const MOST_SUGGESTIONS = 5;

const distinct = (names: readonly string[]): string[] => [...new Set(names)].sort(compareText);

function unknown(what: string, fix: string): Refusal {
  return new Refusal("unknown-explain-target", { message: `${what}. ${fix}`, fix });
}

/** A kind's own name comes before the others that kubectl knows it by. */
function kindsNamed(crds: readonly ResolvedCrd[], name: string): ResolvedCrd[] {
  const isCalled = ({ kind, plural, singular, shortNames }: ResolvedCrd): boolean =>
    [kind, plural, singular, ...shortNames].some(({ value }) => value.toLowerCase() === name.toLowerCase());
  const exact = crds.filter(({ kind }) => kind.value === name);
  const found = exact.length > 0 ? exact : crds.filter(isCalled);
  if (found.length > 0) return found;
  throw unknown(`There is no kind ${name}`, suggestChoice(name, distinct(crds.map(({ kind }) => kind.value))));
}

function pathsEndingIn(field: Field, name: string): string[] {
  return childrenOf(field).flatMap((child) => [
    ...(child.path.endsWith(`.${name}`) ? [child.path] : []),
    ...pathsEndingIn(child, name),
  ]);
}

const rootOf = ({ schema }: ResolvedVersion): Field => ({ path: "", node: schema });

function unknownStep(subject: string, matches: readonly Match[], step: PathStep): Refusal {
  const parent = matches[0]?.field.path ?? "";
  const names = distinct(matches.flatMap(({ field }) => namesIn(field)));
  const choices = step === ELEMENT ? `Leave out the brackets.` : suggestChoice(step, names);
  if (step === ELEMENT) return unknown(`${parent || "The root"} of ${subject} is not a list or a map`, choices);
  const elsewhere = distinct(matches.flatMap(({ version }) => pathsEndingIn(rootOf(version), step)));
  const fix =
    elsewhere.length > 0 ? `${choices} That name is at ${elsewhere.slice(0, MOST_SUGGESTIONS).join(", ")}.` : choices;
  return unknown(`${subject} has no field ${step}${parent && ` in ${parent}`}`, fix);
}

/** Every version that has the path, in every group that has the kind. */
export function findMatches(crds: readonly ResolvedCrd[], { kind, version, steps }: Target, group?: string): Match[] {
  const kinds = kindsNamed(crds, kind);
  const inGroup = kinds.filter((crd) => group === undefined || crd.group.value === group);
  if (group !== undefined && inGroup.length === 0)
    throw unknown(
      `There is no ${kind} in the group ${group}`,
      suggestChoice(group, distinct(kinds.map((crd) => crd.group.value))),
    );
  const all = inGroup.flatMap((crd) => crd.versions.map((each) => ({ crd, version: each, field: rootOf(each) })));
  const roots = all.filter((match) => version === undefined || match.version.name.value === version);
  if (version !== undefined && roots.length === 0)
    throw unknown(
      `${kind} has no version ${version}`,
      suggestChoice(version, distinct(all.map((match) => match.version.name.value))),
    );

  return steps.reduce<Match[]>((matches, step) => {
    const next = matches.flatMap((match) => {
      const field = stepInto(match.field, step);
      return field ? [{ ...match, field }] : [];
    });
    if (next.length === 0) throw unknownStep(version === undefined ? kind : `${kind}/${version}`, matches, step);
    return next;
  }, roots);
}
