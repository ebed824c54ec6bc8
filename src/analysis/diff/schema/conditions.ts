// Changes to `anyOf`, `oneOf` and `not`, which is what a union of objects becomes.
import { canonicalText, showJson } from "../../../core/json.js";
import { compareText } from "../../../core/order.js";
import type { Schema } from "../../../schema/crd.js";
import { type Pair, pairUp } from "../pair-up.js";
import { notImplied } from "./implication.js";
import type { Node } from "./node.js";
import type { SchemaFinding } from "./rule.js";

/** Equal for two conditions that differ only in the order of their lists. */
function identity(schema: Schema): string {
  const sorted = <Item>(items: readonly Item[] | undefined, text: (item: Item) => string): string[] | undefined =>
    items?.map(text).sort(compareText);
  const { allOf, anyOf, oneOf, not, items, properties, required, enum: values, ...rest } = schema;
  const parts = [
    ...[allOf, anyOf, oneOf].map((schemas) => sorted(schemas, identity)),
    ...[not, items].map((part) => part && identity(part)),
    sorted(Object.entries(properties ?? {}), ([name, field]) => canonicalText(name) + identity(field)),
    ...[required, values].map((list) => sorted(list, canonicalText)),
    canonicalText(rest),
  ];
  return `(${parts.join(";")})`;
}

export function conditions(nodes: Pair<Node>): SchemaFinding[] {
  const { added, removed } = pairUp(nodes.before.conditions, nodes.after.conditions, ({ schema }) => identity(schema));
  const refusing = notImplied(nodes, added);
  if (refusing.length > 0) {
    return refusing.map(({ schema, at }) => ({
      code: "condition-added",
      message: `Values that were valid may fail the condition ${showJson(schema)}.`,
      at,
    }));
  }
  const changed = added[0] ?? removed[0];
  const message = "Its conditions changed, and still accept every value that was valid.";
  return changed ? [{ code: "validation-loosened", message, at: changed.at }] : [];
}
