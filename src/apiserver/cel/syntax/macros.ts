// Upstream: cel-go/parser/macro.go AllMacros
// Upstream: cel-go/ext/comprehensions.go TwoVarComprehensions
// Upstream: cel-go/ext/lists.go sortByMacro
// Upstream: cel-go/cel/library.go optMap, optFlatMap
//
// Expands each macro exactly as the server does, because a macro's cost is the cost of its expansion.
import type { Value } from "../evaluation/values.js";
import { CompileProblem } from "../problems.js";
import { ACCUMULATOR, type Expression, type OfKind } from "./expression.js";

type Call = OfKind<Expression, "call">;
type Loop = Pick<OfKind<Expression, "loop">, "initial" | "step"> & { condition?: Expression; result?: Expression };

export function call(name: string, offset: number, ...args: Expression[]): Expression {
  return { kind: "call", name, isMethod: false, args, offset };
}

const literal = (value: Value): Expression => ({ kind: "literal", value, offset: 0 });
const SO_FAR: Expression = { kind: "name", name: ACCUMULATOR, offset: 0 };
const NO_ITEMS: Expression = { kind: "list", items: [], offset: 0 };
const NO_ENTRIES: Expression = { kind: "map", entries: [], offset: 0 };

function append(value: Expression): Expression {
  const { offset } = value;
  return call("_+_", offset, SO_FAR, { kind: "list", items: [{ value, optional: false }], offset });
}

const onlyIf = (test: Expression, step: Expression): Expression => call("_?_:_", test.offset, test, step, SO_FAR);

interface LoopMacro {
  /** How many variables it may have. */
  readonly variables: readonly number[];
  /** It may have a test before its body. */
  readonly filters?: true;
  readonly loop: (body: Expression, variable: Expression) => Loop;
}

const EXISTS_ONE: LoopMacro = {
  variables: [1, 2],
  loop: (test) => ({
    initial: literal(0n),
    step: onlyIf(test, call("_+_", 0, SO_FAR, literal(1n))),
    result: call("_==_", 0, SO_FAR, literal(1n)),
  }),
};

const LOOP_MACROS = new Map<string, LoopMacro>(
  Object.entries({
    all: {
      variables: [1, 2],
      loop: (test) => ({
        initial: literal(true),
        condition: call("@notFalse", 0, SO_FAR),
        step: call("_&&_", test.offset, SO_FAR, test),
      }),
    },
    exists: {
      variables: [1, 2],
      loop: (test) => ({
        initial: literal(false),
        condition: call("@notFalse", 0, call("!_", 0, SO_FAR)),
        step: call("_||_", test.offset, SO_FAR, test),
      }),
    },
    exists_one: EXISTS_ONE,
    existsOne: { ...EXISTS_ONE, variables: [2] },
    filter: { variables: [1], loop: (test, item) => ({ initial: NO_ITEMS, step: onlyIf(test, append(item)) }) },
    map: { variables: [1], filters: true, loop: (body) => ({ initial: NO_ITEMS, step: append(body) }) },
    transformList: { variables: [2], filters: true, loop: (body) => ({ initial: NO_ITEMS, step: append(body) }) },
    transformMap: {
      variables: [2],
      filters: true,
      loop: (body, key) => ({ initial: NO_ENTRIES, step: call("@insert", body.offset, SO_FAR, key, body) }),
    },
    transformMapEntry: {
      variables: [2],
      filters: true,
      loop: (body) => ({ initial: NO_ENTRIES, step: call("@insert", body.offset, SO_FAR, body) }),
    },
  } satisfies Record<string, LoopMacro>),
);

export const MACRO_NAMES = ["has", "optMap", "optFlatMap", ...LOOP_MACROS.keys()];

/** Returns the call unchanged if it is not a macro. */
export function expandMacro(node: Call): Expression {
  const [first, ...rest] = node.args;
  if (first === undefined) return node;
  if (!node.isMethod) return node.name === "has" && rest.length === 0 ? presenceTest(first) : node;
  if (node.name === "optMap" || node.name === "optFlatMap") return expandOptionalMap(node, first, rest);
  if (node.name === "sortBy") return expandSortBy(node, first, rest);
  const macro = LOOP_MACROS.get(node.name);
  return macro === undefined ? node : expandLoop(node, macro, first, rest);
}

function presenceTest(argument: Expression): Expression {
  if (argument.kind === "select" && argument.mode === "plain") return { ...argument, mode: "test" };
  const fix = "Write has(self.field), or 'key' in self for a map.";
  throw new CompileProblem("rule-syntax", "has() takes a field selection", argument.offset, fix);
}

function variableName(node: Expression): string {
  if (node.kind === "name" && node.name !== "__result__") return node.name;
  throw new CompileProblem("rule-syntax", "a variable's name is needed", node.offset);
}

function expandLoop(node: Call, macro: LoopMacro, range: Expression, args: readonly Expression[]): Expression {
  const count = macro.variables.find((n) => args.length === n + 1 || (macro.filters && args.length === n + 2));
  const [variable] = args;
  const body = args.at(-1);
  if (count === undefined || variable === undefined || body === undefined) return node;
  const variables = args.slice(0, count).map(variableName);
  if (variables[0] === variables[1]) {
    throw new CompileProblem("rule-syntax", "the two variables have one name", variable.offset);
  }
  const [test] = args.slice(count, -1);
  const { initial, step, condition = literal(true), result = SO_FAR } = macro.loop(body, variable);
  const { offset } = node;
  return { kind: "loop", range, variables, initial, condition, step: test ? onlyIf(test, step) : step, result, offset };
}

/** The list is evaluated once, and sorted by a second list that holds its keys. */
function expandSortBy(node: Call, list: Expression, args: readonly Expression[]): Expression {
  if (args.length !== 2) return node;
  const { offset } = node;
  const bound: Expression = { kind: "name", name: "@sorted", offset: list.offset };
  const keys = expandMacro({ ...node, name: "map", args: [bound, ...args] });
  return {
    kind: "let",
    name: bound.name,
    value: list,
    body: { ...node, name: "@sortBy", args: [bound, keys] },
    offset,
  };
}

function expandOptionalMap(node: Call, optional: Expression, args: readonly Expression[]): Expression {
  const [variable, body] = args;
  if (variable === undefined || body === undefined || args.length > 2) return node;
  const { offset } = node;
  const method = (name: string): Expression => ({ kind: "call", name, isMethod: true, args: [optional], offset });
  const mapped: Expression = { kind: "let", name: variableName(variable), value: method("value"), body, offset };
  const present = node.name === "optMap" ? call("optional.of", offset, mapped) : mapped;
  return call("_?_:_", offset, method("hasValue"), present, call("optional.none", offset));
}
