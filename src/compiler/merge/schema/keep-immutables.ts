// Stops an @immutable value from being changed in two updates, by removing it and adding it again. A rule on `oldSelf`
// runs only when there is both an old and a new value, so each optional field that contains an immutable value gets a
// rule on its parent that forbids removing it. List items and map entries may still be removed.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import type { Location } from "../../../core/location.js";
import { remembered } from "../../../core/memoize.js";
import { showPath } from "../../../core/path.js";
import { escapeName } from "../../../schema/cel-names.js";
import {
  holderStaysRule,
  IMMUTABLE_RULE,
  isImmutable,
  MIRRORED_RULE,
  staysSetRule,
} from "../../markers/effects/generated-rules.js";
import { finalValue, LIST_TYPE, mapChildren, nodesWithin, PRESERVE, typeOf } from "../../model/node.js";
import type { NodeRule, ResolvedProperty, SchemaNode } from "../../model/resolved.js";

/** An immutable value in a node, or the node itself. */
interface Immutable extends Pick<NodeRule, "memberTest"> {
  readonly path: readonly string[];
  /** How many leading steps of the path must be tested for presence. The remaining steps are then always set. */
  readonly uncertainSteps: number;
  readonly at: Location;
}

const hasRule = ({ rules }: SchemaNode, text: string): boolean => rules.some(({ value }) => value.rule === text);

/** A field with a default counts as always set, because the server defaults a removed field before rules run. */
function isAlwaysSet({ schema, required }: ResolvedProperty): boolean {
  return !finalValue(schema, "nullable") && (required.value || (finalValue(schema, "default") ?? null) !== null);
}

function canBeRemoved(parent: SchemaNode, name: string, property: ResolvedProperty): boolean {
  if (isAlwaysSet(property) || property.isKept) return false;
  return escapeName(name) === undefined || !hasRule(parent, staysSetRule(name).rule);
}

const isCertain = ({ uncertainSteps, memberTest }: Immutable): boolean => uncertainSteps === 0 && !memberTest;

// Nodes never change, so results can be cached by node.
const IMMUTABLES = new WeakMap<SchemaNode, readonly Immutable[]>();

/** If one immutable value is always present, only that one is returned: it already forbids removing the node. */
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

const isOpenObject = (node: SchemaNode): boolean =>
  typeOf(node) === "object" && finalValue(node, PRESERVE) === true && node.state !== "beyondDepth";

const mayGainNull = ({ properties = new Map<string, ResolvedProperty>() }: SchemaNode): boolean =>
  properties.size > 1 &&
  [...properties.values()].some(({ schema, required }) => !required.value && finalValue(schema, "nullable"));

/**
 * The server's `==` compares two objects by their sizes and by the fields on its left. It skips an unknown field that
 * the right lacks, and takes a null for an absent field. So either can replace another field unnoticed.
 */
function withExactEquality(node: SchemaNode, report: DiagnosticReporter): SchemaNode {
  const marked = node.rules.find(isImmutable);
  if (!marked) return node;
  const [{ at }, within] = [marked, nodesWithin([node])];
  const open = within.find(isOpenObject);
  if (open)
    report("partly-immutable", {
      message:
        "The server does not notice when one unknown field replaces another, so this value can still be changed.",
      at,
      related: open === node ? undefined : [{ ...open.at, message: "This object keeps unknown fields." }],
    });
  const needsMirror =
    hasRule(node, IMMUTABLE_RULE.rule) && !hasRule(node, MIRRORED_RULE.rule) && within.some(mayGainNull);
  return needsMirror ? { ...node, rules: [...node.rules, { value: MIRRORED_RULE, at }] } : node;
}

export function keepImmutables(root: SchemaNode, report: DiagnosticReporter): SchemaNode {
  const done = new Map<SchemaNode, SchemaNode>();
  const keep = (written: SchemaNode): SchemaNode =>
    remembered(done, written, () => {
      const node = withExactEquality(written, report);
      // Only the items of a map-type list have old values. `check` reports transition rules in other lists.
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
