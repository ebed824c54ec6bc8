// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go getExpressionCost
// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/cel_validation.go childContext, ObserveExpressionCost
//
// Compares the estimated costs of rules with the server's limits, and says which bounds would bring them down.
import type { Finding } from "../../../core/finding.js";
import { type DocumentPath, showPath } from "../../../core/path.js";
import type { Release } from "../../../core/release.js";
import type { Schema } from "../../../schema/crd.js";
import { ancestorsOf, documentPathOf, fieldPathOf, type SchemaCursor } from "../../../schema/walk.js";
import { SERVER_LIMITS } from "../../limits.js";
import type { ExpressionKey } from "../compile.js";
import type { Typed } from "../typing/checker.js";
import type { BoundKeyword, Declared } from "../typing/schema-types.js";
import { estimateCost } from "./estimate.js";
import { capped, UNLIMITED } from "./sizes.js";

/** A list, map or string, with its greatest size if the schema gives one. */
interface Bound {
  readonly cursor: SchemaCursor;
  readonly keyword: BoundKeyword;
  readonly limit: Schema[BoundKeyword];
}

export interface PricedExpression {
  readonly key: ExpressionKey;
  readonly at: DocumentPath;
  readonly tree: Typed;
  readonly self: Declared;
  /** The node that has the rule. */
  readonly cursor: SchemaCursor;
  readonly release: Release;
}

/** How many of the costliest rules an error about the total points to. */
const MOST_NAMED_RULES = 4;
/** The size that a field is given in a trial estimate, to see whether its size matters. */
const TRIAL_SIZE = 4;
/** Above this, an estimate rests on a size that the server could not work out. */
const UNKNOWN_SIZE_COST = UNLIMITED / 1000;

/** The estimate for all runs of an expression on one resource. */
export function totalCost(expression: Omit<PricedExpression, "at">): number {
  return capped(estimateCost(expression.tree, expression.self, expression.release) * mostRuns(expression));
}

export function checkBudget(expressions: readonly PricedExpression[]): Finding[] {
  const priced = expressions.map((expression) => ({ ...expression, cost: totalCost(expression) }));
  const overLimit = priced.filter(({ cost }) => cost > SERVER_LIMITS.estimatedRuleCost);
  const findings = overLimit.map((expression) => {
    const excess = showCost(expression.cost, SERVER_LIMITS.estimatedRuleCost);
    return costFinding(`The estimated cost of this ${expression.key} is ${excess}.`, [expression]);
  });

  // Rules that have their own error would otherwise be reported twice.
  const others = priced.filter(({ cost }) => cost <= SERVER_LIMITS.estimatedRuleCost);
  const total = others.reduce((sum, { cost }) => sum + cost, 0);
  const [costliest, ...next] = others.sort((a, b) => b.cost - a.cost).slice(0, MOST_NAMED_RULES);
  if (total > SERVER_LIMITS.estimatedSchemaCost && costliest) {
    const excess = showCost(total, SERVER_LIMITS.estimatedSchemaCost);
    const summary = `The estimated cost of all the rules of this version is ${excess}; this one costs most, ${showCount(costliest.cost)}.`;
    const finding = costFinding(summary, [costliest, ...next]);
    const related = next.map(({ at, key, cost }) => ({ at, message: `This ${key} costs ${showCount(cost)}.` }));
    findings.push({ ...finding, related: [...(finding.related ?? []), ...related] });
  }
  return findings;
}

/** The lists and maps around a node. A rule runs once for each of their elements. */
function boundsAround(node: SchemaCursor): Bound[] {
  return ancestorsOf(node)
    .slice(0, -1)
    .flatMap((cursor): Bound[] => {
      const { type, additionalProperties, maxItems, maxProperties } = cursor.schema;
      if (type === "array") return [{ cursor, keyword: "maxItems", limit: maxItems }];
      const isMap = type === "object" && additionalProperties !== undefined;
      return isMap ? [{ cursor, keyword: "maxProperties", limit: maxProperties }] : [];
    });
}

