// Upstream: cel-go/checker/types.go internalIsAssignable, mostGeneral, substitute
import { DYN, isOpen, isVariable, NULL, paramOf, sameType, type Type } from "./types.js";

/** What the type variables of one expression have been found to stand for. */
export class Bindings {
  readonly #bound = new Map<Type, Type>();
  #undo: (readonly [Type, Type | undefined])[] = [];

  /** Whether each type unifies with the partner at its index. Variables stay bound only if all of them do. */
  unify(types: readonly Type[], partners: readonly Type[]): boolean {
    this.#undo = [];
    if (this.#fitAll(types, partners)) return true;
    for (const [variable, before] of this.#undo.reverse()) {
      if (before === undefined) this.#bound.delete(variable);
      else this.#bound.set(variable, before);
    }
    return false;
  }

  /** Replaces the bound variables in a type. The others become `unbound`, if that is given. */
  resolve(type: Type, unbound?: Type): Type {
    if (isVariable(type)) {
      const bound = this.#bound.get(type);
      return bound === undefined ? (unbound ?? type) : this.resolve(bound, unbound);
    }
    if (type.params.length === 0) return type;
    return { ...type, params: type.params.map((param) => this.resolve(param, unbound)) };
  }

  #fitAll(types: readonly Type[], partners: readonly Type[]): boolean {
    return types.length === partners.length && types.every((type, index) => this.#fits(type, partners[index] ?? DYN));
  }

  #fits(a: Type, b: Type): boolean {
    if (isVariable(b)) {
      const wasBound = this.#bound.has(b);
      if (this.#assign(b, a)) return true;
      if (wasBound) return false;
    }
    if (isVariable(a)) return this.#assign(a, b);
    if (a === DYN || b === DYN) return true;
    if (a === NULL || b === NULL) return isNullable(a) && isNullable(b);
    if (a.name !== b.name || a.object !== b.object) return false;
    return a.name === "type" || this.#fitAll(a.params, b.params);
  }

  #assign(variable: Type, type: Type): boolean {
    const bound = this.#bound.get(variable);
    if (type === variable || (bound !== undefined && sameType(type, bound))) return true;
    if (bound !== undefined && !this.#fits(type, bound)) return false;
    const widened = bound === undefined ? type : moreGeneral(type, bound);
    if (this.#occurs(variable, widened)) return bound !== undefined;
    this.#undo.push([variable, bound]);
    this.#bound.set(variable, widened);
    return true;
  }

  #occurs(variable: Type, within: Type): boolean {
    const bound = this.#bound.get(within);
    return within === variable || (bound ? [bound] : within.params).some((inner) => this.#occurs(variable, inner));
  }
}

/** Objects, optionals, times and the libraries' types may be compared with null. Scalars, lists and maps may not. */
function isNullable(type: Type): boolean {
  return /^(null_type|object|optional_type|(google|net|kubernetes)\..*)$/.test(type.name);
}

export function moreGeneral(a: Type, b: Type): Type {
  return covers(a, b) ? a : b;
}

function covers(a: Type, b: Type): boolean {
  if (isOpen(a) || isOpen(b)) return isOpen(a);
  if (a.name !== b.name || a.object !== b.object) return false;
  return a.name === "type" || a.params.every((param, index) => covers(param, paramOf(b, index)));
}
