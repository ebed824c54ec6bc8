// The shape of `T[K]`: the written type of that member, with the member's own comments.
import { suggestChoice } from "../../../core/suggest.js";
import type { TS } from "../compiler.js";
import { argumentOf, shapeByChecker } from "./references.js";
import {
  bare,
  beside,
  has,
  type Member,
  type Shape,
  type ShapeContext,
  type Site,
  unsupported,
  type WrittenSite,
} from "./shape.js";

function memberShape(context: ShapeContext, member: Member, key: Site, access: TS.Node): Shape {
  const shape = context.shapeOf(member.optional ? context.orUndefined(member.type) : member.type);
  const mapping = "mapping" in key ? key.mapping : undefined;
  // In a mapped type, the field that is being made has these comments already.
  if (mapping?.member.declarations === member.declarations && mapping.accesses.includes(access)) return shape;
  const declarations = member.declarations.filter(({ value }) => value !== "other");
  return {
    ...shape,
    layers: [
      ...shape.layers,
      ...declarations.map(({ node }) => ({ declaration: node, role: "names" as const, args: [] })),
    ],
  };
}

/** The site behind a type parameter, however often it has been passed on. */
function behindParameters(site: Site): Site {
  const argument = "type" in site ? undefined : argumentOf(site, site.node);
  return argument ? behindParameters(argument.site) : site;
}

export function indexedAccessShape(context: ShapeContext, site: WrittenSite, node: TS.IndexedAccessTypeNode): Shape {
  const ownerSite = beside(site, node.objectType);
  const keySite = behindParameters(beside(site, node.indexType));
  const owner = context.shapeOf(ownerSite);
  const key = context.shapeOf(keySite);
  if (has(owner, "error")) return owner;
  if (has(key, "error") || has(key, "never")) return key;
  if (has(key, "union"))
    return bare({ ...key.body, members: key.body.members.map((each) => context.indexed(ownerSite, each)) }, site);
  if (has(owner, "union"))
    return bare({ ...owner.body, members: owner.body.members.map((each) => context.indexed(each, keySite)) }, site);

  if (has(owner, "undefined") || has(owner, "null")) {
    return unsupported(`what it is taken from may be ${owner.body.is}`, "Put NonNullable<...> around that.", site);
  }
  if (has(owner, "object")) {
    const { members, values, errors } = owner.body;
    const name = has(key, "literal") ? String(key.body.value) : undefined;
    const member = name === undefined ? undefined : members.get(name);
    if (member) return memberShape(context, member, keySite, node);
    if (values) return context.shapeOf(values);
    if (name !== undefined) {
      const fix = suggestChoice(name, [...members.keys()].sort());
      return (
        errors[0] ??
        bare({ is: "error", code: "unresolved-type", message: `there is no field "${name}" to take`, fix }, site)
      );
    }
  }
  if (has(owner, "list")) {
    const { items, maxItems } = owner.body;
    if (has(key, "scalar")) return bare({ is: "union", members: items, ordered: true }, site);
    const position = has(key, "literal") ? Number(key.body.value) : NaN;
    const item =
      items.length === 1 && position >= 0 ? items[0] : maxItems === items.length ? items[position] : undefined;
    if (item) return context.shapeOf(item);
  }
  return shapeByChecker(context, site);
}