function mostRuns({ key, self, cursor }: Omit<PricedExpression, "at">): number {
  if (key === "messageExpression") return 1;
  const within = boundsAround(cursor);
  const isUnbounded = within.some(({ limit }) => limit === undefined);
  if (isUnbounded) return Math.floor(SERVER_LIMITS.requestBytes / (self.fewestBytes + 1));
  return within.reduce((runs, { limit }) => capped(runs * Math.max(0, Number(limit))), 1);
}

const showCount = (count: number | bigint): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export function showCost(cost: number, limit: number): string {
  if (cost <= limit) return `${showCount(cost)}, within the limit of ${showCount(limit)}`;
  if (cost > UNKNOWN_SIZE_COST) return `more than a billion times the limit of ${showCount(limit)}`;
  const factor = cost / limit;
  const times = factor < 100 ? factor.toFixed(1) : showCount(Math.round(factor));
  const excess = factor < 1.1 ? `${showCount(cost - limit)} over` : `${times} times`;
  return `${showCount(cost)}, which is ${excess} the limit of ${showCount(limit)}`;
}

function costFinding(summary: string, expressions: readonly [PricedExpression, ...PricedExpression[]]): Finding {
  const [first] = expressions;
  const finding = { code: "rule-cost", at: first.at, path: fieldPathOf(first.self.cursor) } as const;
  if (estimateCost(first.tree, first.self, first.release, () => TRIAL_SIZE) > UNKNOWN_SIZE_COST) {
    const message = `${summary} It reads a value whose size the server cannot work out, whatever bounds the schema has.`;
    const fix =
      "Sizes are lost by string(), by optionals, by map.key, by a reserved word without its underscores, and in the " +
      "items of a computed list. Write format(), has(), map['key'] or self.__namespace__, or put the rule on the field itself.";
    return { ...finding, message, fix };
  }

  const bounds = [
    ...new Map(
      expressions.flatMap(boundsThatMatter).map((bound) => [showPath(fieldPathOf(bound.cursor)), bound]),
    ).values(),
  ];
  const missing = bounds.filter(({ limit }) => limit === undefined);
  const named = missing.length > 0 ? missing : bounds;
  if (named.length === 0) return { ...finding, message: summary, fix: "Simplify the rule." };
  const list = named.map(showBound).join(", ");
  const related = named.map(({ cursor, keyword, limit }) => ({
    at: documentPathOf(cursor),
    message:
      limit === undefined
        ? `${showPath(fieldPathOf(cursor))} has no @${keyword}.`
        : `${showPath(fieldPathOf(cursor))} has @${keyword} ${limit}.`,
  }));
  return missing.length > 0
    ? { ...finding, message: `${summary} Missing: ${list}.`, fix: `Add ${list}.`, related }
    : {
        ...finding,
        message: `${summary} It grows with ${list}.`,
        fix: "Lower these bounds, or simplify the rule.",
        related,
      };
}

function showBound({ cursor, keyword, limit }: Bound): string {
  return `@${keyword}${limit === undefined ? "" : ` ${limit}`} on ${showPath(fieldPathOf(cursor)) || "the root"}`;
}

/** Tries the estimate with other sizes, because a rule may read a field without paying for its size. */
function boundsThatMatter({ key, tree, self, cursor, release }: PricedExpression): Bound[] {
  const read = new Set<Declared>();
  const costWith = (isSmall: (field: Declared) => boolean): number =>
    estimateCost(tree, self, release, (field) => {
      read.add(field);
      return isSmall(field) ? Math.min(TRIAL_SIZE, field.largestSize) : field.largestSize;
    });
  const [highest, lowest] = [costWith(() => false), costWith(() => true)];
  const ofFields = [...read].flatMap((field) => {
    const keyword = field.boundKeyword;
    if (keyword === undefined) return [];
    const matters = costWith((other) => other === field) < highest || costWith((other) => other !== field) > lowest;
    return matters ? [{ cursor: field.cursor, keyword, limit: field.schema[keyword] }] : [];
  });
  return key === "rule" ? [...boundsAround(cursor), ...ofFields] : ofFields;
}
