// Upstream: none
//
// Finds the rules that read an optional field without testing for it. The server accepts such a rule, but the read is an
// error when the field is absent, so a valid resource is refused with "no such key".
import type { Finding } from "../../core/finding.js";
import { groupBy } from "../../core/order.js";
import { showPath } from "../../core/path.js";
import type { Schema } from "../../schema/crd.js";
import { RESOURCE_FIELDS } from "../../schema/keywords.js";
import { cursorsIn, fieldPathOf, isMetaField, isResource } from "../../schema/walk.js";
import type { PricedExpression } from "./cost/budget.js";
import { ACCUMULATOR, childrenOf, dottedName, type OfKind } from "./syntax/expression.js";
import type { Typed } from "./typing/checker.js";
import { fieldNamed } from "./typing/field-names.js";
import type { ObjectShape } from "./typing/types.js";

/** One selection of a declared field. */
interface Use {
  readonly node: OfKind<Typed, "select">;
  readonly owner: ObjectShape;
  readonly name: string;
  /** The field's path in the resource, by which two uses are known to be of one field. */
  readonly field: string;
  readonly isOld: boolean;
  /** Another part of the rule may keep it from being evaluated, or may absorb its error. */
  readonly isConditional: boolean;
}

const isAccumulator = (node: Typed): boolean => node.kind === "name" && node.name === ACCUMULATOR;

/** The value of `true || x` and `false && x` does not depend on `x`. */
function isDecided(node: Typed): boolean {
  if (node.kind !== "call" || !["_&&_", "_||_"].includes(node.name)) return false;
  return node.args.some(
    (arg) =>
      (arg.kind === "literal" && arg.value === (node.name === "_||_")) ||
      (arg.kind === "call" && arg.name === node.name && isDecided(arg)),
  );
}

function usesIn(node: Typed, isConditional: boolean): Use[] {
  if (isDecided(node)) return [];
  // Macros also expand to these operators, and those uses are not conditions that the author wrote.
  const branches =
    node.kind === "call" && ["_&&_", "_||_", "_?_:_"].includes(node.name) && !node.args.some(isAccumulator);
  const inner = childrenOf(node).flatMap((child) => usesIn(child, isConditional || branches));
  const owner = node.kind === "select" ? node.operand.type.object : undefined;
  const name = node.kind === "select" ? fieldNamed(node.field) : undefined;
  if (node.kind !== "select" || !owner || name === undefined) return inner;
  const field = showPath([...fieldPathOf(owner.cursor), name]);
  return [...inner, { node, owner, name, field, isOld: readsOldSelf(node), isConditional }];
}

/**
 * Finds the reads in a demand such as `self.sort != 'A' || self.name != ''`, which is met only by a field that is not
 * empty. An absent field is then refused, as its author meant.
 */
function demandedNonEmpty(node: Typed): Typed[] {
  if (node.kind !== "call") return [];
  if (node.name === "_&&_" || node.name === "_||_") return node.args.flatMap(demandedNonEmpty);
  if (node.name === "_?_:_") return node.args.slice(1).flatMap(demandedNonEmpty);
  const [left, right] = node.args;
  if (!left || right?.kind !== "literal") return [];
  if (node.name === "_!=_" && right.value === "") return [left];
  const isSize = left.kind === "call" && left.name === "size";
  return isSize && right.value === 0n && ["_>_", "_!=_"].includes(node.name) ? [...left.args] : [];
}

/** The selections in `has(self.a.b) && ...`. A resource that lacks one of these fields is refused, as the author meant. */
function demandedByHas(node: Typed): Typed[] {
  if (node.kind === "call" && node.name === "_&&_") return node.args.flatMap(demandedByHas);
  const chain = (each: Typed): Typed[] => (each.kind === "select" ? [each, ...chain(each.operand)] : []);
  return node.kind === "select" && node.mode === "test" ? chain(node) : [];
}

