// Statements about a value and its fields, and a search for a value of which one is true.
import { DIFF_LIMITS } from "../limits.js";
import type { Constraint } from "./constraint.js";
import { someValue } from "./possible-values.js";

interface Fact {
  /** The field path. */
  readonly place: string;
  readonly claim: string;
  readonly holds: boolean;
  /** Without it, the claim bears on no other. */
  readonly constraint?: Constraint;
}

interface Junction {
  readonly needs: "all" | "any";
  readonly parts: readonly Formula[];
}

export type Formula = boolean | Fact | Junction;

type Known = ReadonlyMap<string, readonly Fact[]>;

export function fact(place: string, claim: string | Constraint): Formula {
  return typeof claim === "string"
    ? { place, claim, holds: true }
    : { place, claim: claim.id, holds: true, constraint: claim };
}

function junction(needs: Junction["needs"], given: readonly Formula[]): Formula {
  const neutral = needs === "all";
  if (given.includes(!neutral)) return !neutral;
  const parts: Formula[] = [];
  for (const part of given) {
    if (typeof part === "boolean") continue;
    if ("needs" in part && part.needs === needs) part.parts.forEach((each) => parts.push(each));
    else parts.push(part);
  }
  return parts.length > 1 ? { needs, parts } : (parts[0] ?? neutral);
}

export const all = (parts: readonly Formula[]): Formula => junction("all", parts);
export const any = (parts: readonly Formula[]): Formula => junction("any", parts);

const denied = (each: Fact): Fact => ({ ...each, holds: !each.holds });

export function not(formula: Formula): Formula {
  if (typeof formula === "boolean") return !formula;
  if (!("needs" in formula)) return denied(formula);
  return junction(formula.needs === "all" ? "any" : "all", formula.parts.map(not));
}

function fitsIn(known: Known, added: Fact): boolean {
  const facts = known.get(added.place) ?? [];
  const same = facts.find(({ claim }) => claim === added.claim);
  if (same) return same.holds === added.holds;
  if (!added.constraint) return true;
  const constraints = (holds: boolean): Constraint[] =>
    [...facts, added].flatMap((each) => (each.constraint && each.holds === holds ? [each.constraint] : []));
  return someValue(constraints(true), constraints(false));
}

/** Nothing if the facts contradict what is known. */
function learn(known: Known, facts: readonly Fact[]): Known | undefined {
  const more = new Map(known);
  for (const each of facts) {
    if (!fitsIn(more, each)) return undefined;
    more.set(each.place, [...(more.get(each.place) ?? []), each]);
  }
  return more;
}

/** The facts that must hold whatever else does. */
function forcedFacts(formula: Formula): readonly Fact[] {
  if (typeof formula === "boolean") return [];
  if (!("needs" in formula)) return [formula];
  return formula.needs === "all" ? formula.parts.flatMap(forcedFacts) : [];
}

/** Of a formula that is not a constant; `junction` leaves no constant within one. */
function firstFact(formula: Fact | Junction): Fact {
  return "needs" in formula ? firstFact(formula.parts[0] as Fact | Junction) : formula;
}

/** Takes the forced facts, else tries one both ways. `false` is certain, and `true` may mean that it gave up. */
export function isPossible(formula: Formula): boolean {
  let steps = 0;
  const simplify = (part: Formula, known: Known): Formula => {
    steps++;
    if (typeof part === "boolean") return part;
    if ("needs" in part) {
      const parts: Formula[] = [];
      for (const each of part.parts) {
        const simpler = simplify(each, known);
        if (simpler === (part.needs === "any")) return simpler;
        parts.push(simpler);
      }
      return junction(part.needs, parts);
    }
    if (!fitsIn(known, part)) return false;
    return fitsIn(known, denied(part)) ? part : true;
  };
  const search = (open: Formula, known: Known | undefined): boolean => {
    if (!known) return false;
    if (steps > DIFF_LIMITS.proofSteps) return true;
    const rest = simplify(open, known);
    if (typeof rest === "boolean") return rest;
    const forced = forcedFacts(rest);
    if (forced.length > 0) return search(rest, learn(known, forced));
    const guess = firstFact(rest);
    return search(rest, learn(known, [guess])) || search(rest, learn(known, [denied(guess)]));
  };
  return search(formula, new Map());
}
