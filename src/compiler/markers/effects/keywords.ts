// The effects of the markers that do more than copy their value to a keyword. They throw `BadValue`.
import { type JsonObject, sameJson } from "../../../core/json.js";
import type { Located } from "../../../core/location.js";
import { DURATION_PATTERN } from "../../model/duration.js";
import {
  describeType,
  enumOf,
  INT_OR_STRING,
  LIST_MAP_KEYS,
  LIST_TYPE,
  mapChildren,
  markersWithin,
  nodeOf,
  PRESERVE,
  typeOf,
  valueOf,
  withKeyword,
  withoutKeywords,
} from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";
import type { Sibling } from "../definition.js";
import { BadValue, type WrittenValue } from "../written-value.js";
import { typedJson } from "./typed-value.js";

/** `@type` and `@format` say anew what a Duration's text is. */
function withoutDurationSyntax(node: SchemaNode): SchemaNode {
  if (node.scalar !== "Duration") return node;
  return { ...node, patterns: node.patterns.filter(({ value }) => value !== DURATION_PATTERN) };
}

export function withType(typed: SchemaNode, { value, at }: Located<string>): SchemaNode {
  const node = withoutDurationSyntax(typed);
  if (value === valueOf(node, "type")) return node;
  const plain = withoutKeywords(node, INT_OR_STRING, "anyOf");
  const items = value === "array" ? nodeOf({ [PRESERVE]: true }, at) : undefined;
  const bare = {
    ...plain,
    // The marker replaces all that is beneath the node, markers included.
    markers: markersWithin([node]),
    properties: undefined,
    values: undefined,
    rules: node.rules.filter(({ costPerKey }) => costPerKey === undefined),
    items,
    constraints: node.properties ? [] : node.constraints,
  };
  return value === "" ? withoutKeywords(bare, "type") : withKeyword(bare, "type", { value, at });
}

export function withFormat(typed: SchemaNode, marker: Located<string>): SchemaNode {
  const node = withoutDurationSyntax(typed);
  if (marker.value === "") return withoutKeywords(node, "format");
  const makesInteger = typeOf(node) === "number" && (marker.value === "int32" || marker.value === "int64");
  return withKeyword(
    makesInteger ? withKeyword(node, "type", { value: "integer", at: marker.at }) : node,
    "format",
    marker,
  );
}

export function withEnum(node: SchemaNode, { value: written, at }: Located<readonly WrittenValue[]>): SchemaNode {
  const allowed = enumOf(node);
  // Null is left to `nullable`, because the server refuses null beside an enum, even one that lists it.
  const value = written
    .map((each) => typedJson(each, node))
    .filter((each) => each !== null && (allowed?.some((other) => sameJson(each, other)) ?? true));
  return withKeyword(node, "enum", { value, at }, "enum-intersection");
}

export function withoutDescriptions(node: SchemaNode): SchemaNode {
  return mapChildren(node, (child) => withoutDescriptions(withoutKeywords(child, "description")));
}

export function withDescription(node: SchemaNode, marker: Located<string>): SchemaNode {
  return marker.value === "" ? withoutKeywords(node, "description") : withKeyword(node, "description", marker);
}

export function requireEnum(node: SchemaNode): SchemaNode {
  if (enumOf(node)) return node;
  throw new BadValue("finds no values on this type", "Make it an enum or a union of literals.");
}

export function withPattern(node: SchemaNode, { value, at }: Located<string>): SchemaNode {
  if (node.patterns.some((each) => each.value === value)) return node;
  return { ...node, patterns: [...node.patterns, { value, at }] };
}

/** The keyword's value is read as a value of the node's own type. */
export function typedKeyword(keyword: "default" | "example") {
  return (node: SchemaNode, { value, at }: Located<WrittenValue>): SchemaNode =>
    withKeyword(node, keyword, { value: typedJson(value, node), at });
}

export function withIntOrString(node: SchemaNode, marker: Located<true>): SchemaNode {
  if (["boolean", "array", "object"].includes(typeOf(node)))
    throw new BadValue(`does not apply to ${describeType(typeOf(node))}`, "Use the type IntOrString.");
  return withKeyword(withoutKeywords(node, PRESERVE), INT_OR_STRING, marker);
}

export function withPreserve(node: SchemaNode, marker: Located<boolean>): SchemaNode {
  if (marker.value) return withKeyword(node, PRESERVE, marker);
  if (typeOf(node) !== "any") return withoutKeywords(node, PRESERVE);
  throw new BadValue("cannot be false on an untyped value, which is kept whole or not at all", "Give it a type.");
}

export function withListType(node: SchemaNode, marker: Located<string>): SchemaNode {
  return withKeyword(marker.value === "map" ? node : withoutKeywords(node, LIST_MAP_KEYS), LIST_TYPE, marker);
}

/** The keys of all such markers on a declaration make one list, which the first of them sets. */
export function withListKeys(
  node: SchemaNode,
  marker: Located<readonly string[]>,
  siblings: readonly Sibling[],
): SchemaNode {
  const all = siblings.filter(({ name }) => name === "listMapKey");
  if (marker !== all[0]) return node;
  return withKeyword(node, LIST_MAP_KEYS, { value: all.flatMap(({ value }) => value as string[]), at: marker.at });
}

export function withFragment(node: SchemaNode, { value, at }: Located<JsonObject>): SchemaNode {
  return { ...node, fragments: [...node.fragments, { value, at }] };
}
