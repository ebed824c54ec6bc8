// Upstream: cel-go/interpreter/planner.go Plan
// Upstream: cel-go/interpreter/attributes.go applyQualifiers
// Upstream: cel-go/interpreter/runtimecost.go Observe
//
// Runs a typed expression, and charges for each step what the server charges.
import { hasFeature } from "../../features.js";
import { LIST_COST, MAP_COST } from "../cost/prices.js";
import { elementAt } from "../library/operators.js";
import { contentOf } from "../library/optionals.js";
import { caught, EvaluationError, fail } from "../problems.js";
import { ACCUMULATOR, childrenOf, type Item, type OfKind } from "../syntax/expression.js";
import type { Notes, Typed } from "../typing/checker.js";
import { isOpen, isOptional } from "../typing/types.js";
import { dispatch } from "./dispatch.js";
import { Meter } from "./meter.js";
import { withoutSchema } from "./untyped-data.js";
import { BuiltMap, fingerprint, List, Mapping, Optional, typeNameOf, type Value } from "./values.js";

type Call = OfKind<Typed, "call">;

/** An error is a value until something needs the value: `all` goes on past one, in case a later item is false. */
export type Scope = ReadonlyMap<string, Value | EvaluationError>;

/** Throws an EvaluationError, CostExceeded or Undecided. */
export function evaluate(tree: Typed, scope: Scope, meter: Meter): Value {
  return new Evaluator(meter).value(tree, scope);
}

export function evaluateConstant(tree: Typed): Value {
  return evaluate(tree, new Map(), new Meter());
}

const isIndex = (node: Typed): boolean => node.kind === "call" && (node.name === "_[_]" || node.name === "_[?_]");
/** Whether the node reads a variable, a field or an element. The server evaluates a chain of these as one step. */
const isAccess = (node: Typed): boolean => node.kind === "name" || node.kind === "select" || isIndex(node);

/** Whether a chain of accesses has no optional step or start, so that an optional at its end is a mere element. */
function isPlainChain(node: Typed): boolean {
  const isPlainStep = node.kind === "select" ? node.mode === "plain" : node.kind === "call" && node.name === "_[_]";
  const [from] = isPlainStep ? childrenOf(node) : [];
  if (from === undefined) return false;
  return isPlainChain(from) || !(isOptional(from.type) || isOpen(from.type));
}

function argument({ args }: Call, index: number): Typed {
  return args[index] as Typed;
}

function asBool(value: Value): boolean {
  return typeof value === "boolean" ? value : fail(`a bool is needed, but the value is of type ${typeNameOf(value)}`);
}

class Evaluator {
  constructor(private readonly meter: Meter) {}

  value(node: Typed, scope: Scope): Value {
    if (node.constant !== undefined) return node.constant;
    if (node.kind === "select" && node.mode === "test") {
      // The server turns has(a.?b.c) into a bool here, but leaves it an optional in a branch of a conditional.
      const found = this.#compute(node, scope);
      return found instanceof Optional ? found.value !== undefined : found;
    }
    if (isAccess(node)) this.meter.charge(1);
    return this.#compute(node, scope);
  }

