// How lists merge, and how their items are told apart.
import type { Schema } from "../../../schema/crd.js";
import { LIST_MAP_KEYS, LIST_TYPE, VALIDATIONS } from "../../../schema/keywords.js";
import { fieldCursors } from "../../../schema/walk.js";
import type { LintNode, LintRule } from "../rule.js";

/** The keywords of a map list with this key, as the user would write them. */
export function keyedBy(key: string, { vocabulary }: LintNode): string {
  const keys = vocabulary.either({ file: `[${key}]`, types: key });
  return `${vocabulary.keyword(LIST_TYPE, "map")} and ${vocabulary.keyword(LIST_MAP_KEYS, keys)}`;
}

/** The server takes only a required scalar as a key. */
function likelyKey({ required = [], properties }: Schema = {}): string {
  const isUsable = (key: string): boolean => required.includes(key) && properties?.[key]?.type === "string";
  return ["name", "id", "key", "type"].find(isUsable) ?? "FIELD";
}

export const missingListType: LintRule = (node) => {
  const { schema, vocabulary } = node;
  if (schema.type !== "array" || schema[LIST_TYPE]) return undefined;
  const merged =
    schema.items?.type === "object"
      ? `${keyedBy(likelyKey(schema.items), node)} if a field identifies each item`
      : `${vocabulary.keyword(LIST_TYPE, "set")} if no item may repeat`;
  return {
    keyword: "type",
    problem: "has no list type, so server-side apply replaces it as a whole.",
    fix: `Add ${vocabulary.keyword(LIST_TYPE, "atomic")} if that is meant, or ${merged}.`,
  };
};

export const setOfObjects: LintRule = (node) => {
  const { schema, vocabulary } = node;
  if (schema[LIST_TYPE] !== "set" || schema.items?.type !== "object") return undefined;
  return {
    keyword: LIST_TYPE,
    problem: "is a set of objects, so server-side apply takes an edited item for another one.",
    fix: `Use ${keyedBy(likelyKey(schema.items), node)}, or ${vocabulary.keyword(LIST_TYPE, "atomic")}.`,
  };
};

/** The ways in which a rule usually asks for one of several fields. The generated rules are among them. */
const ASKS_FOR_A_FIELD = [
  /^[[(]has\(self\.\w+\)(?:,| ?\?).*(?:[=>]= ?1|> ?0)$/,
  /^\[has\(self\.\w+\).*\.exists(?:_one)?\(/,
  /^has\(self\.\w+\)(?: ?(?:\|\||!=) ?has\(self\.\w+\))+$/,
];

/** Whether the schema is known to refuse an object without fields. */
export function needsAField(schema: Schema): boolean {
  const { required = [], minProperties = 0, allOf = [], anyOf, oneOf } = schema;
  return (
    required.length > 0 ||
    minProperties > 0 ||
    allOf.some(needsAField) ||
    [anyOf, oneOf].some((branches) => branches?.every(needsAField)) ||
    (schema[VALIDATIONS] ?? []).some(({ rule }) => ASKS_FOR_A_FIELD.some((form) => form.test(rule.trim())))
  );
}

export const itemsAllOptional: LintRule = ({ cursor, schema, origin, vocabulary }) => {
  if (cursor.steps[0] !== "items" || needsAField(schema)) return undefined;
  if (!fieldCursors(cursor).some(([, field]) => origin.isOwn(field))) return undefined;
  return {
    keyword: "type",
    problem: "has no required field, so a misplaced dash in YAML splits an item in two without an error.",
    fix: vocabulary.either({
      file: "List a field under required, such as the item's name.",
      types: "Remove the ? from a field, such as the item's name, or add @exactlyOneOf to the item's type.",
    }),
  };
};
