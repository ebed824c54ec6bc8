// A rule that compares with `oldSelf` runs only while there is both an old and a new value. So an @immutable value could
// be changed in two updates, if the first could remove something that holds it. Each field on the way that can go gets a
// rule on its parent, which keeps it while it holds such a value. An item or an entry is its own object, and may go.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import type { Location } from "../../../core/location.js";
import { remembered } from "../../../core/memoize.js";
import { showPath } from "../../../core/path.js";
import { escapeName } from "../../../schema/cel-names.js";
import { holderStaysRule, IMMUTABLE_RULE, isImmutable, staysSetRule } from "../../markers/effects/generated-rules.js";
import { finalValue, LIST_TYPE, mapChildren, nodesWithin } from "../../model/node.js";
import type { NodeRule, ResolvedProperty, SchemaNode } from "../../model/resolved.js";

/** An immutable value in a node, or the node itself. */
interface Immutable extends Pick<NodeRule, "memberTest"> {
  readonly path: readonly string[];
  /** How many of the path's first steps must be set for the value to be there. The others then always are. */
  readonly uncertainSteps: number;
  readonly at: Location;
}

const hasRule = ({ rules }: SchemaNode, text: string): boolean => rules.some(({ value }) => value.rule === text);

/** The server puts a default in the place of a field that was removed, and the rules then compare with that. */
function isAlwaysSet({ schema, required }: ResolvedProperty): boolean {
  return !finalValue(schema, "nullable") && (required.value || (finalValue(schema, "default") ?? null) !== null);
}

function canBeRemoved(parent: SchemaNode, name: string, property: ResolvedProperty): boolean {
  if (isAlwaysSet(property) || property.isKept) return false;
  return escapeName(name) === undefined || !hasRule(parent, staysSetRule(name).rule);
}

const isCertain = ({ uncertainSteps, memberTest }: Immutable): boolean => uncertainSteps === 0 && !memberTest;

// Nodes never change and are held weakly, so these keep nothing after a run.
const IMMUTABLES = new WeakMap<SchemaNode, readonly Immutable[]>();

/** If the node always holds one, the others add nothing: the node may never go. */
function immutablesIn(node: SchemaNode): readonly Immutable[] {
  return remembered(IMMUTABLES, node, () => {
    const own = node.rules
      .filter(isImmutable)
      .map(({ at, memberTest }) => ({ path: [], uncertainSteps: 0, at, memberTest }));
    const beneath = [...(node.properties ?? [])].flatMap(([name, property]) =>
      immutablesIn(property.schema).map((each) => ({
        ...each,
        path: [name, ...each.path],
        uncertainSteps: isCertain(each) && isAlwaysSet(property) ? 0 : each.uncertainSteps + 1,
      })),
    );
    const all = [...own, ...beneath];
    const certain = all.find(isCertain);
    return certain ? [certain] : all;
  });
}

function rulesThatKeep(name: string, field: SchemaNode, report: DiagnosticReporter): NodeRule[] {
  return immutablesIn(field).flatMap(({ path, uncertainSteps, memberTest, at }) => {
    const tested = [name, ...path.slice(0, uncertainSteps)];
    const unreachable = tested.find((step) => escapeName(step) === undefined);
    if (unreachable === undefined)
      return [{ value: holderStaysRule(tested, showPath([name, ...path]), memberTest), at }];
    report("bad-marker-value", {
      message: `An immutable value needs a rule on "${unreachable}", a name that rules cannot refer to.`,
      at,
      fix: "Rename that field.",
    });
    return [];
  });
}

export function keepImmutables(root: SchemaNode, report: DiagnosticReporter): SchemaNode {
  const done = new Map<SchemaNode, SchemaNode>();
  const keep = (node: SchemaNode): SchemaNode =>
    remembered(done, node, () => {
      // The items of any other list have no old values, which `check` reports.
      const isUnkeyedList = node.items !== undefined && finalValue(node, LIST_TYPE) !== "map";
      if (isUnkeyedList || hasRule(node, IMMUTABLE_RULE.rule)) return node;
      const added = [...(node.properties ?? [])]
        .filter(([name, property]) => canBeRemoved(node, name, property))
        .flatMap(([name, { schema }]) => rulesThatKeep(name, schema, report));
      const inner = mapChildren(node, keep);
      return added.length > 0 ? { ...inner, rules: [...node.rules, ...added] } : inner;
    });
  return nodesWithin([root]).some(({ rules }) => rules.some(isImmutable)) ? keep(root) : root;
}
