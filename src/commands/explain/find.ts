// From a target to the versions and fields that it names, or to a suggestion.
import type { ResolvedCrd, ResolvedVersion } from "../../compiler/model/resolved.js";
import { DiagnosticError } from "../../core/diagnostic.js";
import { propertyPath } from "../../core/field-path.js";
import { compareText } from "../../core/order.js";
import { suggestChoice } from "../../core/suggest.js";
import { childrenOf, type Field, namesIn, stepInto } from "./fields.js";
import { ELEMENT, type PathStep, type Target } from "./target.js";

export interface Match {
  readonly crd: ResolvedCrd;
  readonly version: ResolvedVersion;
  readonly field: Field;
}

const MOST_SUGGESTIONS = 5;

const distinct = (names: readonly string[]): string[] => [...new Set(names)].sort(compareText);

function unknown(what: string, fix: string): DiagnosticError {
  return new DiagnosticError("unknown-explain-target", { message: `${what}. ${fix}`, fix });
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

/** A dot may have been meant as part of a field's name, or to set off a version or a group, as kubectl does. */
function adviceOnDots({ crd, version, field }: Match, rest: readonly PathStep[]): string | undefined {
  const written = `${rest.map((step) => (step === ELEMENT ? "" : step)).join(".")}.`;
  const comesNext = (name: string): boolean => written.startsWith(`${name}.`);
  const dotted = namesIn(field).find(comesNext);
  if (dotted !== undefined) return `Put a name with dots in brackets: ${propertyPath(field.path, dotted)}.`;
  if (field.path !== "") return undefined;
  if (comesNext(version.name.value)) return `Put a slash before the version: ${crd.kind.value}/${version.name.value}.`;
  return comesNext(crd.group.value) ? `Leave out the group, or give it as --group ${crd.group.value}.` : undefined;
}

function unknownStep(
  subject: string,
  matches: readonly Match[],
  step: PathStep,
  later: readonly PathStep[],
): DiagnosticError {
  const parent = matches[0]?.field.path ?? "";
  if (step === ELEMENT)
    return unknown(`${parent || "The root"} of ${subject} is not a list or a map`, "Leave out the brackets.");
  const what = `${subject} has no field ${step}${parent && ` in ${parent}`}`;
  const advice = matches.map((match) => adviceOnDots(match, [step, ...later])).find(Boolean);
  if (advice !== undefined) return unknown(what, advice);
  const choices = suggestChoice(step, distinct(matches.flatMap(({ field }) => namesIn(field))));
  const elsewhere = distinct(matches.flatMap(({ version }) => pathsEndingIn(rootOf(version), step)));
  const places = elsewhere.length > 0 ? ` That name is at ${elsewhere.slice(0, MOST_SUGGESTIONS).join(", ")}.` : "";
  return unknown(what, choices + places);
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

  const subject = version === undefined ? kind : `${kind}/${version}`;
  return steps.reduce<Match[]>((matches, step, index) => {
    const next = matches.flatMap((match) => {
      const field = stepInto(match.field, step);
      return field ? [{ ...match, field }] : [];
    });
    if (next.length === 0) throw unknownStep(subject, matches, step, steps.slice(index + 1));
    return next;
  }, roots);
}
