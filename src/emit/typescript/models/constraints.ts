// Turns a node's keywords into tags. A keyword is left for `@schema` where `generate` would reject or alter its tag.
import { type BoundKeyword, exactFormOf } from "../../../apiserver/exact-bounds.js";
import { type MarkerName, MARKERS } from "../../../compiler/markers/table.js";
import { contradictionsIn } from "../../../compiler/merge/schema/satisfiable.js";
import { LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE } from "../../../compiler/model/node.js";
import { isWhole, type JsonNumber, withoutUndefined } from "../../../core/json.js";
import type { Schema } from "../../../schema/crd.js";
import { EMBEDDED } from "../../../schema/keywords.js";
import { commaList, flow, restOfLine, type Tag } from "../comments/values.js";
import { conforms, type Keywords, shallowNode } from "./keywords.js";

const SIZES = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"] as const;

const BOUNDS = [
  ["minimum", "exclusiveMinimum"],
  ["maximum", "exclusiveMaximum"],
] as const;

function fits(name: MarkerName, { type }: Keywords): boolean {
  return MARKERS[name].fits?.includes(type === "int-or-string" ? "string" : (type as "string")) ?? true;
}

/** The tag for a keyword, if it has a value. */
function tag(name: MarkerName, value: Schema[keyof Schema]): Tag[] {
  if (value === undefined) return [];
  return [`${name} ${flow(value)}`];
}

/** `generate` refuses bounds that nothing can meet, but the server takes them. */
function isSatisfiable(schema: Schema): boolean {
  // The object is checked as if it were closed: a bound may end up on its type, while the tag that opens it stays on
  // the field.
  const closed = schema.properties && { [PRESERVE]: undefined, [EMBEDDED]: undefined };
  const values = schema.enum?.filter((value) => value !== null) ?? schema.allOf?.[0]?.enum;
  return contradictionsIn(shallowNode({ ...schema, ...closed, enum: values })).length === 0;
}

function boundTags(keywords: Keywords): Tag[] {
  const { schema, type } = keywords;
  const isBounded = [...SIZES, "minimum", "maximum", "multipleOf"].some((keyword) => keyword in schema);
  if (isBounded && !isSatisfiable(schema)) return [];
  const isOfType = (value: JsonNumber): boolean => type === "number" || (type === "integer" && isWhole(value));
  // Where the CRD has the bare bound, a tag would give its exact form instead.
  const staysAsItIs = (keyword: BoundKeyword): boolean => keywords.hasExactBounds || !exactFormOf(keyword, schema);
  return [
    ...BOUNDS.flatMap(([side, exclusive]) => {
      const bound = keywords.take(side, (value) => isOfType(value) && staysAsItIs(side));
      return tag(bound !== undefined && keywords.take(exclusive) ? exclusive : side, bound);
    }),
    ...tag(
      "multipleOf",
      keywords.take("multipleOf", (factor) => isOfType(factor) && factor > 0 && staysAsItIs("multipleOf")),
    ),
    ...SIZES.flatMap((name) =>
      tag(
        name,
        keywords.take(name, (size) => fits(name, keywords) && size >= 0),
      ),
    ),
  ];
}

function patternTags(keywords: Keywords): Tag[] {
  if (!fits("pattern", keywords)) return [];
  const areOnlyPatterns = (allOf: readonly Schema[]): boolean =>
    allOf.length > 1 &&
    allOf.every((each) => Object.keys(each).length === 1 && each.pattern) &&
    new Set(allOf.map(({ pattern }) => pattern)).size === allOf.length;
  const patterns =
    keywords.schema.pattern === undefined
      ? keywords.take("allOf", areOnlyPatterns)?.map(({ pattern }) => pattern)
      : [keywords.take("pattern", Boolean)];
  return (patterns ?? []).flatMap((pattern) => (pattern ? [`pattern ${restOfLine(pattern)}`] : []));
}

function formatTags(keywords: Keywords): Tag[] {
  const makesInteger = (format: string): boolean => keywords.type === "number" && /^int(?:32|64)$/.test(format);
  const format = keywords.take(
    "format",
    (each) => /^\S+$/.test(each) && fits("format", keywords) && !makesInteger(each),
  );
  return tag("format", format);
}

function structureTags(keywords: Keywords): Tag[] {
  const isList = (): boolean => keywords.type === "array";
  const isObject = (value: unknown): boolean => keywords.type === "object" && Boolean(value);
  const keys = keywords.take(LIST_MAP_KEYS, (names) => isList() && names.length > 0);
  return [
    ...tag("listType", keywords.take(LIST_TYPE, isList)),
    ...(keys ? [`listMapKey ${commaList(keys)}`] : []),
    ...tag("mapType", keywords.take(MAP_TYPE, isObject)),
    ...(keywords.take(EMBEDDED, isObject) ? ["embeddedResource"] : []),
    ...(keywords.take(PRESERVE, Boolean) ? ["preserveUnknownFields"] : []),
  ];
}

/** The tags for all constraints but the type, the enum and the CEL rules. */
export function constraintTags(keywords: Keywords): Tag[] {
  return [...formatTags(keywords), ...boundTags(keywords), ...patternTags(keywords), ...structureTags(keywords)];
}

export function annotationTags(keywords: Keywords): Tag[] {
  const isOfType = (value: Schema["default"]): boolean => conforms(value, keywords.schema);
  const docs = keywords.take("externalDocs", ({ url = "" }) => url.startsWith("/") || URL.canParse(url));
  return [
    ...tag("title", keywords.take("title")),
    ...tag("default", keywords.take("default", isOfType)),
    ...tag("example", keywords.take("example", isOfType)),
    ...tag("externalDocs", docs && withoutUndefined({ url: docs.url, description: docs.description })),
  ];
}

export function rawTags(rest: Schema): Tag[] {
  return Object.keys(rest).length > 0 ? tag("schema", rest) : [];
}
