// Rewrites each bound or enum that the server would truncate or overflow into a form that it enforces exactly. A bound in
// `@schema` is left alone.
import { exactFormOf, INEXACT_KEYWORDS } from "../../../apiserver/exact-bounds.js";
import { mapMembers, withoutUndefined } from "../../../core/json.js";
import { remembered } from "../../../core/memoize.js";
import type { Schema } from "../../../schema/crd.js";
import { enumOf, mapChildren, typeOf, withoutKeywords } from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";
import { withoutProse } from "./to-schema.js";

/** Changes the bounds in a condition, such as those of one member of a union. `node` is what the condition is about. */
function exactCondition(condition: Schema, node: SchemaNode | undefined): Schema {
  if (!node) return condition;
  const forms = INEXACT_KEYWORDS.flatMap((keyword) =>
    condition[keyword] === undefined ? [] : (exactFormOf(keyword, condition, withoutProse(node)) ?? []),
  );
  const { allOf = [], anyOf, properties, items } = condition;
  const parts = [...allOf.map((each) => exactCondition(each, node)), ...forms.flatMap((form) => form.condition ?? [])];
  return withoutUndefined({
    ...condition,
    ...Object.fromEntries(forms.flatMap(({ removed }) => removed).map((keyword) => [keyword, undefined])),
    allOf: parts.length > 0 ? parts : undefined,
    anyOf: anyOf?.map((each) => exactCondition(each, node)),
    properties:
      properties && mapMembers(properties, (each, name) => exactCondition(each, node.properties?.get(name)?.schema)),
    items: items && exactCondition(items, node.items),
  });
}

function exactNode(node: SchemaNode): SchemaNode {
  const constraints = node.constraints.map(({ value, at }) => ({ value: exactCondition(value, node), at }));
  let exact = constraints.length > 0 ? { ...node, constraints } : node;
  for (const keyword of INEXACT_KEYWORDS) {
    const at = node.keywords.get(keyword)?.at;
    if (!at || typeOf(node) === "string" || node.fragments.some(({ value }) => value[keyword] !== undefined)) continue;
    // A nullable node's enum is written within `allOf`.
    const form = exactFormOf(keyword, { ...withoutProse(node), enum: enumOf(node) });
    if (!form) continue;
    const { removed, condition, rule } = form;
    exact = withoutKeywords(exact, ...removed);
    if (rule) exact = { ...exact, rules: [...exact.rules, { value: rule, at }] };
    else if (condition) exact = { ...exact, constraints: [...exact.constraints, { value: condition, at }] };
  }
  return exact;
}

// A cache, so that a type that many kinds share is rewritten once and stays shared.
const EXACT = new WeakMap<SchemaNode, SchemaNode>();

export function withExactBounds(node: SchemaNode): SchemaNode {
  return remembered(EXACT, node, () => mapChildren(exactNode(node), withExactBounds));
}
