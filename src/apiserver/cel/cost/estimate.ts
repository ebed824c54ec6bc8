// Upstream: cel-go/checker/cost.go coster
//
// The most that one run of an expression may cost, as the server estimates it. The server's estimate decides whether
// a CRD is accepted, so this copies its mistakes too.
import { DEFAULT_RELEASE } from "../../../core/release.js";
import { hasFeature } from "../../features.js";
import { lengthOf, TypeValue } from "../evaluation/values.js";
import { ACCUMULATOR, type OfKind } from "../syntax/expression.js";
import type { Typed } from "../typing/checker.js";
import { type Declared, MAX_CONTENT_BYTES } from "../typing/schema-types.js";
import { BOOL, DOUBLE, DURATION, DYN, INT, isOptional, paramOf, TIMESTAMP, type Type, UINT } from "../typing/types.js";
import { LIST_COST, MAP_COST, type Operand } from "./prices.js";
import { extend, NO_ROUTE, type Route, sizeAt, type SizeOfField } from "./routes.js";
import { capped, either, exactly, type Size, UNKNOWN_SIZE, UNLIMITED } from "./sizes.js";

/** The sizes of what a list or map holds, where the expression itself builds it. */
interface Contents {
  readonly kind: string;
  readonly key: Size;
  readonly value: Size;
}

interface Facts {
  readonly route?: Route;
  readonly size?: Size;
  /** The size if neither the schema nor the type gives one. */
  readonly fallbackSize?: Size;
  readonly contents?: Contents;
}

type Estimate = Facts & { readonly cost: number };
/** Returns what is known of a variable, each time that it is read. */
type Scope = ReadonlyMap<string, () => Facts>;

const NO_OPERAND: Operand & Estimate = {
  cost: 0,
  type: DYN,
  size: exactly(0),
  isSized: true,
  itemSize: () => exactly(0),
};

export function estimateCost(
  tree: Typed,
  self: Declared,
  release = DEFAULT_RELEASE,
  sizeOfField: SizeOfField = (field) => field.largestSize,
): number {
  const readsLength = hasFeature(release, "intOrStringLength");
  const sizeOf: SizeOfField = (field) => (field.type === DYN && !readsLength ? MAX_CONTENT_BYTES : sizeOfField(field));
  return capped(new Estimator(self, sizeOf, hasFeature(release, "computedSizes")).estimate(tree, new Map()).cost);
}

class Estimator {
  constructor(
    private readonly self: Declared,
    private readonly sizeOfField: SizeOfField,
    /** Without this, only literals, the schema and the results of some functions give a size. */
    private readonly followsSizes: boolean,
  ) {}