  /** Evaluates a part of a longer access or a branch of a conditional. There, starting an access costs nothing. */
  #part(node: Typed, scope: Scope): Value {
    if (isAccess(node)) return this.#compute(node, scope);
    const value = this.value(node, scope);
    return node.kind === "call" && node.name === "_?_:_" ? value : this.#startOfAccess(value);
  }

  /** Where an access starts at an optional, be it only a variable, older servers take its content as plain JSON. */
  #startOfAccess(value: Value): Value {
    if (!(value instanceof Optional) || value.value === undefined) return value;
    return hasFeature(this.meter.release, "typedOptionals") ? value : new Optional(withoutSchema(value.value));
  }

  #compute(node: Typed, scope: Scope): Value {
    switch (node.kind) {
      case "literal":
        return node.value;
      case "name": {
        const value = scope.get(node.name);
        if (value instanceof EvaluationError) throw value;
        return value === undefined ? fail(`there is no ${node.name}`) : this.#startOfAccess(value);
      }
      case "select":
        return this.#access(node.operand, this.#part(node.operand, scope), node.field, node.mode);
      case "call":
        return this.#call(node, scope);
      case "list":
        this.meter.charge(LIST_COST);
        return new List(node.items.map((item) => this.#item(item, scope)).filter((item) => item !== undefined));
      case "map": {
        this.meter.charge(MAP_COST);
        const map = new BuiltMap();
        for (const entry of node.entries) {
          const [key, value] = [this.value(entry.key, scope), this.#item(entry, scope)];
          this.meter.read(key);
          if (value !== undefined) map.set(key, value);
        }
        return map;
      }
      case "loop":
        return this.#loop(node, scope);
      case "let":
        return this.value(node.body, new Map(scope).set(node.name, this.value(node.value, scope)));
    }
  }

  #item({ value, optional }: Item<Notes>, scope: Scope): Value | undefined {
    const item = this.value(value, scope);
    return optional ? contentOf(item) : item;
  }

  /** After one optional step, all the later ones are optional too. */
  #access(operand: Typed, from: Value, key: Value, mode: OfKind<Typed, "select">["mode"]): Value {
    const followsOptional = from instanceof Optional && !isPlainChain(operand);
    const container = followsOptional ? from.value : from;
    const found = container === undefined ? undefined : elementAt(container, key);
    const mayBeAbsent = mode === "optional" || followsOptional;
    if (found !== undefined || !mayBeAbsent) this.meter.charge(1);
    if (mayBeAbsent) return new Optional(found);
    if (mode === "test") return found !== undefined;
    if (found !== undefined) return found;
    return fail(
      `${from instanceof List ? "index out of bounds" : "no such key"}: ${typeof key === "string" ? key : fingerprint(key)}`,
    );
  }

  #call(node: Call, scope: Scope): Value {
    const first = argument(node, 0);
    const second = argument(node, 1);
    switch (node.name) {
      case "_&&_":
      case "_||_":
        return this.#logic(node.name === "_||_", first, second, scope);
      case "_?_:_":
        return this.#part(asBool(this.value(first, scope)) ? second : argument(node, 2), scope);
      case "_[_]":
      case "_[?_]": {
        const [from, key] = [this.#part(first, scope), this.#part(second, scope)];
        this.meter.read(key);
        return this.#access(first, from, key, node.name === "_[_]" ? "plain" : "optional");
      }
      case "or":
      case "orValue": {
        const optional = this.value(first, scope);
        if (!(optional instanceof Optional) && !hasFeature(this.meter.release, "checkedFallbacks")) return optional;
        const content = contentOf(optional);
        if (content === undefined) return this.value(second, scope);
        return node.name === "or" ? optional : content;
      }
      case "@notFalse":
        this.meter.charge(1);
        return caught(() => this.value(first, scope)) !== false;
      default: {
        const args = node.args.map((arg) => this.value(arg, scope));
        const accumulates = node.args[0]?.kind === "name" && node.args[0].name === ACCUMULATOR;
        return (accumulates && this.#accumulate(args)) || dispatch(node, args, this.meter);
      }
    }
  }

  /** A side that decides the result hides an error on the other, whichever comes first. */
  #logic(decisive: boolean, left: Typed, right: Typed, scope: Scope): boolean {
    const first = caught(() => asBool(this.value(left, scope)));
    if (first === decisive || asBool(this.value(right, scope)) === decisive) return decisive;
    if (first instanceof EvaluationError) throw first;
    return !decisive;
  }

  /** Adds to a loop's list or map in place, since a copy for each item would be quadratic. */
  #accumulate([accumulator, added = null, value]: readonly Value[]): Value | undefined {
    if (accumulator instanceof List && added instanceof List) {
      accumulator.items.push(...added.items);
    } else if (accumulator instanceof BuiltMap) {
      const entries = value === undefined ? entriesOf(added) : [[added, value] as const];
      this.meter.read(added);
      for (const [key, entry] of entries) {
        if (accumulator.get(key) !== undefined) fail(`the key ${fingerprint(key)} comes twice`);
        accumulator.set(key, entry);
      }
    } else {
      return undefined;
    }
    this.meter.charge(1);
    return accumulator;
  }

  #loop(node: OfKind<Typed, "loop">, outer: Scope): Value {
    const range = this.value(node.range, outer);
    const scope = new Map(outer).set(ACCUMULATOR, this.#start(node.initial, outer));
    const [first = "", second] = node.variables;
    const keys = range instanceof List ? range.items.keys() : this.#keysOf(range);
    for (const key of keys) {
      const position = range instanceof List ? BigInt(key as number) : key;
      const isElementFirst = range instanceof List && second === undefined;
      const element = (): Value => elementAt(range, position) ?? null;
      scope.set(first, isElementFirst ? caught(element) : position);
      if (second !== undefined) scope.set(second, caught(element));
      if (this.value(node.condition, scope) === false) break;
      scope.set(
        ACCUMULATOR,
        caught(() => this.value(node.step, scope)),
      );
    }
    return this.value(node.result, scope);
  }

  #keysOf(range: Value): Value[] {
    if (!(range instanceof Mapping)) return fail(`a ${typeNameOf(range)} has no elements`);
    this.meter.read(null, range.size);
    return range.keys();
  }

  /** A loop adds to its list or map in place, so it needs a new one and not the folded constant. */
  #start(initial: Typed, scope: Scope): Value {
    if (initial.kind === "list") return new List([]);
    return initial.kind === "map" ? new BuiltMap() : this.value(initial, scope);
  }
}

function entriesOf(map: Value): (readonly [Value, Value])[] {
  if (!(map instanceof Mapping)) return fail(`a ${typeNameOf(map)} has no entries`);
  return map.keys().map((key) => [key, map.get(key) ?? null]);
}
