// From a target to the versions and fields that it names, or to a suggestion.
import type { ResolvedCrd, ResolvedVersion } from "../../compiler/model/resolved.js";
import { DiagnosticError } from "../../core/diagnostic.js";
import { compareText } from "../../core/order.js";
import { type FieldPath, type PathStep, showPath } from "../../core/path.js";
import { suggestChoice } from "../../core/suggest.js";
import { childrenOf, type Field, namesIn, stepInto } from "./fields.js";
import type { Target } from "./target.js";

export interface Match {
  readonly crd: ResolvedCrd;
  readonly version: ResolvedVersion;
  readonly field: Field;
}

const MOST_SUGGESTIONS = 5;
const KUBECTL_NAMES = new Set(["spec.names.plural", "spec.names.singular", "spec.names.shortNames"]);

const distinct = (names: readonly string[]): string[] => [...new Set(names)].sort(compareText);

function unknown(what: string, fix: string): DiagnosticError {
  return new DiagnosticError("unknown-explain-target", { message: `${what}. ${fix}`, fix });
}

/** Like kubectl, this accepts a plural, a singular or a short name too. An exact kind wins over those. */
function kindsNamed(crds: readonly ResolvedCrd[], name: string): ResolvedCrd[] {
  const isCalled = ({ kind, facts }: ResolvedCrd): boolean =>
    [kind, ...facts.filter(({ path }) => KUBECTL_NAMES.has(path.join(".")))].some(
      ({ value }) => typeof value === "string" && value.toLowerCase() === name.toLowerCase(),
    );
  const exact = crds.filter(({ kind }) => kind.value === name);
  const found = exact.length > 0 ? exact : crds.filter(isCalled);
  if (found.length > 0) return found;
  throw unknown(`There is no kind ${name}`, suggestChoice(name, distinct(crds.map(({ kind }) => kind.value))));
}

function pathsEndingIn(field: Field, name: string): string[] {
  return childrenOf(field).flatMap((child) => [
    ...[showPath(child.path)].filter((shown) => shown.endsWith(`.${name}`)),
    ...pathsEndingIn(child, name),
  ]);
}

const rootOf = ({ schema }: ResolvedVersion): Field => ({ path: [], node: schema });

/** A dot may have been meant as part of a field's name, or to set off a version or a group, as kubectl does. */
function adviceOnDots({ crd, version, field }: Match, rest: FieldPath): string | undefined {
  const written = `${rest.map((step) => (typeof step === "string" ? step : "")).join(".")}.`;
  const comesNext = (name: string): boolean => written.startsWith(`${name}.`);
  const dotted = namesIn(field).find(comesNext);
  if (dotted !== undefined) return `Put a name with dots in brackets: ${showPath([...field.path, dotted])}.`;
  if (field.path.length > 0) return undefined;
  if (comesNext(version.name.value)) return `Put a slash before the version: ${crd.kind.value}/${version.name.value}.`;
  return comesNext(crd.group.value) ? `Leave out the group, or give it as --group ${crd.group.value}.` : undefined;
}

function unknownStep(subject: string, matches: readonly Match[], step: PathStep, later: FieldPath): DiagnosticError {
  const parent = showPath(matches[0]?.field.path ?? []);
  if (typeof step !== "string")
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
export function findMatches(crds: readonly ResolvedCrd[], { kind, version, path }: Target, group?: string): Match[] {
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
  return path.reduce<Match[]>((matches, step, index) => {
    const next = matches.flatMap((match) => {
      const field = stepInto(match.field, step);
      return field ? [{ ...match, field }] : [];
    });
    if (next.length === 0) throw unknownStep(subject, matches, step, path.slice(index + 1));
    return next;
  }, roots);
}
