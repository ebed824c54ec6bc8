// What each marker does to a schema, where its table row does not say it all. Effects throw `BadValue`.
import { sameJson } from "../../../core/json.js";
import {
  describeType,
  enumOf,
  INT_OR_STRING,
  LIST_MAP_KEYS,
  LIST_TYPE,
  mapChildren,
  nodeOf,
  PRESERVE,
  typeOf,
  valueOf,
  withKeyword,
  withoutKeywords,
} from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";
import { SCALARS } from "../../model/scalars.js";
import { findMarker, type Marker, markersNamed } from "../marker.js";
import type { MarkerName } from "../table.js";
import { BadValue } from "../written-value.js";
import { type Side, withBound, withFactor } from "./bounds.js";
import { typedElement, typedJson } from "./typed-value.js";

/** `siblings` are all the markers of the same declaration. */
type Effect<Name extends MarkerName> = (
  node: SchemaNode,
  marker: Marker<Name>,
  siblings: readonly Marker[],
) => SchemaNode;

function withType(node: SchemaNode, { value, at }: Marker<"type">): SchemaNode {
  if (value === valueOf(node, "type")) return node;
  const plain = withoutKeywords(node, INT_OR_STRING, "anyOf");
  const items = value === "array" ? nodeOf(SCALARS.unknown, at) : undefined;
  const bare = {
    ...plain,
    properties: undefined,
    values: undefined,
    items,
    constraints: node.properties ? [] : node.constraints,
  };
  return value === "" ? withoutKeywords(bare, "type") : withKeyword(bare, "type", { value, at });
}

function withFormat(node: SchemaNode, marker: Marker<"format">): SchemaNode {
  if (marker.value === "") return withoutKeywords(node, "format");
  const makesInteger = typeOf(node) === "number" && (marker.value === "int32" || marker.value === "int64");
  return withKeyword(
    makesInteger ? withKeyword(node, "type", { value: "integer", at: marker.at }) : node,
    "format",
    marker,
  );
}

function withEnum(node: SchemaNode, { value: written, at }: Marker<"enum">): SchemaNode {
  const allowed = enumOf(node);
  // Null is a matter for `nullable`: the server refuses it beside an enum, even one that lists it.
  const value = written
    .map((each) => typedElement(each, node))
    .filter((each) => each !== null && (allowed?.some((other) => sameJson(each, other)) ?? true));
  return withKeyword(node, "enum", { value, at }, "enum-intersection");
}

const inclusiveBound =
  (side: Side): Effect<Side> =>
  (node, marker, siblings) =>
    withBound(node, side, marker, findMarker(siblings, `${side}IsExclusive`)?.value ?? false);

/** Beside its bound, the bound's effect takes it in. Alone, it is about the type's bound. */
const exclusivity =
  (side: Side): Effect<`${Side}IsExclusive`> =>
  (node, { value, at }, siblings) => {
    if (!value || findMarker(siblings, side)) return node;
    const bound = valueOf(node, side);
    if (bound === undefined) throw new BadValue(`has no ${side} to make exclusive`, `Add the ${side}.`);
    return withBound(node, side, { value: bound, at }, true);
  };

function withoutDescriptions(node: SchemaNode): SchemaNode {
  return mapChildren(node, (child) => withoutDescriptions(withoutKeywords(child, "description")));
}

export const EFFECTS: { readonly [Name in MarkerName]?: Effect<Name> } = {
  type: withType,
  format: withFormat,
  enum: withEnum,
  declaredEnum: (node) => {
    if (enumOf(node)) return node;
    throw new BadValue("finds no values on this type", "Make it an enum or a union of literals.");
  },
  minimum: inclusiveBound("minimum"),
  maximum: inclusiveBound("maximum"),
  exclusiveMinimum: (node, marker) => withBound(node, "minimum", marker, true),
  exclusiveMaximum: (node, marker) => withBound(node, "maximum", marker, true),
  minimumIsExclusive: exclusivity("minimum"),
  maximumIsExclusive: exclusivity("maximum"),
  multipleOf: withFactor,
  pattern: (node, { value, at }) =>
    node.patterns.some((each) => each.value === value)
      ? node
      : { ...node, patterns: [...node.patterns, { value, at }] },
  default: (node, { value, at }) => withKeyword(node, "default", { value: typedJson(value, node), at }),
  example: (node, { value, at }) => withKeyword(node, "example", { value: typedJson(value, node), at }),
  description: (node, marker) =>
    marker.value === "" ? withoutKeywords(node, "description") : withKeyword(node, "description", marker),
  intOrString: (node, marker) => {
    if (["boolean", "array", "object"].includes(typeOf(node)))
      throw new BadValue(`does not apply to ${describeType(typeOf(node))}`, "Use the type IntOrString.");
    return withKeyword(withoutKeywords(node, PRESERVE), INT_OR_STRING, marker);
  },
  listType: (node, marker) =>
    withKeyword(marker.value === "map" ? node : withoutKeywords(node, LIST_MAP_KEYS), LIST_TYPE, marker),
  listMapKey: (node, marker, siblings) => {
    const keys = markersNamed(siblings, "listMapKey");
    if (marker !== keys[0]) return node;
    return withKeyword(node, LIST_MAP_KEYS, { value: keys.flatMap(({ value }) => value), at: marker.at });
  },
  noDescriptions: withoutDescriptions,
  schema: (node, { value, at }) => ({ ...node, fragments: [...node.fragments, { value, at }] }),
};
