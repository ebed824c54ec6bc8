// The CEL macros that loop. A list literal is unrolled. A list in the object is evaluated at symbolic items, called
// witnesses: `all` is true if it holds for the worst item, whichever that is, and the other macros have a deciding item
// too.
import { List } from "../../../../apiserver/cel/evaluation/values.js";
import { ACCUMULATOR, type OfKind } from "../../../../apiserver/cel/syntax/expression.js";
import type { Typed } from "../../../../apiserver/cel/typing/checker.js";
import { DIFF_LIMITS } from "../../limits.js";
import { type AbstractValue, FAILED, FALSE, strictly } from "./abstract-value.js";
import { OldData } from "./old-data.js";
import { unknown } from "./operations.js";
import type { Part } from "./parts.js";
import type { Term } from "./term-table.js";

type Loop = OfKind<Typed, "loop">;

export interface Frame {
  readonly data: OldData;
  readonly variables: ReadonlyMap<string, AbstractValue>;
  /** The terms of the ranges of the loops that enclose it. */
  readonly ranges: readonly Term[];
}

export type Evaluate = (node: Typed, frame: Frame) => AbstractValue;

export function withVariables(frame: Frame, ...added: readonly (readonly [string, AbstractValue])[]): Frame {
  return { ...frame, variables: new Map([...frame.variables, ...added]) };
}

/** The values of the loop's variables at one element. */
function variablesAt(data: OldData, { variables }: Loop, range: AbstractValue, which: Term): AbstractValue[] {
  const { part } = range;
  const { terms } = data.assumed;
  if (!part) return variables.map((_, index) => ({ term: terms.of("variable", which, index, variables.length) }));
  const entry = data.element(part.element(which));
  const key = { term: terms.of("key", part.path, which), isTyped: true, keyIn: { map: range.term, entry } };
  return variables.length === 1 && part.viewOn(data.side) === "array" ? [entry] : [key, entry];
}

/** The elements to try: the loop's own witness, and a few of other loops, which ties the loops' results together. */
function witnessesFor({ data, ranges }: Frame, { step }: Loop, range: AbstractValue, part: Part, own: Term): Set<Term> {
  if (!data.isReal || ranges.includes(range.term)) return new Set([own]);
  const shared = data.assumed.witnesses.get(part.path) ?? new Set();
  data.assumed.witnesses.set(part.path, shared);
  // A proof needs the items at which the new rule may fail, and those that an old `exists` guarantees.
  const isWorthSharing = data.side === "after" || (step.kind === "call" && step.name === "_||_");
  if (isWorthSharing && shared.size < DIFF_LIMITS.witnesses) shared.add(own);
  return new Set([...shared, own]);
}

export function evaluateLoop(node: Loop, frame: Frame, evaluate: Evaluate): AbstractValue {
  const { data, ranges } = frame;
  const { terms } = data.assumed;
  const range = evaluate(node.range, frame);
  if (range.fails) return FAILED;
  const initial = evaluate(node.initial, frame);
  const step = (soFar: AbstractValue, values: readonly AbstractValue[], within = data): AbstractValue => {
    const bound = node.variables.map((name, index) => [name, values[index] as AbstractValue] as const);
    const inner = { ...frame, data: within, ranges: [...ranges, range.term] };
    return evaluate(node.step, withVariables(inner, [ACCUMULATOR, soFar], ...bound));
  };
  const finish = (soFar: AbstractValue): AbstractValue =>
    evaluate(node.result, withVariables(frame, [ACCUMULATOR, soFar]));

  const listed = range.value instanceof List ? range.value.items : undefined;
  const items = range.items ?? listed?.map((item, index) => terms.constant(item, terms.of("item", range.term, index)));
  if (items) {
    const at = (item: AbstractValue, index: number): AbstractValue[] =>
      node.variables.length === 1 ? [item] : [terms.constant(BigInt(index), 0), item];
    const result = finish(items.reduce((soFar, item, index) => step(soFar, at(item, index)), initial));
    const open = items.filter(({ awaits }) => awaits);
    return strictly(terms.of("unless failing", result.term, ...open.map(({ term }) => term)), open, () => result);
  }

  // The loop's term is built from its step at a generic element, so the names of its variables do not matter.
  const [any, soFar] = [terms.of("any", ranges.length), { term: terms.of("so far", ranges.length) }];
  const symbolic = new OldData(data.assumed, data.side, false);
  const isLogical = typeof initial.value === "boolean";
  const body = step(isLogical ? initial : soFar, variablesAt(symbolic, node, range, any), symbolic);
  const term = terms.of("loop", any, range.term, initial.term, body.term, node.result.kind);
  const { part } = range;
  if (!part || !["array", "map"].includes(part.viewOn(data.side) ?? "")) {
    return strictly(term, [range], () => unknown(data, term, node.type));
  }
  const hasElements = data.assumed.hasSize(part, 1);
  return strictly(term, [range, hasElements], () => {
    if (hasElements === FALSE) return finish(initial);
    const stepAt = (before: AbstractValue, which: Term): AbstractValue =>
      step(before, variablesAt(data, node, range, which));
    if (isLogical) return [...witnessesFor(frame, node, range, part, term)].reduce(stepAt, initial);
    // Here the witness is an element that passes the macro's test, if any does.
    const { term: stepped, awaits } = stepAt(soFar, term);
    if (stepped === soFar.term) return finish(initial);
    return awaits ? { term, awaits } : unknown(data, term, node.type);
  });
}
