// The operations that fail if an operand does: all but the logical operators, the conditional and the loops.
import { evaluateConstant } from "../../../../apiserver/cel/evaluation/evaluate.js";
import type { OfKind } from "../../../../apiserver/cel/syntax/expression.js";
import type { Typed } from "../../../../apiserver/cel/typing/checker.js";
import {
  BOOL,
  BYTES,
  DOUBLE,
  DURATION,
  DYN,
  INT,
  STRING,
  TIMESTAMP,
  type Type,
  UINT,
} from "../../../../apiserver/cel/typing/types.js";
import { type AbstractValue, FALSE, strictly, TRUE } from "./abstract-value.js";
import { compareWithConstant } from "./comparisons.js";
import type { OldData } from "./old-data.js";
import type { Term } from "./term-table.js";

type Call = OfKind<Typed, "call">;

const SCALARS: readonly Type[] = [BOOL, BYTES, DOUBLE, DURATION, INT, STRING, TIMESTAMP, UINT];

/** These give a value for any scalars of the types that they take. Any other function may fail. */
const NEVER_FAILING = new Set([
  "_==_",
  "_<_",
  "_<=_",
  "_in_",
  "size",
  "contains",
  "startsWith",
  "endsWith",
  "lowerAscii",
  "upperAscii",
  "trim",
]);

/** Wraps a constant as a syntax node, for the real evaluator. */
export function literal({ value = null }: AbstractValue): Typed {
  return { kind: "literal", value, type: DYN, offset: 0 };
}

export const isConstant = ({ value }: AbstractValue): boolean => value !== undefined;

/** An unknown result. Its term still makes it equal to other occurrences of the same expression. */
export function unknown({ assumed }: OldData, term: Term, type: Type, mayFail = true): AbstractValue {
  const result = mayFail ? assumed.unlessFailing({ term, isTyped: type === BOOL }) : { term, isTyped: true };
  if (type !== BOOL) return result;
  const holds = strictly(term, [result], () => assumed.ask(assumed.terms.of("holds", term)));
  return holds.awaits ? { term, awaits: holds.awaits } : holds;
}

function mayFail({ name, args }: Call, values: readonly AbstractValue[]): boolean {
  const isPlain = ({ type }: Typed, index: number): boolean => {
    const isSearched = name === "_in_" && index === 1 && type.params.every((each) => each === STRING);
    const isMeasured = name === "size" && type.params.length > 0;
    return values[index]?.isTyped === true && (SCALARS.includes(type) || (type !== DYN && isSearched) || isMeasured);
  };
  return !NEVER_FAILING.has(name) || !args.every(isPlain);
}

/** Two lists compare by the list type of the left one, so only values of one schema or scalars can swap places. */
function isSymmetric({ name, args }: Call, [left, right]: readonly AbstractValue[]): boolean {
  const isOneSchema = left?.part !== undefined && left.part.old.schema === right?.part?.old.schema;
  return name === "_==_" && (isOneSchema || args.some(({ type }) => SCALARS.includes(type)));
}

/** Works out a call from the structure of its operands, when their values are unknown. */
function byStructure(
  data: OldData,
  name: string,
  term: Term,
  operands: readonly AbstractValue[],
): AbstractValue | undefined {
  const [first, second] = operands;
  if (!first) return undefined;
  const { part, content, items } = first;
  const isSized = part && ["string", "array", "map"].includes(part.viewOn(data.side) ?? "");
  if (name === "size" && isSized) return { term, sizeOf: part, isTyped: true };
  if (name === "size" && items) return data.assumed.terms.constant(BigInt(items.length), term);
  if (name === "optional.of") return data.optional(first);
  if (name === "hasValue" && content) return TRUE;
  if (name === "value" && content) return content;
  if (name === "_==_" && content && second?.term === data.optional(undefined).term) return FALSE;
  if (name === "_in_" && second?.part?.viewOn(data.side) === "map") return data.access(second, first, "test");
  return name === "_in_" ? inOldList(data, term, first, second) : compareWithConstant(data, name, operands);
}

/** `wanted in list` is true if the list is not empty and its witness item equals `wanted`. */
function inOldList(data: OldData, term: Term, wanted: AbstractValue, list?: AbstractValue): AbstractValue | undefined {
  if (!list) return undefined;
  if (list.part?.viewOn(data.side) !== "array") return compareWithConstant(data, "_in_", [wanted, list]);
  const isEqual = compareWithConstant(data, "_==_", [data.element(list.part.element(term), false), wanted]);
  return isEqual && data.assumed.terms.logic("&&", data.assumed.hasSize(list.part, 1), isEqual);
}

export function applyCall(data: OldData, node: Call, operands: readonly AbstractValue[]): AbstractValue {
  const { name, type } = node;
  const termOf = (values: readonly AbstractValue[]): Term => {
    const terms = values.map(({ term }) => term);
    return data.assumed.terms.of("call", name, ...(isSymmetric(node, operands) ? terms.sort() : terms));
  };
  return strictly(termOf(operands), operands, () => {
    const direct = byStructure(data, name, termOf(operands), operands);
    if (direct) return direct;
    const values = operands.map((each) => data.asConstant(each));
    const term = termOf(values);
    return strictly(term, values, () =>
      // Only a loop can run `@insert`.
      values.every(isConstant) && name !== "@insert"
        ? data.computed(term, () => evaluateConstant({ ...node, args: values.map(literal) }))
        : (byStructure(data, name, term, values) ?? unknown(data, term, type, mayFail(node, values))),
    );
  });
}