  estimate(node: Typed, scope: Scope): Estimate {
    switch (node.kind) {
      case "literal": {
        const { value } = node;
        // A type's name is a variable to the server.
        if (value instanceof TypeValue) return { cost: 1, route: extend(NO_ROUTE, value.name) };
        if (typeof value === "string") return { cost: 0, size: exactly(lengthOf(value)) };
        return { cost: 0, size: exactly(value instanceof Uint8Array ? value.length : 1) };
      }
      case "name":
        return { cost: 1, ...(scope.get(node.name)?.() ?? { route: extend(NO_ROUTE, node.name) }) };
      case "select": {
        const { cost, route = NO_ROUTE } = this.estimate(node.operand, scope);
        if (node.mode !== "plain") return { cost: cost + (node.mode === "optional" ? 1 : 0) };
        const isFree = node.operand.type === DYN || isOptional(node.operand.type);
        return { cost: cost + (isFree ? 0 : 1), route: extend(route, node.field) };
      }
      case "call":
        return this.#call(node, scope);
      case "list": {
        const values = this.#estimateAll(
          node.items.map(({ value }) => value),
          scope,
        );
        const contents = { kind: "list", key: exactly(1), value: values.size };
        return { cost: LIST_COST + values.cost, size: exactly(node.items.length), contents };
      }
      case "map": {
        const keys = this.#estimateAll(
          node.entries.map(({ key }) => key),
          scope,
        );
        const values = this.#estimateAll(
          node.entries.map(({ value }) => value),
          scope,
        );
        const contents = { kind: "map", key: keys.size, value: values.size };
        return { cost: MAP_COST + keys.cost + values.cost, size: exactly(node.entries.length), contents };
      }
      case "loop":
        return this.#loop(node, scope);
      case "let":
        return this.#let(node, scope);
    }
  }

  /** The server binds a variable with a loop over an empty list. */
  #let(node: OfKind<Typed, "let">, scope: Scope): Estimate {
    const value = this.estimate(node.value, scope);
    const inner = this.followsSizes ? new Map(scope).set(node.name, this.#asVariable(node.value, value)) : scope;
    const body = this.estimate(node.body, inner);
    const size = this.followsSizes ? this.#sizeOf(node.body, body) : exactly(0);
    return { cost: LIST_COST + value.cost + body.cost, size, contents: body.contents };
  }

  #sizeOf({ type }: Typed, { size, route = NO_ROUTE, fallbackSize }: Facts): Size | undefined {
    const isScalar = SCALARS.includes(this.followsSizes ? withoutOptional(type) : type);
    return size ?? sizeAt(route, this.self, this.sizeOfField) ?? (isScalar ? exactly(1) : fallbackSize);
  }

  #asVariable(node: Typed, facts: Facts): () => Facts {
    const known = { route: facts.route, fallbackSize: this.#sizeOf(node, facts), contents: facts.contents };
    return () => known;
  }

  #estimateAll(nodes: readonly Typed[], scope: Scope): { cost: number; size: Size } {
    let cost = 0;
    let size = { min: nodes.length === 0 ? 0 : UNLIMITED, max: 0 };
    for (const node of nodes) {
      const estimate = this.estimate(node, scope);
      cost += estimate.cost;
      size = either(size, this.#sizeOf(node, estimate) ?? UNKNOWN_SIZE);
    }
    return { cost, size };
  }

  #operand(node: Typed, estimate: Estimate): Operand & Estimate {
    const size = this.#sizeOf(node, estimate);
    const { route } = estimate;
    const itemSize = (): Size => (route && sizeAt(route, this.self, this.sizeOfField, "@items")) ?? UNKNOWN_SIZE;
    const literal = node.kind === "literal" ? node.value : undefined;
    return { ...estimate, type: node.type, size: size ?? UNKNOWN_SIZE, isSized: size !== undefined, literal, itemSize };
  }

  /** The order of the steps matters, because routes share theirs: see `extend`. */
  #operands({ args, isMethod }: OfKind<Typed, "call">, scope: Scope): (Operand & Estimate)[] {
    const start = (arg: Typed): (() => Operand & Estimate) => {
      const estimate = this.estimate(arg, scope);
      // Older releases look a size up only when all the operands are estimated.
      const operand = this.followsSizes ? this.#operand(arg, estimate) : undefined;
      return () => operand ?? this.#operand(arg, estimate);
    };
    // The server estimates a receiver after the arguments.
    const rest = args.slice(isMethod ? 1 : 0).map(start);
    return [...args.slice(0, isMethod ? 1 : 0).map(start), ...rest].map((finish) => finish());
  }

  #call(node: OfKind<Typed, "call">, scope: Scope): Estimate {
    const operands = this.#operands(node, scope);
    const [first = NO_OPERAND, second = NO_OPERAND, third = NO_OPERAND] = operands;

    if (node.name === "dyn" && this.followsSizes) {
      return { cost: 1 + first.cost, size: first.isSized ? first.size : undefined, contents: first.contents };
    }
    if (node.name === "_?_:_") {
      const cost = first.cost + Math.max(second.cost, third.cost);
      return { cost, size: either(second.size, third.size), contents: eitherContents(second, third) };
    }

    let cost = 0;
    let size: Size | undefined;
    let route: Route | undefined;
    for (const { price, params } of node.overloads ?? []) {
      const priced = price?.estimate(first, second, third) ?? { cost: 1 };
      cost = Math.max(cost, priced.cost);
      if (priced.size) size = either(size ?? priced.size, priced.size);
      const container = params[0]?.name;
      if (node.name === "_[_]" && (container === "list" || container === "map")) {
        if (this.followsSizes) size = first.contents?.value;
        route = extend(first.route ?? NO_ROUTE, container === "list" ? "@items" : "@values");
      }
      if (this.followsSizes) size ??= this.#sizeOf(node, { route });
    }
    const contents = node.name === "_+_" ? eitherContents(first, second) : undefined;
    return { cost: operands.reduce((sum, operand) => sum + operand.cost, cost), size, route, contents };
  }

  #loop(node: OfKind<Typed, "loop">, scope: Scope): Estimate {
    const range = this.estimate(node.range, scope);
    const initial = this.estimate(node.initial, scope);
    const outer = new Map(scope).set(ACCUMULATOR, this.#asVariable(node.initial, initial));

    const inner = new Map(outer);
    node.variables.forEach((name, index) => inner.set(name, this.#loopVariable(node, range, index)));

    const condition = this.estimate(node.condition, inner);
    const step = this.estimate(node.step, inner);
    const result = this.estimate(node.result, outer);
    const rounds = this.#sizeOf(node.range, range) ?? UNKNOWN_SIZE;
    const cost = capped(range.cost + initial.cost + result.cost + rounds.max * (condition.cost + step.cost));
    const isScalar = this.followsSizes && node.initial.kind === "literal";
    return isScalar ? { cost, size: exactly(1) } : { cost, size: rounds, contents: step.contents };
  }

  #loopVariable(node: OfKind<Typed, "loop">, { route = NO_ROUTE, contents }: Facts, index: number): () => Facts {
    const kind = node.range.type.name;
    if (!this.followsSizes)
      return () => (kind === "dyn" ? {} : { route: extend(route, kind === "list" ? "@items" : "@keys") });
    const isList = (contents?.kind ?? kind) === "list";
    const isValue = index === 1 || (isList && node.variables.length === 1);
    const facts = isValue
      ? { route: extend(route, isList ? "@items" : "@values"), fallbackSize: contents?.value }
      : { route: extend(route, isList ? "@indices" : "@keys"), fallbackSize: contents?.key };
    return () => facts;
  }
}

function eitherContents({ contents: a }: Facts, { contents: b }: Facts): Contents | undefined {
  return a && b && { kind: a.kind, key: either(a.key, b.key), value: either(a.value, b.value) };
}

const SCALARS: readonly Type[] = [BOOL, INT, UINT, DOUBLE, DURATION, TIMESTAMP];

function withoutOptional(type: Type): Type {
  return isOptional(type) ? withoutOptional(paramOf(type)) : type;
}
