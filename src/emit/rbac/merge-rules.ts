// Merges the rules of one role into fewer that allow exactly the same.
import { compareText, groupBy, sortedBy } from "../../core/order.js";

const AXES = ["apiGroups", "resources", "resourceNames", "nonResourceURLs", "verbs"] as const;

type Axis = (typeof AXES)[number];

/** It allows each combination of one item from each list. An empty `resourceNames` stands for every name. */
export type PolicyRule = Readonly<Record<Axis, readonly string[]>>;

const asSet = (items: readonly string[]): string[] => [...new Set(items)].sort(compareText);

/** Two rules that differ in one list only allow together what one rule with both lists does, and no more. */
function mergeAlong(rules: readonly PolicyRule[], axis: Exclude<Axis, "resourceNames">): PolicyRule[] {
  const others = (rule: PolicyRule): string => JSON.stringify(AXES.map((each) => each !== axis && rule[each]));
  return [...groupBy(rules, others).values()].map((alike) => ({
    ...alike[0],
    [axis]: asSet(alike.flatMap((rule) => rule[axis])),
  }));
}

function onePerResource(written: PolicyRule): PolicyRule[] {
  const rule = Object.fromEntries(AXES.map((axis) => [axis, asSet(written[axis])])) as Record<Axis, string[]>;
  return rule.resources.length === 0 ? [rule] : rule.resources.map((resource) => ({ ...rule, resources: [resource] }));
}

/** The result does not depend on the order of the rules, or of their lists. Its layout is the one that controller-gen has. */
export function mergeRules(rules: readonly PolicyRule[]): PolicyRule[] {
  const byResource = mergeAlong(rules.flatMap(onePerResource), "verbs").map((rule) =>
    rule.verbs.includes("*") ? { ...rule, verbs: ["*"] } : rule,
  );
  const merged = (["resources", "apiGroups", "nonResourceURLs"] as const).reduce(mergeAlong, byResource);
  return sortedBy(merged, (rule) => AXES.map((axis) => rule[axis].join("&")).join(" + "));
}
