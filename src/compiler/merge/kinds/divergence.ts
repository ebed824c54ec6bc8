// The paths at which versions disagree on how a value is merged, or on whether it is required.
import type { Located } from "../../../core/location.js";
import { sortedBy } from "../../../core/order.js";
import { EACH, type FieldPath, showPath } from "../../../core/path.js";
import { LIST_TYPE, MAP_TYPE, typeOf } from "../../model/node.js";
import type { ResolvedVersion, SchemaNode } from "../../model/resolved.js";

export type Aspect = "map type" | "list type" | "requiredness";

export interface Divergence {
  readonly path: FieldPath;
  readonly aspect: Aspect;
  /** There is one for each version that has the path. */
  readonly values: readonly (Located<string> & { readonly version: string })[];
}

interface VersionNode {
  readonly version: string;
  readonly node: SchemaNode;
  readonly required?: Located<boolean>;
}

function topology(
  node: SchemaNode,
  type: string,
  keyword: typeof MAP_TYPE | typeof LIST_TYPE,
  unmarked: string,
): Located<string> | undefined {
  const { value = unmarked, at = node.at } = node.keywords.get(keyword) ?? {};
  return typeOf(node) === type ? { value: value as string, at } : undefined;
}

const ASPECTS: Readonly<Record<Aspect, (each: VersionNode) => Located<string> | undefined>> = {
  "map type": ({ node }) => topology(node, "object", MAP_TYPE, "granular"),
  "list type": ({ node }) => topology(node, "array", LIST_TYPE, "atomic"),
  requiredness: ({ required }) => required && { value: required.value ? "required" : "optional", at: required.at },
};

function compare(nodes: readonly VersionNode[], path: FieldPath, found: Divergence[]): void {
  if (nodes.length < 2) return;
  for (const aspect of Object.keys(ASPECTS) as Aspect[]) {
    const values: Divergence["values"][number][] = [];
    for (const each of nodes) {
      const fact = ASPECTS[aspect](each);
      if (fact) values.push({ value: fact.value, at: fact.at, version: each.version });
    }
    if (values.some(({ value }) => value !== values[0]?.value)) found.push({ path, aspect, values });
  }
  // Most nodes are scalars, and beneath a type that all versions share nothing can differ.
  const [first] = nodes;
  const sharesChildren = ({ node }: VersionNode): boolean =>
    node.properties === first?.node.properties &&
    node.items === first?.node.items &&
    node.values === first?.node.values;
  if (nodes.every(sharesChildren)) return;
  const elements: VersionNode[] = [];
  const fields = new Map<string, VersionNode[]>();
  for (const { version, node } of nodes) {
    const element = node.items ?? node.values;
    if (element) elements.push({ version, node: element });
    for (const [name, { schema, required }] of node.properties ?? []) {
      fields.set(name, [...(fields.get(name) ?? []), { version, node: schema, required }]);
    }
  }
  compare(elements, [...path, EACH], found);
  for (const [name, versions] of fields) compare(versions, [...path, name], found);
}

export function findDivergences(versions: readonly ResolvedVersion[]): Divergence[] {
  const found: Divergence[] = [];
  compare(
    versions.map(({ name, schema }) => ({ version: name.value, node: schema })),
    [],
    found,
  );
  return sortedBy(found, ({ path }) => showPath(path));
}
