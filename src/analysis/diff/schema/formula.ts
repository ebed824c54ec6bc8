// Boolean formulas over facts about a value and its fields, and a small satisfiability solver for them.
import { DIFF_LIMITS } from "../limits.js";
import type { Constraint } from "./constraint.js";
import { someValueExists } from "./possible-values.js";

interface Fact {
  /** Names the value that the claim is about. */
  readonly subject: string;
  readonly claim: string;
  readonly holds: boolean;
  /** A claim without a constraint is independent of all other claims. */
  readonly constraint?: Constraint;
}

interface Junction {
  readonly needs: "all" | "any";
  readonly parts: readonly Formula[];
}

export type Formula = boolean | Fact | Junction;

type Known = ReadonlyMap<string, readonly Fact[]>;

export function fact(subject: string, claim: string | Constraint): Formula {
  return typeof claim === "string"
    ? { subject, claim, holds: true }
    : { subject, claim: claim.id, holds: true, constraint: claim };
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

const negated = (each: Fact): Fact => ({ ...each, holds: !each.holds });

export function not(formula: Formula): Formula {
  if (typeof formula === "boolean") return !formula;
  if (!("needs" in formula)) return negated(formula);
  return junction(formula.needs === "all" ? "any" : "all", formula.parts.map(not));
}

function subjectsOf(formula: Formula): string[] {
  if (typeof formula === "boolean") return [];
  return "needs" in formula ? formula.parts.flatMap(subjectsOf) : [formula.subject];
}

/** Weakens `formula` by dropping the facts about fields that `other` does not mention. */
export function weakenedFor(formula: Formula, other: Formula): Formula {
  const subjects = new Set(["", ...subjectsOf(other)]);
  const weaken = (part: Formula): Formula => {
    if (typeof part === "boolean") return part;
    return "needs" in part ? junction(part.needs, part.parts.map(weaken)) : !subjects.has(part.subject) || part;
  };
  return weaken(formula);
}

function isConsistent(known: Known, added: Fact): boolean {
  const facts = known.get(added.subject) ?? [];
  const same = facts.find(({ claim }) => claim === added.claim);
  if (same) return same.holds === added.holds;
  if (!added.constraint) return true;
  const constraints = (holds: boolean): Constraint[] =>
    [...facts, added].flatMap((each) => (each.constraint && each.holds === holds ? [each.constraint] : []));
  return someValueExists(constraints(true), constraints(false));
}

/** Adds facts to those that are known. Returns undefined if they contradict each other. */
function learn(known: Known, facts: readonly Fact[]): Known | undefined {
  const more = new Map(known);
  for (const each of facts) {
    if (!isConsistent(more, each)) return undefined;
    more.set(each.subject, [...(more.get(each.subject) ?? []), each]);
  }
  return more;
}

/** The facts that must hold whatever else does. */
function forcedFacts(formula: Formula): readonly Fact[] {
  if (typeof formula === "boolean") return [];
  if (!("needs" in formula)) return [formula];
  return formula.needs === "all" ? formula.parts.flatMap(forcedFacts) : [];
}

/** There always is a first fact, since `junction` leaves no constant within a formula. */
function firstFact(formula: Fact | Junction): Fact {
  return "needs" in formula ? firstFact(formula.parts[0] as Fact | Junction) : formula;
}

/**
 * Searches as DPLL does: it assumes the forced facts, and if there are none it tries one fact as true and as false.
 * `false` is certain, but `true` may mean that the search reached its limit.
 */
export function isSatisfiable(formula: Formula): boolean {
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
    if (!isConsistent(known, part)) return false;
    return isConsistent(known, negated(part)) ? part : true;
  };
  const search = (open: Formula, known: Known | undefined): boolean => {
    if (!known) return false;
    if (steps > DIFF_LIMITS.proofSteps) return true;
    const rest = simplify(open, known);
    if (typeof rest === "boolean") return rest;
    const forced = forcedFacts(rest);
    if (forced.length > 0) return search(rest, learn(known, forced));
    const guess = firstFact(rest);
    return search(rest, learn(known, [guess])) || search(rest, learn(known, [negated(guess)]));
  };
  return search(formula, new Map());
}
