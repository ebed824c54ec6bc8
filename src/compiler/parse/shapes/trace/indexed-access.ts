// type Replicas = MachineSpec["replicas"];
//
// An indexed access. It gets the written type of that member, and the markers in the member's comment.
import { suggestChoice } from "../../../../core/suggest.js";
import { type TS, ts } from "../../compiler.js";
import { confirmedShape } from "../checked/checked-shape.js";
import { partOf } from "../checked/parts.js";
import {
  argumentOf,
  has,
  isCarried,
  type ListForm,
  type MarkerSource,
  type Member,
  type ShapeContext,
  type TypeRef,
  type TypeShape,
  unsupported,
  withBindingsOf,
  withMarkerSources,
  type WrittenRef,
} from "../shape.js";
import { isUnresolved, unresolved } from "../unresolved.js";
import { confirmedUnion } from "./confirm.js";

/** A member's declarations, whose markers apply to a value that is taken from that member. */
export function memberMarkerSources({ declarations }: Member, role: "names" | "inherited"): MarkerSource[] {
  return declarations
    .filter(({ value }) => value !== "other")
    .map(({ node }) => ({ declaration: node, role, args: [] }));
}

/**
 * A list's or a map's declarations, whose `@items.` or `@values.` markers apply to an element that is taken from it.
 */
export function elementMarkerSources({ markerSources }: TypeShape): MarkerSource[] {
  return markerSources.filter(isCarried).map((markerSource) => ({ ...markerSource, role: "contains" }));
}

/** The type at one position of a list, or at any position. From a spread on, it is the union of the remaining items. */
export function itemAt(
  { types }: ShapeContext,
  list: TypeRef,
  { items }: ListForm,
  position?: number,
): TypeRef | undefined {
  const type = types.typeOf(list);
  const fixed = types.checker.isTupleType(type) ? (type as TS.TupleTypeReference).target.fixedLength : items.length - 1;
  const from = Math.min(position ?? 0, fixed);
  const [first, ...others] = items.slice(from, position !== undefined && position < fixed ? from + 1 : undefined);
  return first && others.reduce((a, b) => types.either(a, b), first);
}

/** The reference behind a type parameter, however often it has been passed on. */
function behindParameters(ref: TypeRef): TypeRef {
  const argument = "type" in ref ? undefined : argumentOf(ref, ref.node);
  return argument ? behindParameters(argument.ref) : ref;
}

/** In a generic type, the checker makes `unknown` of a key that is not there. */
function missingKey(
  { types }: ShapeContext,
  ref: WrittenRef,
  ownerRef: TypeRef,
  owner: TypeShape,
  key: TypeShape,
): TypeShape | undefined {
  if (has(owner, "undefined") || has(owner, "null"))
    return unsupported(`the type that it indexes may be ${owner.body.is}`, "Put NonNullable<...> around that.", ref);
  if (!has(owner, "object") || !has(key, "literal") || owner.body.values) return undefined;
  const name = String(key.body.value);
  if (owner.body.members.has(name) || types.typeOf(ownerRef).getProperty(name)) return undefined;
  const fix = suggestChoice(name, [...owner.body.members.keys()].sort());
  return owner.body.errors[0] ?? unresolved({ message: `there is no field "${name}" to take`, fix }, ref);
}

export function indexedAccessShape(
  context: ShapeContext,
  ref: WrittenRef,
  node: TS.IndexedAccessTypeNode,
): TypeShape | undefined {
  const { types } = context;
  const ownerRef = withBindingsOf(ref, node.objectType);
  const keyRef = behindParameters(withBindingsOf(ref, node.indexType));
  const [owner, key] = [context.shapeOf(ownerRef), context.shapeOf(keyRef)];
  const error = [owner, key].find(isUnresolved) ?? missingKey(context, ref, ownerRef, owner, key);
  if (error) return error;
  const from = (source: TypeRef, markerSources: readonly MarkerSource[]): TypeShape | undefined => {
    const shape = confirmedShape(context, partOf(ref, types.typeOf(ref)), source);
    return shape && withMarkerSources(shape, markerSources);
  };
  const anyOf = (
    members: readonly TypeRef[],
    ordered: boolean,
    markerSources?: readonly MarkerSource[],
  ): TypeShape | undefined => {
    const isVague = types.typeOf(ref).flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown);
    const wrong = isVague ? members.map((each) => context.shapeOf(each)).find((each) => has(each, "error")) : undefined;
    return wrong ?? confirmedUnion(context, ref, { members, ordered }, markerSources);
  };

  // Inside a mapped type, mapped.ts decides what happens to the owner's markers.
  const markerSources = "type" in keyRef && ts.isMappedTypeNode(keyRef.node) ? [] : elementMarkerSources(owner);
  if (has(key, "union"))
    return anyOf(
      key.body.members.map((each) => types.indexed(ownerRef, each)),
      key.body.ordered,
    );
  if (has(owner, "union"))
    return anyOf(
      owner.body.members.map((each) => types.indexed(each, keyRef)),
      owner.body.ordered,
      has(key, "scalar") ? markerSources : [],
    );
  if (has(owner, "object")) {
    const member = has(key, "literal") ? owner.body.members.get(String(key.body.value)) : undefined;
    if (!member) return owner.body.values && from(owner.body.values, markerSources);
    const mapping = "mapping" in keyRef ? keyRef.mapping : undefined;
    // In a mapped type, the field that is being made has these comments already.
    const isMapped = mapping?.member.declarations === member.declarations && mapping.accesses.includes(node);
    return from(member.type, isMapped ? [] : memberMarkerSources(member, "names"));
  }
  if (!has(owner, "list")) return undefined;
  const { items } = owner.body;
  if (has(key, "scalar") && items.length > 1) return anyOf(items, true, markerSources);
  const position = has(key, "literal") ? Number(key.body.value) : 0;
  const item = position >= 0 ? itemAt(context, ownerRef, owner.body, position) : undefined;
  return item && from(item, markerSources);
}
