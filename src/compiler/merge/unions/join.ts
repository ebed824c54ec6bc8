// Joins several schemas into one structural schema that accepts the values of all, by taking the loosest of each keyword.
import { canonicalText, type JsonNumber, type JsonValue, sameJson } from "../../../core/json.js";
import type { Located } from "../../../core/location.js";
import { sortedBy } from "../../../core/order.js";
import { EACH, type FieldPath, showPath } from "../../../core/path.js";
import {
  describeType,
  INT_OR_STRING,
  MAP_TYPE,
  nodeOf,
  PRESERVE,
  typeOf,
  valueOf,
  type ValueType,
} from "../../model/node.js";
import type { Fact, Keyword, ResolvedProperty, SchemaNode } from "../../model/resolved.js";
import { SCALARS } from "../../model/scalars.js";
import { meaningOf } from "../schema/to-schema.js";
import { UnionConflict } from "./conflict.js";

export type Nodes = readonly [SchemaNode, ...SchemaNode[]];

export const LOWER_BOUNDS = ["minimum", "minLength", "minItems", "minProperties"] as const;
export const UPPER_BOUNDS = ["maximum", "maxLength", "maxItems", "maxProperties"] as const;

const TYPE_KEYWORDS: readonly Keyword[] = ["type", INT_OR_STRING, "anyOf"];
export const PROSE: readonly Keyword[] = ["description", "title", "example", "externalDocs"];
/** Branches may differ in these, because each can require its own inside anyOf. */
const PER_BRANCH: readonly Keyword[] = ["format", "multipleOf", "exclusiveMinimum", "exclusiveMaximum"];

export function isScalarType(type: ValueType): boolean {
  return type !== "object" && type !== "array" && type !== "any";
}

export function isNonEmpty(nodes: readonly SchemaNode[]): nodes is Nodes {
  return nodes.length > 0;
}

const subject = (path: FieldPath): string => (path.length === 0 ? "its members" : `its members' ${showPath(path)}`);

function joinTypes(nodes: Nodes, path: FieldPath): SchemaNode {
  const types = [...new Set(nodes.map(typeOf))];
  const [{ at, keywords }] = nodes;
  const within = (...allowed: ValueType[]): boolean => types.every((type) => allowed.includes(type));
  if (types.length === 1)
    return nodeOf({}, at, { keywords: new Map([...keywords].filter(([keyword]) => TYPE_KEYWORDS.includes(keyword))) });
  if (within("integer", "number")) return nodeOf(SCALARS.number, at);
  if (within("integer", "string", "int-or-string")) return nodeOf(SCALARS.IntOrString, at);
  if (types.every((type) => isScalarType(type) || type === "any")) return nodeOf(SCALARS.unknown, at);
  throw new UnionConflict(
    `${subject(path)} is ${types.map(describeType).join(" in one and ")} in another`,
    "Give the fields different names.",
  );
}

function joinKeyword(keyword: Keyword, nodes: Nodes, path: FieldPath): Fact | undefined {
  const facts = nodes.flatMap((node) => node.keywords.get(keyword) ?? []);
  const [first] = facts;
  const inAll = facts.length === nodes.length;
  if (!first || PROSE.includes(keyword) || keyword === "nullable") return first;
  if (
    facts.every(({ value }) => sameJson(value, first.value)) &&
    (inAll || keyword === "default" || keyword === MAP_TYPE)
  )
    return first;
  const joined = (value: JsonValue): Fact | undefined =>
    inAll ? { value, at: first.at, rule: "union-of-types", overrode: facts } : undefined;
  const bounds = facts.map(({ value }) => value as JsonNumber);
  if (LOWER_BOUNDS.some((each) => each === keyword)) return joined(bounds.reduce((a, b) => (a < b ? a : b)));
  if (UPPER_BOUNDS.some((each) => each === keyword)) return joined(bounds.reduce((a, b) => (a > b ? a : b)));
  if (keyword === "enum") {
    const values = facts.flatMap(({ value }) => value as JsonValue[]);
    const distinct = new Map(values.map((each) => [canonicalText(each), each]));
    return joined([...distinct.values()]);
  }
  if (PER_BRANCH.includes(keyword) || (keyword === PRESERVE && nodes.some((node) => typeOf(node) === "any")))
    return undefined;
  throw new UnionConflict(
    `${subject(path)} differ in ${keyword}, which cannot depend on the branch`,
    "Make it the same in all of them.",
  );
}

