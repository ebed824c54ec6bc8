// Upstream: cel-go/checker/checker.go Check
import type { Release } from "../../../core/release.js";
import { hasFeature } from "../../features.js";
import { typeNameOf, TypeValue, type Value } from "../evaluation/values.js";
import { overloadsOf, typeNamed } from "../library/index.js";
import type { Overload } from "../library/overload.js";
import { OWN_LIMITS } from "../limits.js";
import { CompileProblem } from "../problems.js";
import { ACCUMULATOR, dottedName, type Expression, type Item, type OfKind, type Tree } from "../syntax/expression.js";
import { Bindings, moreGeneral } from "./bindings.js";
import { fieldNamed, isReserved } from "./field-names.js";
import {
  noOverload,
  quotedField,
  rootedName,
  twoVariables,
  unescapedWord,
  unknownField,
  unknownFunction,
  unknownName,
  untypedReceiver,
  wrongType,
} from "./mistakes.js";
import {
  A,
  B,
  BOOL,
  DYN,
  hasVariable,
  INT,
  isOpen,
  isOptional,
  listOf,
  mapOf,
  optionalOf,
  paramOf,
  sameType,
  type Type,
  typeOf,
  typeVariable,
} from "./types.js";

export interface Notes {
  type: Type;
  /** For a call, the overloads that its arguments may match at run time. */
  readonly overloads?: readonly Overload[];
  /** The value, if the server folds the node to a constant when it compiles the rule. */
  constant?: Value;
}

export type Typed = Tree<Notes>;
type Scope = ReadonlyMap<string, Type>;

export interface Checked {
  readonly tree: Typed;
  /** The calls to unknown functions. Their results are taken to be of any type, so that the rest can be checked. */
  readonly unknownCalls: readonly CompileProblem[];
  readonly usesOldSelf: boolean;
}

/** How an admission expression's environment differs from a rule's. */
export interface Dialect {
  readonly moreFunctions?: readonly Overload[];
  /** Its objects come from no CRD, so the names of their fields are not escaped. */
  readonly hasPlainFields?: boolean;
}

/** Types an expression as the server does. Throws a CompileProblem at the first mistake. */
export function checkTypes(expression: Expression, variables: Scope, release: Release, dialect: Dialect = {}): Checked {
  return new Checker(release, variables, dialect).checkWhole(expression);
}

class Checker {
  readonly #bindings = new Bindings();
  readonly #nodes: Typed[] = [];
  readonly #unknownCalls: CompileProblem[] = [];

  constructor(
    private readonly release: Release,
    private readonly globals: Scope,
    private readonly dialect: Dialect,
  ) {}

