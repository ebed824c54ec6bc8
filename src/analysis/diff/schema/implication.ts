// Whether every value that was valid meets a new condition: no value may fit the old schema and fail the condition.
import { canonicalText, ownValue } from "../../../core/json.js";
import { type FieldPath, showPath } from "../../../core/path.js";
import type { Schema } from "../../../schema/crd.js";
import { fieldNames, visitSchema } from "../../../schema/walk.js";
import { fieldOf, itemsOf, otherFields } from "../../placed-schema.js";
import type { Pair } from "../pair-up.js";
import { CONSTRAINT_KEYWORDS, constraintsOf, enumConstraint, typeConstraint } from "./constraint.js";
import { all, any, fact, type Formula, isSatisfiable, not, weakenedFor } from "./formula.js";
import { alwaysHas, isDefaulted, JUNCTORS, keepsNull, type Node, nodeOf } from "./node.js";

/** The value that a condition is on, or a field within it, with its schema on each side that has one. */
interface Place extends Partial<Pair<Node>> {
  readonly path: FieldPath;
  /** The path as text, which names the value in formulas. */
  readonly subject: string;
  /** The fields met so far. They are kept because a large union names each field many times. */
  readonly fields: Map<string, Place>;
}

const MODELLED_KEYWORDS = [...CONSTRAINT_KEYWORDS, ...JUNCTORS, "allOf", "required", "properties"];

const isPresent = ({ subject }: Place): Formula => fact(subject, "present");
const isNull = ({ subject }: Place): Formula => fact(subject, "null");
const isObject = ({ subject }: Place): Formula => fact(subject, typeConstraint({ type: "object" }));

function fieldNode(parent: Node | undefined, name: string): Node | undefined {
  const field = parent && fieldOf(parent, name);
  return field && nodeOf(field);
}

function fieldAt({ path, before, after, fields }: Place, name: string): Place {
  const field = fields.get(name) ?? {
    path: [...path, name],
    subject: showPath([...path, name]),
    before: fieldNode(before, name),
    after: fieldNode(after, name),
    fields: new Map(),
  };
  fields.set(name, field);
  return field;
}

function exactlyOne(choices: readonly Formula[]): Formula {
  const negations = choices.map(not);
  return any(choices.map((choice, index) => all([choice, ...negations.toSpliced(index, 1)])));
}

/** A null field meets every schema that has no plain enum, since the server tests no other keyword on null. */
function fieldMeets(schema: Schema, field: Place): Formula {
  return any([
    not(isPresent(field)),
    all([isNull(field), !schema.enum?.length]),
    all([not(isNull(field)), meets(schema, field)]),
  ]);
}

function itemsAlwaysMeet(items: Schema, { before, after }: Place): boolean {
  if (!before || !after) return false;
  const nodes = { before: nodeOf(itemsOf(before)), after: nodeOf(itemsOf(after)) };
  return !(keepsNull(nodes.before) && items.enum) && notImplied(nodes, [{ schema: items }]).length === 0;
}

/** States that a value, which is not null, meets the schema. A keyword that is not modelled becomes an opaque fact. */
function meets(schema: Schema, place: Place): Formula {
  const each = (schemas: readonly Schema[] = []): Formula[] => schemas.map((part) => meets(part, place));
  const isModelled = (keyword: string): boolean =>
    MODELLED_KEYWORDS.includes(keyword) || (keyword === "items" && itemsAlwaysMeet(schema.items ?? {}, place));
  const others = Object.entries(schema).filter(([keyword]) => !isModelled(keyword));
  return all([
    ...constraintsOf(schema).map((constraint) => fact(place.subject, constraint)),
    ...(schema.required ?? []).map((name) => any([not(isObject(place)), isPresent(fieldAt(place, name))])),
    ...Object.entries(schema.properties ?? {}).map(([name, field]) => fieldMeets(field, fieldAt(place, name))),
    ...each(schema.allOf),
    !schema.anyOf?.length || any(each(schema.anyOf)),
    !schema.oneOf?.length || exactlyOne(each(schema.oneOf)),
    !schema.not || not(meets(schema.not, place)),
    ...others.map((entry) => fact(place.subject, canonicalText(entry))),
  ]);
}

/** The old schema pruned a field that it lacked, so a new field is present only if it has a default. */
function newField(parent: Place, name: string): Formula {
  const field = fieldAt(parent, name);
  if (!parent.after || !isDefaulted(parent.after, name)) return not(isPresent(field));
  const value = field.after?.schema.default ?? null;
  return all([not(isNull(field)), typeof value === "object" || fact(field.subject, enumConstraint([value]))]);
}

/** The schemas within a condition that are about the same value as the condition itself. */
function branchesOf(condition: Schema): Schema[] {
  const branches: Schema[] = [];
  visitSchema(condition, ({ schema, parent, steps: [keyword] }) => {
    const isBranch = !parent || keyword === "allOf" || JUNCTORS.includes(String(keyword));
    if (isBranch) branches.push(schema);
    return isBranch;
  });
  return branches;
}

/** States that a value met the old schema. Fields that no old condition and no goal mentions are left out. */
function wasValid(node: Node, place: Place, goals: readonly Schema[]): Formula {
  const conditions = node.conditions.map(({ schema }) => schema);
  const mentions = [...goals, ...conditions].flatMap(branchesOf);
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
  const hasField = fieldNames(node.schema).map((name) => isPresent(fieldAt(place, name)));
  return all([
    ...node.constraints.map((constraint) => fact(place.subject, constraint)),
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
  const place: Place = { before: nodes.before, after: nodes.after, path: [], subject: "", fields: new Map() };
  const schemas = goals.map(({ schema }) => schema);
  const valid = wasValid(nodes.before, place, schemas);
  return goals.filter(({ schema }) => {
    const fails = not(meets(schema, place));
    // In a large union, the few facts about the goal's own fields are usually enough, so they are tried first.
    return [weakenedFor(valid, fails), valid].every((known) => isSatisfiable(all([fails, known])));
  });
}
