// Makes, reads and changes schema nodes. A change gives a new node.
import { isJsonList, type JsonValue } from "../../core/json.js";
import type { Location } from "../../core/location.js";
import type { Schema, SchemaType } from "../../schema/crd.js";
import type { Fact, Keyword, MarkerTrace, MergeRule, ResolvedProperty, SchemaNode } from "./resolved.js";

export const PRESERVE = "x-kubernetes-preserve-unknown-fields";
export const INT_OR_STRING = "x-kubernetes-int-or-string";
export const LIST_TYPE = "x-kubernetes-list-type";
export const LIST_MAP_KEYS = "x-kubernetes-list-map-keys";
export const MAP_TYPE = "x-kubernetes-map-type";

type Parts = Partial<Omit<SchemaNode, "at" | "patterns" | "constraints" | "fragments" | "alternatives" | "declared">>;

/** Makes a node from keywords that all come from one place. */
export function nodeOf(schema: Schema, at: Location, rest: Parts = {}): SchemaNode {
  const keywords = new Map<Keyword, Fact>();
  for (const keyword of Object.keys(schema) as Keyword[]) {
    const value = schema[keyword];
    if (value !== undefined && keyword !== "pattern") keywords.set(keyword, { value, at });
  }
  // Every node has every key, in one order: V8 then copies and reads them several times faster.
  return {
    at,
    keywords: rest.keywords ?? keywords,
    patterns: schema.pattern === undefined ? [] : [{ value: schema.pattern, at }],
    rules: rest.rules ?? [],
    constraints: [],
    fragments: [],
    markers: rest.markers ?? [],
    properties: rest.properties,
    items: rest.items,
    values: rest.values,
    declared: undefined,
    scalar: rest.scalar,
    absent: rest.absent,
    alternatives: undefined,
    state: rest.state,
  };
}

export function invalidNode(at: Location): SchemaNode {
  return nodeOf({}, at, { state: "invalid" });
}

export function valueOf<Key extends Keyword>(node: SchemaNode, keyword: Key): Schema[Key] {
  return node.keywords.get(keyword)?.value as Schema[Key];
}

export function enumOf(node: SchemaNode): readonly JsonValue[] | undefined {
  const value = node.keywords.get("enum")?.value;
  return isJsonList(value) ? value : undefined;
}

export type ValueType = SchemaType | "int-or-string" | "any";

/** Returns a keyword's value after the `@schema` fragments are merged. */
export function finalValue(node: SchemaNode, keyword: Keyword): JsonValue | undefined {
  const fragment = node.fragments.findLast(({ value }) => value[keyword] !== undefined);
  return fragment ? fragment.value[keyword] : node.keywords.get(keyword)?.value;
}

/** What sort of value the node takes, its `@schema` fragments included. */
export function typeOf(node: SchemaNode): ValueType {
  if (finalValue(node, INT_OR_STRING) === true) return "int-or-string";
  return (finalValue(node, "type") as SchemaType | undefined) ?? "any";
}

export function describeType(type: ValueType): string {
  const noun = type === "array" ? "list" : type === "any" ? "untyped value" : type;
  return `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

/** Sets a keyword, and records the value that it displaces. */
export function withKeyword(
  node: SchemaNode,
  keyword: Keyword,
  { value, at }: Fact,
  rule: MergeRule = "nearest-wins",
): SchemaNode {
  const earlier = node.keywords.get(keyword);
  return {
    ...node,
    keywords: new Map(node.keywords).set(keyword, earlier ? { value, at, rule, overrode: [earlier] } : { value, at }),
  };
}

/** Keeps a keyword as it is, and records the value that lost to it. */
export function withLoser(node: SchemaNode, keyword: Keyword, { value, at }: Fact, rule: MergeRule): SchemaNode {
  const winner = node.keywords.get(keyword);
  if (!winner) return node;
  const overrode = [...(winner.overrode ?? []), { value, at }];
  return { ...node, keywords: new Map(node.keywords).set(keyword, { ...winner, rule, overrode }) };
}

export function withoutKeywords(node: SchemaNode, ...keywords: Keyword[]): SchemaNode {
  return { ...node, keywords: new Map([...node.keywords].filter(([keyword]) => !keywords.includes(keyword))) };
}

/** Returns the node with `change` made to each node directly beneath it. If none changes, it is the same node. */
export function mapChildren(
  node: SchemaNode,
  change: (child: SchemaNode, fieldName?: string) => SchemaNode,
): SchemaNode {
  let changed: Map<string, ResolvedProperty> | undefined;
  for (const [name, property] of node.properties ?? []) {
    const schema = change(property.schema, name);
    if (schema !== property.schema) (changed ??= new Map(node.properties)).set(name, { ...property, schema });
  }
  const [items, values] = [node.items && change(node.items), node.values && change(node.values)];
  if (!changed && items === node.items && values === node.values) return node;
  return { ...node, properties: changed ?? node.properties, items, values };
}

/** Gives these nodes and all that are beneath them. A shared node comes once. */
export function nodesWithin(roots: readonly SchemaNode[]): SchemaNode[] {
  const nodes = new Set(roots);
  for (const { properties, items, values } of nodes) {
    if (properties) for (const { schema } of properties.values()) nodes.add(schema);
    if (items) nodes.add(items);
    if (values) nodes.add(values);
  }
  return [...nodes];
}

/** Returns the markers that were applied to these nodes and to all beneath them. */
export function markersWithin(roots: readonly SchemaNode[]): MarkerTrace[] {
  const markers = new Set<MarkerTrace>();
  for (const node of nodesWithin(roots)) for (const marker of node.markers) markers.add(marker);
  return [...markers];
}
