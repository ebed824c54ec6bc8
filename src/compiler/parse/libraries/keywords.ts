// The keywords of JSON Schema in zod's `meta` and in TypeBox's options, as markers.
import { isJsonList, type JsonValue } from "../../../core/json.js";
import type { MarkerName } from "../../markers/table.js";
import { jsonOf, type Property, textOf } from "../values/value.js";
import type { Call, Markers } from "./call.js";
import { withRegExp } from "./pattern.js";
import { literalsOf, resolved, type Schema, typeOf, withMarkerSource } from "./schema.js";

type Keyword = MarkerName | ((value: JsonValue) => Markers);

const flag =
  (name: MarkerName): Keyword =>
  (value) =>
    value === false ? [] : [[name, undefined]];

const SAME_NAME = [
  ...(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"] as const),
  ...(["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"] as const),
  ...(["format", "enum", "default", "description", "title", "example", "externalDocs"] as const),
];

export const KEYWORDS: Readonly<Record<string, Keyword>> = {
  ...Object.fromEntries(SAME_NAME.map((name) => [name, name])),
  nullable: flag("nullable"),
  "x-kubernetes-list-type": "listType",
  "x-kubernetes-list-map-keys": "listMapKey",
  "x-kubernetes-map-type": "mapType",
  "x-kubernetes-preserve-unknown-fields": "preserveUnknownFields",
  "x-kubernetes-embedded-resource": flag("embeddedResource"),
  "x-kubernetes-int-or-string": flag("intOrString"),
  "x-kubernetes-validations": (rules) => (isJsonList(rules) ? rules : [rules]).map((rule) => ["rule", rule]),
};

/** The other keywords that affect validation. Any key in neither list is a custom one or documentation. */
const UNREAD_KEYWORD =
  /^(?:x-kubernetes|(?:all|any|one)Of$|(?:not|if|then|else|const|type|\$ref|required|items|properties)$|(?:min|max)?[cC]ontains$|dependen|(?:pattern|additional|unevaluated|prefix)(?:Properties|Items)$|propertyNames$|uniqueItems$)/;

function hasScalarItems({ form }: Schema): boolean {
  const isScalar = (item: Schema): boolean =>
    ["string", "number", "boolean"].includes(typeOf(resolved(item))) || literalsOf(item) !== undefined;
  return form.is === "list" && form.items.every((item) => isScalar(item.get()));
}

function withKeyword(schema: Schema, call: Call, name: string, property: Property): Schema {
  const keyword = Object.hasOwn(KEYWORDS, name) ? KEYWORDS[name] : undefined;
  if (name === "pattern") return withRegExp(schema, call, textOf(property.get()));
  if (!keyword && !UNREAD_KEYWORD.test(name)) return schema;
  const written = property.get();
  if (written.is === "scalar" && written.value === undefined) return schema;
  const mark = (markers: Markers): Schema => withMarkerSource(schema, call.markerSource(markers, property.declaration));
  if (keyword) return mark(typeof keyword === "string" ? [[keyword, jsonOf(written)]] : keyword(jsonOf(written)));
  if (name === "uniqueItems" && jsonOf(written) === false) return schema;
  if (name === "uniqueItems" && hasScalarItems(schema)) return mark([["listType", "set"]]);
  return call.unread(schema, `has the keyword ${name}, which is not read`);
}

/**
 * These keywords are applied first, because others depend on them: list keys on the list type, and a default on
 * `nullable`.
 */
const FIRST = ["nullable", "x-kubernetes-int-or-string", "format", "x-kubernetes-list-type"];

export function withKeywords(schema: Schema, call: Call, keywords: ReadonlyMap<string, Property>): Schema {
  const entries = [...keywords].sort(([a], [b]) => Number(FIRST.includes(b)) - Number(FIRST.includes(a)));
  return entries.reduce((inner, [name, property]) => {
    const own = Object.hasOwn(KEYWORDS, name) ? KEYWORDS[name] : undefined;
    const statedBy: MarkerName[] = typeof own === "string" ? [own, "rule"] : ["rule"];
    return call.attempt(inner, () => withKeyword(inner, call, name, property), statedBy);
  }, schema);
}
