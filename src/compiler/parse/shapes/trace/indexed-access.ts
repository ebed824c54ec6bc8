// `T[K]`: the written type of that member, with the member's own comments.
import { suggestChoice } from "../../../../core/suggest.js";
import { type TS, ts } from "../../compiler.js";
import { confirmedShape } from "../checked/checked-shape.js";
import { partOf } from "../checked/parts.js";
import {
  argumentOf,
  beside,
  has,
  isCarried,
  type Layer,
  type ListForm,
  type Member,
  type Shape,
  type ShapeContext,
  type Site,
  unsupported,
  withLayers,
  type WrittenSite,
} from "../shape.js";
import { isUnresolved, unresolved } from "../unresolved.js";
import { confirmedUnion } from "./confirm.js";

/** The declarations of a member, as layers of its value. */
export function memberLayers({ declarations }: Member, role: "names" | "inherited"): Layer[] {
  return declarations
    .filter(({ value }) => value !== "other")
    .map(({ node }) => ({ declaration: node, role, args: [] }));
}

/** The layers of a list or a map, as layers of one of its elements. */
export function elementLayers({ layers }: Shape): Layer[] {
  return layers.filter(isCarried).map((layer) => ({ ...layer, role: "contains" }));
}

/** What may stand at a position of a list, or at any. From a spread on, that is each of the remaining items. */
export function itemAt({ types }: ShapeContext, list: Site, { items }: ListForm, position?: number): Site | undefined {
  const type = types.typeOf(list);
  const fixed = types.checker.isTupleType(type) ? (type as TS.TupleTypeReference).target.fixedLength : items.length - 1;
  const from = Math.min(position ?? 0, fixed);
  const [first, ...others] = items.slice(from, position !== undefined && position < fixed ? from + 1 : undefined);
  return first && others.reduce((a, b) => types.either(a, b), first);
}

/** The site behind a type parameter, however often it has been passed on. */
function behindParameters(site: Site): Site {
  const argument = "type" in site ? undefined : argumentOf(site, site.node);
  return argument ? behindParameters(argument.site) : site;
}

/** In a generic type, the checker makes `unknown` of a key that is not there. */
function missingKey(
  { types }: ShapeContext,
  site: WrittenSite,
  ownerSite: Site,
  owner: Shape,
  key: Shape,
): Shape | undefined {
  if (has(owner, "undefined") || has(owner, "null"))
    return unsupported(`what it is taken from may be ${owner.body.is}`, "Put NonNullable<...> around that.", site);
  if (!has(owner, "object") || !has(key, "literal") || owner.body.values) return undefined;
  const name = String(key.body.value);
  if (owner.body.members.has(name) || types.typeOf(ownerSite).getProperty(name)) return undefined;
  const fix = suggestChoice(name, [...owner.body.members.keys()].sort());
  return owner.body.errors[0] ?? unresolved({ message: `there is no field "${name}" to take`, fix }, site);
}

export function indexedAccessShape(
  context: ShapeContext,
  site: WrittenSite,
  node: TS.IndexedAccessTypeNode,
): Shape | undefined {
  const { types } = context;
  const ownerSite = beside(site, node.objectType);
  const keySite = behindParameters(beside(site, node.indexType));
  const [owner, key] = [context.shapeOf(ownerSite), context.shapeOf(keySite)];
  const error = [owner, key].find(isUnresolved) ?? missingKey(context, site, ownerSite, owner, key);
  if (error) return error;
  const from = (source: Site, layers: readonly Layer[]): Shape | undefined => {
    const shape = confirmedShape(context, partOf(site, types.typeOf(site)), source);
    return shape && withLayers(shape, layers);
  };
  const anyOf = (members: readonly Site[], ordered: boolean, layers?: readonly Layer[]): Shape | undefined => {
    const isVague = types.typeOf(site).flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown);
    const wrong = isVague ? members.map((each) => context.shapeOf(each)).find((each) => has(each, "error")) : undefined;
    return wrong ?? confirmedUnion(context, site, { members, ordered }, layers);
  };

  // For the key of a mapped type, what becomes of the owner's markers is decided there.
  const layers = "type" in keySite && ts.isMappedTypeNode(keySite.node) ? [] : elementLayers(owner);
  if (has(key, "union"))
    return anyOf(
      key.body.members.map((each) => types.indexed(ownerSite, each)),
      key.body.ordered,
    );
  if (has(owner, "union"))
    return anyOf(
      owner.body.members.map((each) => types.indexed(each, keySite)),
      owner.body.ordered,
      has(key, "scalar") ? layers : [],
    );
  if (has(owner, "object")) {
    const member = has(key, "literal") ? owner.body.members.get(String(key.body.value)) : undefined;
    if (!member) return owner.body.values && from(owner.body.values, layers);
    const mapping = "mapping" in keySite ? keySite.mapping : undefined;
    // In a mapped type, the field that is being made has these comments already.
    const isMapped = mapping?.member.declarations === member.declarations && mapping.accesses.includes(node);
    return from(member.type, isMapped ? [] : memberLayers(member, "names"));
  }
  if (!has(owner, "list")) return undefined;
  const { items } = owner.body;
  if (has(key, "scalar") && items.length > 1) return anyOf(items, true, layers);
  const position = has(key, "literal") ? Number(key.body.value) : 0;
  const item = position >= 0 ? itemAt(context, ownerSite, owner.body, position) : undefined;
  return item && from(item, layers);
}
