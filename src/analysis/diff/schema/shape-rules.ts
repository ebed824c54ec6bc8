// Changes to which fields an object has, and to how objects and lists are merged.
import { canonicalText, ownValue } from "../../../core/json.js";
import { compareText } from "../../../core/order.js";
import { LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE } from "../../../schema/keywords.js";
import { fieldNames } from "../../../schema/walk.js";
import { otherFields } from "../../placed-schema.js";
import type { ChangeCode, ChangeFinding } from "../change.js";
import { type Pair, pairUp } from "../pair-up.js";
import { typesOf } from "./constraint.js";
import { alwaysHas, isDefaulted, type Node } from "./node.js";
import type { SchemaRule } from "./rule.js";

function onField(field: string, code: ChangeCode, message: string): ChangeFinding {
  return { code, message, path: [field], at: ["properties", field] };
}

function fields({ before, after }: Pair<Node>): ChangeFinding[] {
  const { added, removed } = pairUp(fieldNames(before.schema), fieldNames(after.schema), String);
  const gone = (name: string): ChangeFinding =>
    otherFields(after)
      ? onField(name, "validation-loosened", "The field is no longer declared, but its data is kept.")
      : onField(name, "field-removed", "The field was removed.");
  return [...removed.map(gone), ...added.map((name) => onField(name, "field-added", "The field is new."))];
}

function required({ before, after }: Pair<Node>): ChangeFinding[] {
  const { added, removed } = pairUp(before.required, after.required, String);
  const nowRequired = (name: string): ChangeFinding =>
    isDefaulted(after, name)
      ? onField(name, "validation-restated", "The field is now required, and its default fills it in.")
      : onField(name, "required-added", "The field is now required.");
  const nowOptional = (name: string): ChangeFinding =>
    onField(
      name,
      alwaysHas(after, name) ? "validation-loosened" : "required-removed",
      "The field is no longer required.",
    );
  const isRemoved = (name: string): boolean =>
    fieldNames(before.schema).includes(name) && !fieldNames(after.schema).includes(name) && !otherFields(after);
  return [...added.map(nowRequired), ...removed.filter((name) => !isRemoved(name)).map(nowOptional)];
}

/** What the server may do with an undeclared field, from the strictest to the most lenient. */
const TREATMENTS = ["refused", "dropped", "kept"] as const;

function treatmentOfUndeclared(node: Node): (typeof TREATMENTS)[number] {
  if (otherFields(node)) return "kept";
  return node.schema.additionalProperties === false ? "refused" : "dropped";
}

function undeclaredFields({ before, after }: Pair<Node>): ChangeFinding[] {
  const [old, now] = [treatmentOfUndeclared(before), treatmentOfUndeclared(after)];
  if (old === now) return [];
  const code = TREATMENTS.indexOf(now) < TREATMENTS.indexOf(old) ? "unknown-fields-dropped" : "validation-loosened";
  const isMap = [before, after].some(({ schema }) => schema.additionalProperties !== undefined);
  const message = `Fields that it does not declare are now ${now}.`;
  return [{ code, message, at: [isMap ? "additionalProperties" : PRESERVE], values: { old, new: now } }];
}

/** The server adds a new field with a default to every object, which may then fail `maxProperties` or a condition. */
function defaultsPastLimit({ before, after }: Pair<Node>): ChangeFinding[] {
  const mentions = ({ conditions }: Node, word: string): boolean =>
    conditions.some(({ schema }) => canonicalText(schema).includes(canonicalText(word)));
  const mayPassLimit = (name: string): boolean =>
    after.constraints.some(({ keyword }) => keyword === "maxProperties" || keyword === "enum") ||
    mentions(after, "maxProperties") ||
    (mentions(before, name) && mentions(after, name));
  return pairUp(fieldNames(before.schema), fieldNames(after.schema), String)
    .added.filter((name) => isDefaulted(after, name) && mayPassLimit(name))
    .map((name) => ({
      ...onField(name, "default-changed", "Its default adds a field to an object whose fields are limited."),
      values: { new: ownValue(after.schema.properties, name)?.default },
    }));
}

function listType({ before, after }: Pair<Node>): ChangeFinding[] {
  const typeOf = ({ schema }: Node): { type: string; keys?: string[] } => ({
    type: schema[LIST_TYPE] || "atomic",
    keys: schema[LIST_MAP_KEYS]?.length ? schema[LIST_MAP_KEYS].toSorted(compareText) : undefined,
  });
  const [old, now] = [typeOf(before), typeOf(after)];
  const show = ({ type, keys }: typeof old): string => (keys ? `${type} by ${keys.join(" and ")}` : type);
  if (show(old) === show(now)) return [];
  const message = `The list type changed from ${show(old)} to ${show(now)}.`;
  return [
    {
      code: "list-type-changed",
      message,
      values: { old, new: now },
      at: [before.schema[LIST_TYPE] === after.schema[LIST_TYPE] ? LIST_MAP_KEYS : LIST_TYPE],
    },
  ];
}

function mapType({ before, after }: Pair<Node>): ChangeFinding[] {
  const [old, now] = [before.schema[MAP_TYPE] || "granular", after.schema[MAP_TYPE] || "granular"];
  if (old === now) return [];
  return [
    {
      code: "map-type-changed",
      message: `The map type changed from ${old} to ${now}.`,
      at: [MAP_TYPE],
      values: { old, new: now },
    },
  ];
}

function forObjects(rule: SchemaRule): SchemaRule {
  return (nodes) => (typesOf(nodes.before.schema).includes("object") ? rule(nodes) : []);
}

export const SHAPE_RULES: readonly SchemaRule[] = [
  ...[fields, required, undeclaredFields, defaultsPastLimit, mapType].map(forObjects),
  listType,
];
