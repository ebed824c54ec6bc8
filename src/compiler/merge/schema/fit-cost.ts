// The server multiplies a rule's cost by the number of values that it may run on, so a generated rule that is fine on
// a single object is refused in a long list. Only there does it give way to a cheaper form that says the same.
import { SERVER_LIMITS } from "../../../apiserver/limits.js";
import { fewestBytesOf } from "../../../apiserver/seen-by-rules.js";
import { finalValue, mapChildren, nodesWithin } from "../../model/node.js";
import type { NodeRule, SchemaNode } from "../../model/resolved.js";
import { schemaWriter } from "./to-schema.js";

interface Fitted {
  readonly schema: SchemaNode;
  /** The estimated cost of each rule that has a cheaper form, in the form that was chosen. */
  readonly costs: readonly number[];
}

/** `runs` is the product of the bounds of the lists and maps around the node, and infinite if one has none. */
function runsBeneath(node: SchemaNode, runs: number): number {
  if (!node.items && !node.values) return runs;
  const bound = finalValue(node, node.items ? "maxItems" : "maxProperties");
  return bound === undefined || runs === Infinity ? Infinity : runs * Number(bound);
}

function fitWithin(root: SchemaNode, limit: number): Fitted {
  const write = schemaWriter(() => "");
  const costs: number[] = [];
  const fit = (node: SchemaNode, bounded: number): SchemaNode => {
    const inner = mapChildren(node, (child) => fit(child, runsBeneath(node, bounded)));
    if (!node.rules.some(({ fallback }) => fallback)) return inner;
    // With no bound, the server takes a whole request to be filled with the shortest value.
    const runs =
      bounded === Infinity ? Math.floor(SERVER_LIMITS.requestBytes / (fewestBytesOf(write(node)) + 1)) : bounded;
    const constraints = [...node.constraints];
    const rules = node.rules.flatMap((rule): NodeRule[] => {
      if (!rule.fallback) return [rule];
      const { usualCost, cheaper, cheaperCost, constraint } = rule.fallback;
      const isUsual = usualCost * runs <= limit;
      if (constraint && cheaperCost * runs > limit) {
        constraints.push({ value: constraint, at: rule.at });
        return [];
      }
      costs.push((isUsual ? usualCost : cheaperCost) * runs);
      return [isUsual ? rule : { ...rule, value: cheaper }];
    });
    return { ...inner, rules, constraints };
  };
  return { schema: fit(root, 1), costs };
}

export function fitCostLimits(root: SchemaNode): SchemaNode {
  if (!nodesWithin([root]).some(({ rules }) => rules.some(({ fallback }) => fallback))) return root;
  const { schema, costs } = fitWithin(root, SERVER_LIMITS.estimatedRuleCost);
  if (costs.reduce((sum, cost) => sum + cost, 0) <= SERVER_LIMITS.estimatedSchemaCost) return schema;
  // Together they are over the version's limit. They get half of it, and the other rules the rest.
  return fitWithin(root, SERVER_LIMITS.estimatedSchemaCost / 2 / costs.length).schema;
}
