// The values within an object, for choosing one to remove, edit or simplify.
import { isJsonList, isJsonObject, type JsonObject, type JsonValue } from "../core/json.js";
import type { MaybeJson } from "../core/json-diff.js";
import { type DocumentPath, EACH, type FieldPath } from "../core/path.js";
import { itemLayout, memberLayout, type SchemaLayout } from "../runtime/conversion/layout.js";
import { memberOf, withMember } from "../runtime/conversion/values.js";
import { RESOURCE_FIELDS } from "../schema/keywords.js";

export interface ValueNode {
  readonly path: DocumentPath;
  readonly value: JsonValue;
  readonly layout: SchemaLayout;
  readonly parent?: ValueNode;
}

function childrenOf(parent: ValueNode): ValueNode[] {
  const { path, value, layout } = parent;
  if (isJsonList(value))
    return value.map((item, index) => ({ path: [...path, index], value: item, layout: itemLayout(layout), parent }));
  return Object.entries(isJsonObject(value) ? value : {}).flatMap(([key, member]) => {
    const within = memberLayout(layout, key);
    const isIdentity = path.length === 0 && RESOURCE_FIELDS.includes(key);
    return member === undefined || !within || isIdentity
      ? []
      : { path: [...path, key], value: member, layout: within, parent };
  });
}

/** All but the object itself, its `apiVersion`, `kind` and `metadata`. The outermost come first. */
export function nodesOf(layout: SchemaLayout, object: JsonObject): ValueNode[] {
  const nodes = childrenOf({ path: [], value: object, layout });
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

export function valueAt(root: MaybeJson, path: DocumentPath): MaybeJson {
  return path.reduce(
    (value, step) => (typeof step === "string" ? memberOf(value, step) : isJsonList(value) ? value[step] : undefined),
    root,
  );
}

/** A copy with the value at a path replaced or, for `undefined`, removed. If the parent is missing, nothing changes. */
export function withValueAt<Root extends MaybeJson>(root: Root, [step, ...rest]: DocumentPath, value: MaybeJson): Root {
  if (step === undefined) return value as Root;
  const member = withValueAt(valueAt(root, [step]), rest, value);
  if (typeof step === "string") return (isJsonObject(root) ? withMember(root, step, member) : root) as Root;
  if (!isJsonList(root) || step >= root.length) return root;
  return (member === undefined ? root.toSpliced(step, 1) : root.with(step, member)) as MaybeJson as Root;
}

/** The field of the schema that a value belongs to: `[*]` stands for each index, and each key of a map. */
export function fieldPathIn(root: SchemaLayout, path: FieldPath): FieldPath {
  let layout: SchemaLayout | undefined = root;
  return path.map((step) => {
    const field: SchemaLayout | undefined = typeof step === "string" ? layout?.fields.get(step) : undefined;
    const isElement = typeof step !== "string" || (!field && isJsonObject(layout?.schema.additionalProperties));
    layout = field ?? layout?.element;
    return isElement ? EACH : step;
  });
}
