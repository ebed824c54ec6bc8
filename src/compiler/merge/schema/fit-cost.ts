// Keeps generated rules within the server's cost limits. The server multiplies a rule's cost by the number of values
// that it may run on, so a rule that is fine on a single object is refused in a long list. There it is replaced by a
// cheaper equivalent. The rule on a map's keys has no cheaper form, so it is reported and left out.
import { SERVER_LIMITS } from "../../../apiserver/limits.js";
import { fewestBytesOf } from "../../../apiserver/seen-by-rules.js";
import type { DiagnosticDetails, DiagnosticReporter } from "../../../core/diagnostic.js";
import type { Location } from "../../../core/location.js";
import { EACH, type FieldPath, showPath } from "../../../core/path.js";
import { finalValue, mapChildren, nodesWithin } from "../../model/node.js";
import type { NodeRule, SchemaNode } from "../../model/resolved.js";
import { withoutProse } from "./to-schema.js";

/** A list or a map, with its greatest size if it has one. */
interface Container {
  readonly path: FieldPath;
  readonly keyword: "maxItems" | "maxProperties";
  readonly size: number | undefined;
}

interface Place {
  readonly path: FieldPath;
  /** The nearest field. */
  readonly at: Location;
  readonly around: readonly Container[];
}

interface Fitted {
  readonly schema: SchemaNode;
  /** The estimated cost of each generated rule that remains in the schema and has a fallback or a cost per key. */
  readonly costs: readonly number[];
  readonly uncheckedKeys: readonly DiagnosticDetails[];
}

const isCostLimited = ({ fallback, costPerKey }: NodeRule): boolean =>
  fallback !== undefined || costPerKey !== undefined;

function containerOf(node: SchemaNode, path: FieldPath): Container {
  const keyword = node.items ? "maxItems" : "maxProperties";
  const size = finalValue(node, keyword) ?? undefined;
  return { path, keyword, size: size === undefined ? undefined : Number(size) };
}

function tooCostlyKeys(map: Container, rule: NodeRule, { path, at, around }: Place): DiagnosticDetails {
  const containers = [...around, map];
  const unbounded = containers.filter(({ size }) => size === undefined);
  const named = (unbounded.length > 0 ? unbounded : containers)
    .map((each) => `@${each.keyword} on ${showPath(each.path)}`)
    .join(" and ");
  return {
    message: `The rule that checks this map's keys is over the server's cost limit ${unbounded.length > 0 ? "without" : "with the present"} ${named}.`,
    fix: `${unbounded.length > 0 ? "Add" : "Lower"} ${named}.`,
    at,
    path,
    related: [{ ...rule.at, message: "the keys' type" }],
  };
}

function fitWithin(root: SchemaNode, limit: number): Fitted {
  const costs: number[] = [];
  const uncheckedKeys: DiagnosticDetails[] = [];

  // Without a size limit, the server assumes a whole request filled with the shortest value.
  const runsOn = (node: SchemaNode, { around }: Place): number =>
    around.some(({ size }) => size === undefined)
      ? Math.floor(SERVER_LIMITS.requestBytes / (fewestBytesOf(withoutProse(node)) + 1))
      : around.reduce((runs, { size = 0 }) => runs * size, 1);

  const fitKeys = (rule: NodeRule, costPerKey: number, node: SchemaNode, place: Place): NodeRule[] => {
    const map = containerOf(node, place.path);
    // An entry takes 6 bytes beside its value, and the map 2. The loop costs 2 to start and end.
    const entryBytes = fewestBytesOf(withoutProse(node.values ?? node)) + 6;
    const entries = map.size ?? Math.floor((SERVER_LIMITS.requestBytes - 2) / entryBytes);
    const cost = (2 + entries * costPerKey) * runsOn(node, place);
    if (cost > limit) uncheckedKeys.push(tooCostlyKeys(map, rule, place));
    else costs.push(cost);
    return cost > limit ? [] : [rule];
  };

  const fit = (node: SchemaNode, place: Place): SchemaNode => {
    const inner = mapChildren(node, (child, name) =>
      fit(
        child,
        name === undefined
          ? { ...place, path: [...place.path, EACH], around: [...place.around, containerOf(node, place.path)] }
          : { ...place, path: [...place.path, name], at: child.at },
      ),
    );
    if (!node.rules.some(isCostLimited)) return inner;
    const runs = runsOn(node, place);
    const constraints = [...node.constraints];
    const rules = node.rules.flatMap((rule): NodeRule[] => {
      if (rule.costPerKey !== undefined) return fitKeys(rule, rule.costPerKey, node, place);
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
  return { schema: fit(root, { path: [], at: root.at, around: [] }), costs, uncheckedKeys };
}

export function fitCostLimits(root: SchemaNode, report: DiagnosticReporter): SchemaNode {
  if (!nodesWithin([root]).some(({ rules }) => rules.some(isCostLimited))) return root;
  const alone = fitWithin(root, SERVER_LIMITS.estimatedRuleCost);
  const isOver = alone.costs.reduce((sum, cost) => sum + cost, 0) > SERVER_LIMITS.estimatedSchemaCost;
  // If their total is over the schema's limit, they share half of that limit, leaving half for other rules.
  const fitted = isOver ? fitWithin(root, SERVER_LIMITS.estimatedSchemaCost / 2 / alone.costs.length) : alone;
  for (const details of fitted.uncheckedKeys) report("keys-unchecked", details);
  return fitted.schema;
}