function readsOldSelf(node: Typed): boolean {
  const [first] = childrenOf(node);
  return node.kind === "name" ? node.name === "oldSelf" : first !== undefined && readsOldSelf(first);
}

function mayBeAbsent({ owner: { schema, cursor }, name }: Use): boolean {
  const field = schema.properties?.[name];
  const isResourceField = isResource(cursor) && RESOURCE_FIELDS.includes(name);
  if (!field || isResourceField || (isMetaField(cursor) && name === "name")) return false;
  return field.nullable === true || !(field.default !== undefined || isRequired(schema, name));
}

/** Whether every value that passes the object's own validations has the field. */
function isRequired(schema: Schema, name: string): boolean {
  const { required, allOf = [], anyOf = [], oneOf = [], properties = {}, minProperties = 0 } = schema;
  const requires = (part: Schema): boolean => isRequired(part, name);
  const isClosed =
    schema.type === "object" && !schema.additionalProperties && !schema["x-kubernetes-preserve-unknown-fields"];
  return (
    required?.includes(name) === true ||
    allOf.some(requires) ||
    [anyOf, oneOf].some((branches) => branches.length > 0 && branches.every(requires)) ||
    (isClosed && minProperties >= Object.keys(properties).length)
  );
}

/** Whether the object's value validations may require the field, as those of a union do for one of its members. */
function mayBeRequired({ allOf, anyOf, oneOf, not, minProperties }: Schema, name: string): boolean {
  if (minProperties !== undefined) return true;
  return cursorsIn({ allOf, anyOf, oneOf, not }).some(({ schema }) => schema.required?.includes(name));
}

function findingFor({ node, field }: Use, { at, cursor }: PricedExpression): Finding {
  const read = dottedName(node) ?? `the field ${node.field}`;
  const test = dottedName(node) === undefined ? "Test for it with has()" : `Start the rule with !has(${read}) || ...`;
  return {
    code: "rule-optional-field",
    at,
    path: fieldPathOf(cursor),
    message: `The rule reads ${read} without has(), so it can fail with "no such key" when ${field} is not set.`,
    fix: `${test}, or make the field required or give it a default.`,
  };
}

/**
 * A read passes if its rule tests for the field anywhere. A conditional read also passes if another rule tests for it,
 * since that one often ties the field to the condition.
 */
export function findUnguardedReads(expressions: readonly PricedExpression[]): Finding[] {
  const rules = expressions
    .filter(({ key }) => key === "rule")
    .map((expression) => ({ expression, uses: usesIn(expression.tree, false) }));
  const testedBy = groupBy(
    rules.flatMap(({ uses }) => uses.filter(({ node }) => node.mode !== "plain")),
    ({ field }) => field,
  );
  const demanded = new Set(
    rules.flatMap(({ expression, uses }) => {
      const nodes = demandedByHas(expression.tree);
      return uses.filter(({ node }) => nodes.includes(node)).map(({ field }) => field);
    }),
  );
  return rules.flatMap(({ expression, uses }) => {
    const nonEmpty = demandedNonEmpty(expression.tree);
    const isGuarded = (read: Use): boolean =>
      demanded.has(read.field) ||
      // After `!has(oldSelf.a) ||`, a read of `self.a` is meant to refuse the field's removal.
      uses.some(({ node, field, isOld }) => node.mode !== "plain" && field === read.field && (isOld || !read.isOld)) ||
      (read.isConditional &&
        (testedBy.get(read.field)?.some((test) => !uses.includes(test)) === true ||
          nonEmpty.includes(read.node) ||
          mayBeRequired(read.owner.schema, read.name)));
    const unguarded = uses.filter((use) => use.node.mode === "plain" && mayBeAbsent(use) && !isGuarded(use));
    return unguarded
      .filter((use) => use === unguarded.find(({ field }) => field === use.field))
      .map((use) => findingFor(use, expression));
  });
}
