// Gives a union its schema: an enum, an int-or-string or a joined object, depending on its members.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import { isJsonNumber } from "../../../core/json.js";
import { LIMITS } from "../../../core/limits.js";
import type { Location } from "../../../core/location.js";
import { compareText } from "../../../core/order.js";
import {
  describeType,
  enumOf,
  invalidNode,
  nodeOf,
  typeOf,
  valueOf,
  withKeyword,
  withoutKeywords,
} from "../../model/node.js";
import type { SchemaNode } from "../../model/resolved.js";
import { SCALARS } from "../../model/scalars.js";
import { meaningOf, textOf } from "../schema/to-schema.js";
import { UnionConflict } from "./conflict.js";
import { isNonEmpty, isScalarType, join, type Nodes } from "./join.js";
import { isEmpty, memberConstraints } from "./member-constraints.js";
import { objectUnion } from "./object-union.js";

/** Sorts members that have no written order: numbers by size, then text by code unit, then the rest. */
function compareMembers(a: SchemaNode, b: SchemaNode): number {
  const [first, second] = [enumOf(a)?.[0], enumOf(b)?.[0]];
  const rank = (value: unknown): number => (isJsonNumber(value) ? 0 : typeof value === "string" ? 1 : 2);
  if (isJsonNumber(first) && isJsonNumber(second) && first !== second) return first < second ? -1 : 1;
  if (typeof first === "string" && typeof second === "string" && first !== second) return compareText(first, second);
  return rank(first) - rank(second) || compareText(meaningOf(a), meaningOf(b)) || compareText(textOf(a), textOf(b));
}

const isPlain = (node: SchemaNode, ...keywords: string[]): boolean =>
  [...node.keywords.keys()].every((keyword) => ["type", "description", ...keywords].includes(keyword)) &&
  node.patterns.length + node.rules.length + node.constraints.length + node.fragments.length === 0;

function intOrString(members: Nodes, at: Location): SchemaNode {
  const mixed = members.filter((member) => typeOf(member) === "int-or-string");
  const strings = members.filter((member) => typeOf(member) === "string");
  const takesAnyNumber = members.some((member) => typeOf(member) !== "string" && isPlain(member, "format"));
  if (mixed.length === 1 && mixed[0] && strings.length === 0) return mixed[0];
  const takesAnyString = strings.some((member) => isPlain(member));
  if (takesAnyString && (takesAnyNumber || mixed.length > 0)) return nodeOf(SCALARS.IntOrString, at);
  throw new UnionConflict(
    "it mixes some numbers with some strings",
    'Use IntOrString from "crdgen", with a @pattern or a @rule.',
  );
}

function scalarUnion(members: Nodes, at: Location): SchemaNode {
  const areLiterals = members.every((member) => enumOf(member) && isPlain(member, "enum"));
  const joined = withoutKeywords(join(members, []), "description");
  const types = members.map(typeOf);
  const isMixed = typeOf(joined) === "any" || (typeOf(joined) === "int-or-string" && new Set(types).size > 1);
  if (isMixed && (types.includes("boolean") || (areLiterals && typeOf(joined) === "any"))) throw mixedTypes(members);
  if (areLiterals)
    return typeOf(joined) === "boolean" && enumOf(joined)?.length === 2 ? withoutKeywords(joined, "enum") : joined;
  if (isMixed) return intOrString(members, at);
  const anyOf = members.map((member) => memberConstraints(member, joined));
  return anyOf.some(isEmpty) ? joined : { ...joined, constraints: [...joined.constraints, { value: { anyOf }, at }] };
}

function mixedTypes(members: Nodes): UnionConflict {
  const types = [...new Set(members.map((member) => (member.values ? "a map" : describeType(typeOf(member)))))];
  return new UnionConflict(
    `it is ${types.length > 1 ? types.join(" or ") : `${types.join()} of one type or another`}, but a field has one type`,
  );
}

function combine(members: Nodes, at: Location): SchemaNode {
  const [first] = members;
  const open =
    members.find(({ state }) => state === "beyondDepth" || state === "schemaless") ??
    members.find((member) => typeOf(member) === "any");
  if (open)
    return members.every((member) => typeOf(member) === typeOf(open))
      ? open
      : nodeOf(SCALARS.unknown, at, { state: open.state });
  if (members.every((member) => isScalarType(typeOf(member)))) return scalarUnion(members, at);
  if (members.every((member) => meaningOf(member) === meaningOf(first))) return first;
  if (!members.every((member) => member.properties)) throw mixedTypes(members);
  if (members.length > LIMITS.unionBranches)
    throw new UnionConflict(`it has more than the limit of ${LIMITS.unionBranches} members`);
  return objectUnion(members, at);
}

/** `at` is the field that has the union. */
export function unionOf(
  all: readonly SchemaNode[],
  ordered: boolean,
  at: Location,
  report: DiagnosticReporter,
): SchemaNode {
  if (all.some(({ state }) => state === "invalid")) return invalidNode(at);
  const nullable = all.find((member) => valueOf(member, "nullable"))?.keywords.get("nullable");
  const withNull = (node: SchemaNode): SchemaNode =>
    nullable && !valueOf(node, "nullable") ? withKeyword(node, "nullable", nullable) : node;
  const written = all.filter(({ state }) => state !== "empty" && state !== "impossible");
  const impossible = all.find(({ state }) => state === "impossible");
  if (impossible && written.length === 0) return impossible;
  const [only] = written;
  if (only && written.length === 1 && (ordered || !only.alternatives)) return withNull(only);

  const members = written.flatMap((member) => member.alternatives ?? withoutKeywords(member, "nullable"));
  if (!ordered) members.sort(compareMembers);
  if (!isNonEmpty(members)) return withNull(nodeOf({}, at, { state: "empty" }));
  try {
    return withNull({ ...combine(members, at), alternatives: members });
  } catch (error) {
    if (!(error instanceof UnionConflict)) throw error;
    report("unsupported-union", { message: `This union has no schema: ${error.message}.`, at, fix: error.fix });
    return invalidNode(at);
  }
}
