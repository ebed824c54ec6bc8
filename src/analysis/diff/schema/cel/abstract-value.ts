// What is known of an expression's value, for all the old objects that fit some assumptions.
import type { Value } from "../../../../apiserver/cel/evaluation/values.js";
import type { Constraint } from "../constraint.js";
import type { Part } from "./parts.js";
import { type Term, TermTable } from "./term-table.js";

/** A yes-or-no question about the object, on which a proof splits into two cases. */
export interface Question {
  readonly id: Term;
  /** Set if the question is whether `part` meets `constraint`. */
  readonly about?: { readonly part: Part; readonly constraint: Constraint };
}

export interface AbstractValue {
  readonly term: Term;
  /** Set if the expression has this value for every object. */
  readonly value?: Value;
  /** Set if the expression is an error for every object. */
  readonly fails?: true;
  /** A question that the value depends on. Until it is answered, the value may also be an error. */
  readonly awaits?: Question;
  /** The value is not null, so it has the type that the checker gave it. */
  readonly isTyped?: boolean;
  readonly part?: Part;
  readonly sizeOf?: Part;
  /** Set if the value is a key of `map`. `entry` is the value at that key. */
  readonly keyIn?: { readonly map: Term; readonly entry: AbstractValue };
  /** The items, if the value is a list. */
  readonly items?: readonly AbstractValue[];
  /** The content, if the value is an optional. */
  readonly content?: AbstractValue;
  /** The operands, if the value is an `&&`. */
  readonly conjuncts?: readonly AbstractValue[];
  /** The operands, if the value is an `||`. */
  readonly disjuncts?: readonly AbstractValue[];
}

export const FAILED: AbstractValue = { term: -1, fails: true };
export const TRUE: AbstractValue = { term: -2, value: true, isTyped: true };
export const FALSE: AbstractValue = { term: -3, value: false, isTyped: true };

/** Builds values, each with its term. */
export class Terms extends TermTable {
  /**
   * A non-primitive value gets the term of the expression that made it, since two equal ones may behave differently.
   */
  constant(value: Value, madeBy: Term): AbstractValue {
    if (typeof value === "boolean") return value ? TRUE : FALSE;
    const isPlain = typeof value !== "object" && !Object.is(value, -0);
    return { term: isPlain ? this.of(typeof value, String(value)) : madeBy, value, isTyped: value !== null };
  }

  not(operand: AbstractValue): AbstractValue {
    return strictly(this.of("!", operand.term), [operand], () => (operand.value === true ? FALSE : TRUE));
  }

  /** In CEL, one true operand decides `||` and one false operand decides `&&`, even if the other fails. */
  logic(operator: "&&" | "||", left: AbstractValue, right: AbstractValue): AbstractValue {
    const [decisive, neutral] = operator === "||" ? [TRUE, FALSE] : [FALSE, TRUE];
    if (left.value === decisive.value || right.value === decisive.value) return decisive;
    if (left.value === neutral.value) return right;
    if (right.value === neutral.value) return left;
    const awaits = left.awaits ?? right.awaits;
    if (!awaits) return FAILED;
    const term = this.of(operator, ...[left.term, right.term].sort());
    return { term, awaits, [operator === "||" ? "disjuncts" : "conjuncts"]: [left, right] };
  }
}

/** For an operation that fails if an operand does. `compute` runs once no operand awaits an answer. */
export function strictly(term: Term, operands: readonly AbstractValue[], compute: () => AbstractValue): AbstractValue {
  if (operands.some(({ fails }) => fails)) return FAILED;
  const awaits = operands.find((each) => each.awaits)?.awaits;
  return awaits ? { term, awaits } : compute();
}
