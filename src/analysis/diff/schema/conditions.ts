// Changes to `anyOf`, `oneOf` and `not`, which is what a union of objects becomes.
import { canonicalText, showJson } from "../../../core/json.js";
import { compareText } from "../../../core/order.js";
import type { Schema } from "../../../schema/crd.js";
import { childCursors } from "../../../schema/walk.js";
import type { ChangeFinding } from "../change.js";
import { type Pair, pairUp } from "../pair-up.js";
import { notImplied } from "./implication.js";
import type { Node } from "./node.js";
import { withoutWording } from "./without-wording.js";

const NESTING_KEYWORDS = ["allOf", "anyOf", "oneOf", "not", "items", "properties"];
const SET_KEYWORDS = ["required", "enum"] as const;

/** Equal for two conditions that differ only in the order of their lists. */
function identity(schema: Schema): string {
  const children = childCursors({ schema, steps: [] });
  const under = (keyword: string): string[] =>
    children
      .filter(({ steps }) => steps[0] === keyword)
      .map((child) => (keyword === "properties" ? canonicalText(child.steps[1]) : "") + identity(child.schema));
  const sets = [...NESTING_KEYWORDS.map(under), ...SET_KEYWORDS.map((key) => schema[key]?.map(canonicalText) ?? [])];
  const rest = Object.entries(schema).filter(([key]) => ![...NESTING_KEYWORDS, ...SET_KEYWORDS].includes(key));
  return `(${[...sets.map((set) => set.sort(compareText)), canonicalText(Object.fromEntries(rest))].join(";")})`;
}

export function conditions(nodes: Pair<Node>): ChangeFinding[] {
  const { added, removed } = pairUp(nodes.before.conditions, nodes.after.conditions, ({ schema }) => identity(schema));
  const refusing = notImplied(nodes, added);
  if (refusing.length > 0) {
    return refusing.map(({ schema, at }) => ({
      code: "condition-added",
      message: `Values that were valid may fail the condition ${showJson(schema)}.`,
      at,
      values: { new: withoutWording(schema) },
    }));
  }
  const changed = added[0] ?? removed[0];
  const message = "Its conditions changed, and still accept every value that was valid.";
  return changed ? [{ code: "validation-loosened", message, at: changed.at }] : [];
}
