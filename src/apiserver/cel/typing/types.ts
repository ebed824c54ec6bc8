// Upstream: cel-go/common/types/types.go Type
import type { Schema } from "../../../schema/crd.js";
import type { SchemaCursor } from "../../../schema/walk.js";
import type { Duration, List, Mapping, Optional, Timestamp, TypeValue, Uint, Value } from "../evaluation/values.js";

/** What the type checker needs to know of an object in a schema. */
export interface ObjectShape {
  readonly schema: Schema;
  readonly cursor: SchemaCursor;
  /** Returns undefined for a field that is not declared, or that rules cannot see. */
  field(name: string): { readonly type: Type } | undefined;
}

export interface Type<Native extends Value = Value> {
  /** The name that `type()` gives, or one of `object`, `dyn` and `variable`. */
  readonly name: string;
  readonly params: readonly Type[];
  /** Set for an object. Two objects have the same type only if they have the same schema node. */
  readonly object?: ObjectShape;
  /** Never set. It lets TypeScript derive a function's arguments from its signature. */
  readonly native?: Native;
}

export function namedType<Native extends Value>(name: string, ...params: Type[]): Type<Native> {
  return { name, params };
}

export const DYN = namedType("dyn");
export const NULL = namedType<null>("null_type");
export const BOOL = namedType<boolean>("bool");
export const INT = namedType<bigint>("int");
export const UINT = namedType<Uint>("uint");
export const DOUBLE = namedType<number>("double");
export const STRING = namedType<string>("string");
export const BYTES = namedType<Uint8Array>("bytes");
export const DURATION = namedType<Duration>("google.protobuf.Duration");
export const TIMESTAMP = namedType<Timestamp>("google.protobuf.Timestamp");

export const listOf = (item: Type): Type<List> => namedType("list", item);
export const mapOf = (key: Type, value: Type): Type<Mapping> => namedType("map", key, value);
export const optionalOf = (value: Type): Type<Optional> => namedType("optional_type", value);
export const typeOf = (type: Type): Type<TypeValue> => namedType("type", type);
export const typeVariable = (): Type => namedType("variable");

/** The type parameters of generic functions. */
export const A = typeVariable();
export const B = typeVariable();

export const isVariable = (type: Type): boolean => type.name === "variable";
export const hasVariable = (type: Type): boolean => isVariable(type) || type.params.some(hasVariable);
export const isOptional = (type: Type): boolean => type.name === "optional_type";
export const isOpen = (type: Type): boolean => type === DYN || isVariable(type);
export const paramOf = (type: Type, index = 0): Type => type.params[index] ?? DYN;

export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.name !== b.name || a.object !== b.object || isVariable(a)) return false;
  return a.params.every((param, index) => sameType(param, paramOf(b, index)));
}

export function showType(type: Type): string {
  if (isVariable(type)) return "dyn";
  const name = type.name.replace(/^google\.protobuf\.|_type$/, "");
  if (type === DURATION || type === TIMESTAMP) return name.toLowerCase();
  return type.params.length === 0 ? name : `${name}(${type.params.map(showType).join(", ")})`;
}
