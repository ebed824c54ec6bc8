// The value of an expression, as far as its syntax tells. A part is worked out only when it is asked for, so a part
// that cannot be read does no harm until then.
import { type JsonValue, setMember } from "../../../core/json.js";
import { LIMITS } from "../../../core/limits.js";
import type { TS } from "../compiler.js";

/** Its message finishes a sentence that starts with the value's name. */
export class Unreadable extends Error {
  /** The constants that have the result of a call which could not be read, innermost first. */
  readonly variables: TS.Node[] = [];
}

export function fail(problem = "is computed, and code is never run"): never {
  throw new Unreadable(problem);
}

export type Scalar = string | number | bigint | boolean | null | undefined;

export interface Lazy {
  readonly node: TS.Node;
  /** Throws `Unreadable`. */
  get(): Value;
}

export interface Property extends Lazy {
  /** Where it is written, with its comments. */
  readonly declaration?: TS.Node;
}

/** A function, a module, or a value from a library. */
export interface Opaque {
  readonly is: "opaque";
  member?(name: string, node: TS.Node): Value | undefined;
  call?(args: readonly Lazy[], node: TS.Node): Value;
  /** Returns the value with a variable or property attached, so that the markers in its comment apply. */
  declaredBy?(declaration: TS.Node): Value;
}

export type Value =
  | { readonly is: "scalar"; readonly value: Scalar }
  | { readonly is: "regexp"; readonly source: string; readonly flags: string }
  | { readonly is: "list"; readonly items: readonly Lazy[] }
  | { readonly is: "object"; readonly properties: ReadonlyMap<string, Property>; readonly isEnum?: true }
  | Opaque;

export const scalar = (value: Scalar): Value => ({ is: "scalar", value });

export function lazy(node: TS.Node, compute: () => Value): Lazy {
  let value: Value | undefined;
  let isComputing = false;
  const get = (): Value => {
    if (value) return value;
    if (isComputing) fail("is defined in terms of itself");
    isComputing = true;
    try {
      return (value = compute());
    } finally {
      isComputing = false;
    }
  };
  return { node, get };
}

export const given = (node: TS.Node, value: Value): Lazy => ({ node, get: () => value });

export const scalarOf = (value: Value): Scalar => (value.is === "scalar" ? value.value : fail());
export const itemsOf = (value: Value): readonly Lazy[] => (value.is === "list" ? value.items : fail());
export const textOf = (value: Value): string => String(scalarOf(value));

export function propertiesOf(value: Value): ReadonlyMap<string, Property> {
  return value.is === "object" ? value.properties : fail();
}

/** The items of a list, or the values of an object or an enum. */
export function scalarsIn(value: Value): Scalar[] {
  return (value.is === "object" ? [...value.properties.values()] : itemsOf(value)).map((each) => scalarOf(each.get()));
}

export function callOf(callee: Value, args: readonly Lazy[], node: TS.Node): Value {
  return (callee.is === "opaque" ? callee.call?.(args, node) : undefined) ?? fail();
}

/** Without a limit, a few constants that each double the previous one would exhaust memory. */
export function withinLimit(characters: number): void {
  if (characters > LIMITS.constantCharacters)
    fail(`is longer than the limit of ${LIMITS.constantCharacters} characters`);
}

/** RE2 takes its flags in the pattern. `d`, `g` and `u` do not change what it would match. */
function patternOf(source: string, allFlags: string): string {
  const flags = allFlags.replace(/[dgu]/g, "");
  if (/[^ims]/.test(flags)) fail("has a flag that a schema's pattern cannot have");
  return (flags && `(?${flags})`) + source;
}

export function jsonOf(whole: Value): JsonValue {
  let characters = 0;
  const convert = (part: Value): JsonValue => {
    withinLimit((characters += part.is === "scalar" ? String(part.value).length + 1 : 2));
    if (part.is === "regexp") return patternOf(part.source, part.flags);
    if (part.is === "list") return part.items.map((item) => convert(item.get()));
    if (part.is !== "object") {
      const value = scalarOf(part);
      if (value === Infinity || value === -Infinity) fail("is infinite");
      return value === undefined ? fail("has no value") : value;
    }
    const object: Record<string, JsonValue> = {};
    for (const [name, property] of part.properties) {
      const value = property.get();
      if (value.is !== "scalar" || value.value !== undefined) setMember(object, name, convert(value));
    }
    return object;
  };
  return convert(whole);
}
