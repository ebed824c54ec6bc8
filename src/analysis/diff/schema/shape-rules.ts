// Changes to which fields an object has, and to how objects and lists are merged.
import { canonicalText } from "../../../core/json.js";
import { compareText } from "../../../core/order.js";
import { type Pair, pairUp } from "../pair-up.js";
import { typesOf } from "./constraint.js";
import { alwaysHas, fieldNames, isDefaulted, type Node, otherFields, PRESERVE } from "./node.js";
import type { SchemaFinding, SchemaRule } from "./rule.js";

const LIST_TYPE = "x-kubernetes-list-type";
const LIST_KEYS = "x-kubernetes-list-map-keys";
const MAP_TYPE = "x-kubernetes-map-type";

function onField(field: string, code: SchemaFinding["code"], message: string): SchemaFinding {
  return { code, message, field, at: ["properties", field] };
}

function fields({ before, after }: Pair<Node>): SchemaFinding[] {
  const { added, removed } = pairUp(fieldNames(before), fieldNames(after), String);
  const gone = (name: string): SchemaFinding =>
    otherFields(after)
      ? onField(name, "validation-loosened", "The field is no longer declared, but its data is kept.")
      : onField(name, "field-removed", "The field was removed.");
  return [...removed.map(gone), ...added.map((name) => onField(name, "field-added", "The field is new."))];
}

function required({ before, after }: Pair<Node>): SchemaFinding[] {
  const { added, removed } = pairUp(before.required, after.required, String);
  const demanded = (name: string): SchemaFinding =>
    isDefaulted(after, name)
      ? onField(name, "validation-restated", "The field is now required, and its default fills it in.")
      : onField(name, "required-added", "The field is now required.");
  const released = (name: string): SchemaFinding =>
    onField(
      name,
      alwaysHas(after, name) ? "validation-loosened" : "required-removed",
      "The field is no longer required.",
    );
  const isRemoved = (name: string): boolean =>
    fieldNames(before).includes(name) && !fieldNames(after).includes(name) && !otherFields(after);
  return [...added.map(demanded), ...removed.filter((name) => !isRemoved(name)).map(released)];
}

/** From the strictest to the most lenient. */
const FATES = ["refused", "dropped", "kept"] as const;

function fateOfUndeclared(node: Node): (typeof FATES)[number] {
  if (otherFields(node)) return "kept";
  return node.schema.additionalProperties === false ? "refused" : "dropped";
}

function undeclaredFields({ before, after }: Pair<Node>): SchemaFinding[] {
  const [old, now] = [fateOfUndeclared(before), fateOfUndeclared(after)];
  if (old === now) return [];
  const code = FATES.indexOf(now) < FATES.indexOf(old) ? "unknown-fields-dropped" : "validation-loosened";
  const isMap = [before, after].some(({ schema }) => schema.additionalProperties !== undefined);
  const message = `Fields that it does not declare are now ${now}.`;
  return [{ code, message, at: [isMap ? "additionalProperties" : PRESERVE] }];
}

/** The server adds a new field with a default to every object, also to one that passed a limit only without it. */
function crowdingDefaults({ before, after }: Pair<Node>): SchemaFinding[] {
  const mentions = ({ conditions }: Node, word: string): boolean =>
    conditions.some(({ schema }) => canonicalText(schema).includes(canonicalText(word)));
  const isCrowding = (name: string): boolean =>
    after.constraints.some(({ keyword }) => keyword === "maxProperties" || keyword === "enum") ||
    mentions(after, "maxProperties") ||
    (mentions(before, name) && mentions(after, name));
  return pairUp(fieldNames(before), fieldNames(after), String)
    .added.filter((name) => isDefaulted(after, name) && isCrowding(name))
    .map((name) => onField(name, "default-changed", "Its default adds a field to an object whose fields are limited."));
}

function listType({ before, after }: Pair<Node>): SchemaFinding[] {
  const show = ({ schema }: Node): string => {
    const keys = schema[LIST_KEYS]?.toSorted(compareText).join(" and ");
    return (schema[LIST_TYPE] || "atomic") + (keys ? ` by ${keys}` : "");
  };
  if (show(before) === show(after)) return [];
  const message = `The list type changed from ${show(before)} to ${show(after)}.`;
  return [
    {
      code: "list-type-changed",
      message,
      at: [before.schema[LIST_TYPE] === after.schema[LIST_TYPE] ? LIST_KEYS : LIST_TYPE],
    },
  ];
}

function mapType({ before, after }: Pair<Node>): SchemaFinding[] {
  const [old, now] = [before.schema[MAP_TYPE] || "granular", after.schema[MAP_TYPE] || "granular"];
  if (old === now) return [];
  return [{ code: "map-type-changed", message: `The map type changed from ${old} to ${now}.`, at: [MAP_TYPE] }];
}

function forObjects(rule: SchemaRule): SchemaRule {
  return (nodes) => (typesOf(nodes.before.schema).includes("object") ? rule(nodes) : []);
}

export const SHAPE_RULES: readonly SchemaRule[] = [
  ...[fields, required, undeclaredFields, crowdingDefaults, mapType].map(forObjects),
  listType,
];
