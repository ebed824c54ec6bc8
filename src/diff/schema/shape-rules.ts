// Changes to which fields an object has, and to how objects and lists are merged.
import { canonicalText } from "../../model/json.js";
import { compareText } from "../../model/order.js";
import { pairUp, type Pair } from "../pair-up.js";
import { typesOf } from "./constraint.js";
import { alwaysHas, fieldNames, isDefaulted, otherFields, PRESERVE, type Node } from "./node.js";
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

function undeclaredFields({ before, after }: Pair<Node>): SchemaFinding[] {
  const [old, now] = [otherFields(before), otherFields(after)];
  if (Boolean(old) === Boolean(now)) return [];
  const { schema } = old ? before : after;
  const at = [schema.additionalProperties === undefined ? PRESERVE : "additionalProperties"];
  return old
    ? [{ code: "unknown-fields-dropped", message: "Fields that it does not declare are now dropped.", at }]
    : [{ code: "validation-loosened", message: "Fields that it does not declare are now kept.", at }];
}

/** The server adds a new field with a default to every object, which may be one more than the object may have. */
function crowdingDefaults({ before, after }: Pair<Node>): SchemaFinding[] {
  const countsFields =
    after.constraints.some(({ keyword }) => keyword === "maxProperties" || keyword === "enum") ||
    after.conditions.some(({ schema }) => canonicalText(schema).includes('"maxProperties":'));
  if (!countsFields) return [];
  return pairUp(fieldNames(before), fieldNames(after), String)
    .added.filter((name) => isDefaulted(after, name))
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