  checkWhole(expression: Expression): Checked {
    const tree = this.#check(expression, this.globals);
    for (const node of this.#nodes) node.type = this.#bindings.resolve(node.type, DYN);
    const usesOldSelf = this.#nodes.some((node) => node.kind === "name" && node.name === "oldSelf");
    return { tree, unknownCalls: this.#unknownCalls, usesOldSelf };
  }

  #check(node: Expression, scope: Scope): Typed {
    if (this.#nodes.length > OWN_LIMITS.expressionNodes) {
      throw new CompileProblem("rule-not-checked", "it is too large with its macros written out");
    }
    const typed = this.#annotate(node, scope);
    this.#nodes.push(typed);
    return typed;
  }

  #annotate(node: Expression, scope: Scope): Typed {
    switch (node.kind) {
      case "literal":
        return { ...node, type: typeNamed(typeNameOf(node.value), this.release) ?? DYN };
      case "name": {
        if (node.isRooted && this.#isScoped(node.name, scope)) throw rootedName(node, this.globals.has(node.name));
        const type = scope.get(node.name);
        if (type) return { ...node, type };
        return typeLiteral(node, this.release) ?? raise(unknownName(node, scope));
      }
      case "select": {
        if (node.isQuoted && !hasFeature(this.release, "quotedFieldNames")) throw quotedField(node, this.release);
        const [start = ""] = dottedName(node)?.split(".", 1) ?? [];
        return (
          (this.#isScoped(start, scope) ? undefined : typeLiteral(node, this.release)) ?? this.#select(node, scope)
        );
      }
      case "call":
        return this.#call(node, scope);
      case "list": {
        const items = node.items.map((item) => ({ ...item, value: this.#check(item.value, scope) }));
        return { ...node, items, type: listOf(this.#join(items.map(itemType))) };
      }
      case "map": {
        const entries = node.entries.map(({ key, value, optional }) => ({
          key: this.#check(key, scope),
          value: this.#check(value, scope),
          optional,
        }));
        const keys = this.#join(entries.map(({ key }) => key.type));
        return { ...node, entries, type: mapOf(keys, this.#join(entries.map(itemType))) };
      }
      case "loop":
        return this.#loop(node, scope);
      case "let":
        return this.#let(node, scope);
    }
  }

  /** Whether the name is a macro's variable, in a release that tells those from all other names. */
  #isScoped(name: string, scope: Scope): boolean {
    return scope.get(name) !== this.globals.get(name) && hasFeature(this.release, "scopedNames");
  }

  #let(node: OfKind<Expression, "let">, scope: Scope): Typed {
    const start = this.#nodes.length;
    const value = this.#check(node.value, scope);
    // The server types the receiver of optMap() twice. Older releases want one type both times, which a variable never is.
    const isRefused =
      !hasFeature(this.release, "chainedOptionalMaps") &&
      !node.name.startsWith("@") &&
      this.#nodes.slice(start).some(({ type }) => hasVariable(type));
    if (isRefused) throw untypedReceiver(node.offset, this.release);
    const body = this.#check(node.body, new Map(scope).set(node.name, value.type));
    return { ...node, value, body, type: this.#bindings.resolve(body.type) };
  }

  #select(node: OfKind<Expression, "select">, scope: Scope): Typed {
    const operand = this.#check(node.operand, scope);
    const outer = this.#bindings.resolve(operand.type);
    const field = this.#fieldType(isOptional(outer) ? paramOf(outer) : outer, node);
    if (node.mode === "test") return { ...node, operand, type: BOOL };
    return { ...node, operand, type: isOptional(outer) || node.mode === "optional" ? optionalOf(field) : field };
  }

  #fieldType(owner: Type, node: OfKind<Expression, "select">): Type {
    if (owner.name === "map") return paramOf(owner, 1);
    if (isOpen(owner)) {
      this.#bindings.unify([DYN], [owner]);
      return DYN;
    }
    if (this.dialect.hasPlainFields) return owner.object?.field(node.field)?.type ?? raise(unknownField(node, owner));
    const name = node.isQuoted && isReserved(node.field) ? node.field : fieldNamed(node.field);
    const field = name === undefined ? undefined : owner.object?.field(name);
    if (field === undefined) throw unknownField(node, owner);
    if (name === node.field && isReserved(name) && !hasFeature(this.release, "unescapedReservedWords")) {
      throw unescapedWord(node, this.release);
    }
    return field.type;
  }

  #call(written: OfKind<Expression, "call">, scope: Scope): Typed {
    const node = withoutNamespace(written, this.release);
    const more = this.dialect.moreFunctions?.filter(({ name }) => name === node.name) ?? [];
    const candidates = [...overloadsOf(node.name, this.release), ...more];
    if (candidates.length === 0) {
      // It may be a macro, so its arguments may name variables that nothing here declares.
      const [receiver] = node.isMethod ? node.args : [];
      const namespace = receiver?.kind === "name" && !scope.has(receiver.name) ? `${receiver.name}.` : "";
      if (receiver && namespace === "") this.#check(receiver, scope);
      this.#unknownCalls.push(unknownFunction(namespace + node.name, node.offset, this.release));
      return { ...node, args: [], type: DYN };
    }

    const args = node.args.map((arg) => this.#check(arg, scope));
    const types = args.map(({ type }) => type);
    const overloads: Overload[] = [];
    let type: Type | undefined;
    for (const overload of candidates) {
      if (overload.isMethod !== node.isMethod) continue;
      const instantiate = freshVariables();
      if (!this.#bindings.unify(types, overload.params.map(instantiate))) continue;
      overloads.push(overload);
      const result = this.#bindings.resolve(instantiate(overload.result));
      type = type === undefined || sameType(type, result) ? result : DYN;
    }
    if (type === undefined)
      throw noOverload(
        node,
        types.map((each) => this.#bindings.resolve(each)),
        candidates,
      );
    return { ...node, args, overloads, type };
  }

  #loop(node: OfKind<Expression, "loop">, scope: Scope): Typed {
    if (node.variables.length === 2 && !hasFeature(this.release, "twoVariableMacros")) {
      this.#unknownCalls.push(twoVariables(node.offset, this.release));
    }
    const range = this.#check(node.range, scope);
    const initial = this.#check(node.initial, scope);
    const outer = new Map(scope).set(ACCUMULATOR, initial.type);
    const inner = new Map(outer);
    const types = this.#variableTypes(range, node.variables.length);
    node.variables.forEach((name, index) => inner.set(name, types[index] ?? DYN));
    const condition = this.#check(node.condition, inner);
    const step = this.#check(node.step, inner);
    this.#bindings.unify([initial.type], [step.type]);
    const result = this.#check(node.result, outer);
    return { ...node, range, initial, condition, step, result, type: this.#bindings.resolve(result.type) };
  }

  #variableTypes(range: Typed, count: number): readonly Type[] {
    const type = this.#bindings.resolve(range.type);
    const types = loopVariableTypes(type, count);
    if (types) return types;
    if (!isOpen(type)) throw wrongType("a list or a map", type, range.offset);
    this.#bindings.unify([DYN], [type]);
    return [DYN, DYN];
  }

  #join(types: readonly Type[]): Type {
    if (types.length === 0) return typeVariable();
    return types.reduce((a, b) => (this.#bindings.unify([a], [b]) ? moreGeneral(a, b) : DYN));
  }
}

/** The types of a macro's variables. Returns undefined if the range is neither a list nor a map. */
export function loopVariableTypes(range: Type, count: number): readonly Type[] | undefined {
  if (range.name === "list") return count === 1 ? range.params : [INT, ...range.params];
  return range.name === "map" ? range.params : undefined;
}

function raise(problem: CompileProblem): never {
  throw problem;
}

export function itemType({ value, optional }: Item<Notes>): Type {
  if (!optional) return value.type;
  return isOptional(value.type) ? paramOf(value.type) : raise(wrongType("an optional", value.type, value.offset));
}

/** A type that is used as a value, as in `type(self) == string`. */
function typeLiteral(node: Expression, release: Release): Typed | undefined {
  const name = dottedName(node) ?? "";
  const type = typeNamed(name, release);
  if (type) return { kind: "literal", value: new TypeValue(name), type: typeOf(type), offset: node.offset };
  if (!name.startsWith("google.protobuf.")) return undefined;
  throw new CompileProblem("rule-not-checked", `it names ${name}`, node.offset);
}

/** `sets.contains(a, b)` parses as a method of `sets`. */
function withoutNamespace(node: OfKind<Expression, "call">, release: Release): OfKind<Expression, "call"> {
  const [receiver, ...args] = node.args;
  if (!node.isMethod || receiver?.kind !== "name") return node;
  const name = `${receiver.name}.${node.name}`;
  return overloadsOf(name, release).length > 0 ? { ...node, name, isMethod: false, args } : node;
}

/** Each use of a generic function has type variables of its own. */
function freshVariables(): (type: Type) => Type {
  const [a, b] = [typeVariable(), typeVariable()];
  return function instantiate(type: Type): Type {
    if (type === A) return a;
    if (type === B) return b;
    return type.params.length === 0 ? type : { ...type, params: type.params.map(instantiate) };
  };
}
