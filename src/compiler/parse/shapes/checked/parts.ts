import type { TS } from "../../compiler.js";
import type { CheckedRef, TypeRef } from "../shape.js";

/** What a type is computed from. */
export function originsOf(ref: TypeRef): readonly TypeRef[] {
  if (!("type" in ref)) return [ref];
  return ref.source ? [...(ref.from ?? []), ref.source] : (ref.from ?? []);
}

/** The reference of a member, an item or an argument of the checker's type. */
export function partOf(whole: TypeRef, type: TS.Type, source?: TypeRef): CheckedRef {
  return { node: whole.node, type, source, from: originsOf(whole) };
}