/** Returns the picked values that every node has, in the order of the first node. */
export function commonTo<Item extends Located<unknown>>(
  nodes: Nodes,
  pick: (node: SchemaNode) => readonly Item[],
): Item[] {
  return pick(nodes[0]).filter(({ value }) =>
    nodes.every((node) => pick(node).some((other) => sameJson(value, other.value))),
  );
}

function joinProperty(name: string, nodes: Nodes, path: FieldPath): ResolvedProperty[] {
  const found = nodes.map((node) => node.properties?.get(name));
  const present = found.filter((each) => each !== undefined);
  const schemas = present.map(({ schema }) => schema);
  const [first] = present;
  if (!first || !isNonEmpty(schemas)) return [];
  const schema = join(schemas, [...path, name]);
  // The server fills a default in before it looks at the branches.
  const takesDefault = (each: ResolvedProperty | undefined): boolean =>
    each !== undefined && (each.required.value || each.schema.keywords.has("default"));
  if (schema.keywords.has("default") && !found.every(takesDefault)) {
    const fix =
      "Give every member the field and the same default, or move the field into an object that only its member has.";
    throw new UnionConflict(
      `the default of ${showPath([...path, name])} would be filled in for the members that do not have it`,
      fix,
    );
  }
  const required = { value: found.every((each) => each?.required.value), at: first.required.at };
  const deprecated = present.every((each) => each.deprecated !== undefined) ? first.deprecated : undefined;
  return [{ schema, at: first.at, required, deprecated }];
}

function joinChildren(nodes: Nodes, path: FieldPath): Partial<SchemaNode> {
  const child = (step: "items" | "values"): SchemaNode | undefined => {
    const children = nodes.flatMap((node) => node[step] ?? []);
    if (!isNonEmpty(children)) return undefined;
    if (step === "values" && (children.length < nodes.length || new Set(children.map(meaningOf)).size > 1)) {
      throw new UnionConflict(
        `${subject(path)} are not all maps of one type, and a branch cannot constrain a map's values`,
      );
    }
    return join(children, [...path, EACH]);
  };
  const names = sortedBy(new Set(nodes.flatMap((node) => [...(node.properties?.keys() ?? [])])), (name) => name);
  const properties = names.flatMap((name) =>
    joinProperty(name, nodes, path).map((property) => [name, property] as const),
  );
  return { items: child("items"), values: child("values"), properties: nodes[0].properties && new Map(properties) };
}

/** `path` leads from the union to the nodes. Throws `UnionConflict`. */
export function join(nodes: Nodes, path: FieldPath): SchemaNode {
  const [first] = nodes;
  const unusable = nodes.find(({ state }) => state === "invalid" || state === "beyondDepth");
  if (unusable) return unusable;
  if (nodes.every((node) => node === first || meaningOf(node) === meaningOf(first))) {
    return nodes.find((node) => valueOf(node, "description")) ?? first;
  }
  const base = joinTypes(nodes, path);
  const keywords = new Map(base.keywords);
  for (const keyword of new Set(nodes.flatMap((node) => [...node.keywords.keys()]))) {
    const fact = TYPE_KEYWORDS.includes(keyword) ? undefined : joinKeyword(keyword, nodes, path);
    if (fact) keywords.set(keyword, fact);
  }
  const rules = commonTo(nodes, (node) => node.rules);
  const fragments = commonTo(nodes, (node) => node.fragments);
  if (nodes.some((node) => node.rules.length > rules.length || node.fragments.length > fragments.length)) {
    throw new UnionConflict(
      `${subject(path)} differ in a rule or in @schema`,
      "Make them the same, or put a @rule on the union.",
    );
  }
  const patterns = commonTo(nodes, (node) => node.patterns);
  const constraints = commonTo(nodes, (node) => node.constraints);
  return { ...base, keywords, rules, fragments, patterns, constraints, ...joinChildren(nodes, path) };
}
