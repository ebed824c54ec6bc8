// Whether every value that was valid meets a new condition: no value may fit the old schema and fail the condition.
import { propertyPath } from "../../../core/field-path.js";
import { canonicalText, ownValue } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import type { Pair } from "../pair-up.js";
import { CONSTRAINT_KEYWORDS, constraintsOf, enumConstraint, typeConstraint } from "./constraint.js";
import { all, any, fact, type Formula, isPossible, not } from "./formula.js";
import {
  alwaysHas,
  fieldNames,
  fieldOf,
  isDefaulted,
  itemsOf,
  JUNCTORS,
  keepsNull,
  type Node,
  otherFields,
} from "./node.js";

/** A value within the one in question, and its schema on each side that has one. */
interface Place extends Partial<Pair<Node>> {
  readonly path: string;
  /** A large union names each field many times. */
  readonly fields: Map<string, Place>;
}

const UNDERSTOOD = [...CONSTRAINT_KEYWORDS, ...JUNCTORS, "allOf", "required", "properties"];

const isPresent = ({ path }: Place): Formula => fact(path, "present");
const isNull = ({ path }: Place): Formula => fact(path, "null");
const isObject = ({ path }: Place): Formula => fact(path, typeConstraint({ type: "object" }));

function fieldAt({ path, before, after, fields }: Place, name: string): Place {
  const field = fields.get(name) ?? {
    path: propertyPath(path, name),
    before: before && fieldOf(before, name),
    after: after && fieldOf(after, name),
    fields: new Map(),
  };
  fields.set(name, field);
  return field;
}

function exactlyOne(choices: readonly Formula[]): Formula {
  const denials = choices.map(not);
  return any(choices.map((choice, index) => all([choice, ...denials.toSpliced(index, 1)])));
}

/** Of all the keywords, the server tries only a plain enum on null. */
function fieldMeets(schema: Schema, field: Place): Formula {
  return any([
    not(isPresent(field)),
    all([isNull(field), !schema.enum?.length]),
    all([not(isNull(field)), meets(schema, field)]),
  ]);
}

function itemsAreSureTo(items: Schema, { before, after }: Place): boolean {
  if (!before || !after) return false;
  const nodes = { before: itemsOf(before), after: itemsOf(after) };
  return !(keepsNull(nodes.before) && items.enum) && notImplied(nodes, [{ schema: items }]).length === 0;
}

/** For a value that is not null. A keyword that is not understood is known to be the same as itself, and no more. */
function meets(schema: Schema, place: Place): Formula {
  const each = (schemas: readonly Schema[] = []): Formula[] => schemas.map((part) => meets(part, place));
  const isSettled = (keyword: string): boolean =>
    UNDERSTOOD.includes(keyword) || (keyword === "items" && itemsAreSureTo(schema.items ?? {}, place));
  const others = Object.entries(schema).filter(([keyword]) => !isSettled(keyword));
  return all([
    ...constraintsOf(schema).map((constraint) => fact(place.path, constraint)),
    ...(schema.required ?? []).map((name) => any([not(isObject(place)), isPresent(fieldAt(place, name))])),
    ...Object.entries(schema.properties ?? {}).map(([name, field]) => fieldMeets(field, fieldAt(place, name))),
    ...each(schema.allOf),
    !schema.anyOf?.length || any(each(schema.anyOf)),
    !schema.oneOf?.length || exactlyOne(each(schema.oneOf)),
    !schema.not || not(meets(schema.not, place)),
    ...others.map((entry) => fact(place.path, canonicalText(entry))),
  ]);
}

/** The old schema pruned such a field, so it is there only if the new one gives it a default. */
function newField(parent: Place, name: string): Formula {
  const field = fieldAt(parent, name);
  if (!parent.after || !isDefaulted(parent.after, name)) return not(isPresent(field));
  const value = field.after?.schema.default ?? null;
  return all([not(isNull(field)), typeof value === "object" || fact(field.path, enumConstraint([value]))]);
}

/** The schemas within a condition that are about the same value as the condition itself. */
function alternativesOf(schema: Schema): Schema[] {
  const { allOf = [], anyOf = [], oneOf = [], not: denial } = schema;
  return [schema, ...[...allOf, ...anyOf, ...oneOf, ...(denial ? [denial] : [])].flatMap(alternativesOf)];
}

/** What the old schema made sure of. Fields that neither it nor the `goals` have a condition on cannot matter. */
function wasValid(node: Node, place: Place, goals: readonly Schema[]): Formula {
  const conditions = node.conditions.map(({ schema }) => schema);
  const mentions = [...goals, ...conditions].flatMap(alternativesOf);
  const names = new Set(
    mentions.flatMap(({ required = [], properties = {} }) => [...required, ...Object.keys(properties)]),
  );
  const ofField = (name: string): Formula => {
    const field = fieldAt(place, name);
    if (!field.before) return newField(place, name);
    const inner = mentions.flatMap(({ properties }) => ownValue(properties, name) ?? []);
    return all([
      !alwaysHas(node, name) || any([not(isObject(place)), isPresent(field)]),
      keepsNull(field.before) || not(isNull(field)),
      any([not(isPresent(field)), isNull(field), wasValid(field.before, field, inner)]),
    ]);
  };
  const hasField = fieldNames(node).map((name) => isPresent(fieldAt(place, name)));
  return all([
    ...node.constraints.map((constraint) => fact(place.path, constraint)),
    ...conditions.map((condition) => meets(condition, place)),
    ...[...names].map(ofField),
    otherFields(node) !== undefined || any([...hasField, meets({ maxProperties: 0 }, place)]),
  ]);
}

/** The conditions that some value, valid before, may fail. */
export function notImplied<Goal extends { readonly schema: Schema }>(
  nodes: Pair<Node>,
  goals: readonly Goal[],
): Goal[] {
  if (goals.length === 0) return [];
  const place: Place = { before: nodes.before, after: nodes.after, path: "", fields: new Map() };
  const schemas = goals.map(({ schema }) => schema);
  const valid = wasValid(nodes.before, place, schemas);
  return goals.filter(({ schema }) => isPossible(all([not(meets(schema, place)), valid])));
}
