// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go ValidateCustomResourceDefinitionOpenAPISchema
// Upstream: apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go validateMapListKeysMapSet
// Upstream: apiextensions-apiserver/pkg/registry/customresourcedefinition/strategy.go getNonScalarListTypeSetWarnings
//
// List and map types tell server-side apply how to merge, so each item must have an identity.
import type { FindingDetails } from "../../../core/finding.js";
import { ownValue, showJson } from "../../../core/json.js";
import { suggestChoice, suggestionFor } from "../../../core/suggest.js";
import type { Schema } from "../../../schema/crd.js";
import { LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE } from "../../../schema/keywords.js";
import { asSchema, fieldNames } from "../../../schema/walk.js";
import { hasFeature } from "../../features.js";
import type { SchemaRule } from "../rule.js";
import type { Vocabulary } from "../vocabulary.js";

const TOPOLOGIES = [
  { keyword: LIST_TYPE, code: "bad-list-type", type: "array", noun: "list", choices: ["atomic", "set", "map"] },
  { keyword: MAP_TYPE, code: "bad-map-type", type: "object", noun: "map", choices: ["atomic", "granular"] },
] as const;

const topologyFitsType: SchemaRule = ({ schema }, report, vocabulary) => {
  for (const { keyword, code, type, noun, choices } of TOPOLOGIES) {
    const value = schema[keyword];
    if (value === undefined) continue;
    const at = [keyword];
    if (schema.type !== type) report(code, { at, message: `${vocabulary.keyword(keyword)} is only for an ${type}.` });
    if (choices.some((choice) => choice === value)) continue;
    report(code, { at, message: `There is no ${noun} type ${showJson(value)}.`, fix: suggestChoice(value, choices) });
  }
};

const keysOnlyWithListMap: SchemaRule = ({ schema }, report, vocabulary) => {
  const hasKeys = (schema[LIST_MAP_KEYS]?.length ?? 0) > 0;
  if (hasKeys === (schema[LIST_TYPE] === "map")) return;
  const [keys, listMap] = [vocabulary.keyword(LIST_MAP_KEYS), vocabulary.keyword(LIST_TYPE, "map")];
  const [present, absent] = hasKeys ? [keys, listMap] : [listMap, keys];
  const at = [hasKeys ? LIST_MAP_KEYS : LIST_TYPE];
  report("bad-list-type", { at, message: `${present} needs ${absent}.`, fix: "Give both, or neither." });
};

const itemsAreNotNullable: SchemaRule = ({ schema }, report, vocabulary) => {
  const listType = schema[LIST_TYPE];
  if ((listType !== "set" && listType !== "map") || !schema.items?.nullable) return;
  const message = `The items of a list with ${vocabulary.keyword(LIST_TYPE, listType)} cannot be nullable.`;
  report("bad-list-type", { at: [LIST_TYPE], message, fix: "Do not allow null, or make the list atomic." });
};

const setItemsAreAtomic: SchemaRule = ({ schema }, report, vocabulary, release) => {
  const { items } = schema;
  if (schema[LIST_TYPE] !== "set" || !items) return;
  const isMergedList = items.type === "array" && (items[LIST_TYPE] ?? "atomic") !== "atomic";
  const isMergedObject = items.type === "object" && items[MAP_TYPE] !== "atomic";
  if (!isMergedList && !isMergedObject) {
    if ((items.type !== "array" && items.type !== "object") || !hasFeature(release, "nonScalarSetWarning")) return;
    const message = `Kubernetes ${release} warns that server-side apply and rules do not support a set of ${items.type}s.`;
    report("non-scalar-set", { at: [LIST_TYPE], message });
    return;
  }
  report("bad-list-type", {
    at: [LIST_TYPE],
    message: `The items of a list with ${vocabulary.keyword(LIST_TYPE, "set")} must be scalars, or atomic.`,
    fix: `Give the items ${vocabulary.keyword(isMergedList ? LIST_TYPE : MAP_TYPE, "atomic")}, or use another list type.`,
  });
};

function keyError(key: string, items: Schema, vocabulary: Vocabulary): Omit<FindingDetails, "at"> | undefined {
  const field = ownValue(items.properties, key);
  const subject = `The list's key ${showJson(key)}`;
  if (!field) {
    const names = fieldNames(items);
    return {
      message: `${subject} is not a field of its items.`,
      fix: suggestChoice(key, names),
      suggestion: suggestionFor(key, names),
    };
  }
  const related = [{ at: ["items", "properties", key], message: "the key's field" }];
  if (field.type === "array" || field.type === "object") {
    return { message: `${subject} is an ${field.type}.`, fix: "Use a string, number or boolean field.", related };
  }
  if (field.nullable) return { message: `${subject} is nullable.`, fix: "Do not allow null.", related };
  if (field.default !== undefined || items.required?.includes(key)) return undefined;
  const fix = vocabulary.either({
    file: "Add it to the items' required, or give it a default.",
    types: "Remove the field's ?, or give it a @default.",
  });
  return { message: `${subject} must be required, or have a default.`, fix, related };
}

const keysIdentifyItems: SchemaRule = ({ schema }, report, vocabulary) => {
  const items = asSchema(schema.items);
  if (schema[LIST_TYPE] !== "map" || !items) return;
  if (items.type !== "object") {
    const message = `The items of a list with ${vocabulary.keyword(LIST_TYPE, "map")} must be objects.`;
    report("bad-list-type", {
      at: [LIST_TYPE],
      message,
      fix: `For scalars, use ${vocabulary.keyword(LIST_TYPE, "set")}.`,
    });
    return;
  }
  schema[LIST_MAP_KEYS]?.forEach((key, index, keys) => {
    const error =
      keys.indexOf(key) < index
        ? { message: `The list's key ${showJson(key)} is named twice.`, fix: "Name it once." }
        : keyError(key, items, vocabulary);
    if (error) report("bad-list-type", { ...error, at: [LIST_MAP_KEYS, index] });
  });
};

export const TOPOLOGY_RULES = [
  topologyFitsType,
  keysOnlyWithListMap,
  itemsAreNotNullable,
  setItemsAreAtomic,
  keysIdentifyItems,
];
