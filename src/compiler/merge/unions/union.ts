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
  markersWithin,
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
import { reportDroppedKeywords } from "./dropped-keywords.js";
import { intOrString } from "./int-or-string.js";
import { isNonEmpty, isScalarType, join, type Nodes } from "./join.js";
import { isEmpty, memberConstraints } from "./member-constraints.js";
import { objectUnion } from "./object-union.js";

/** Sorts members that have no written order: numbers by size, then text by code unit, then the rest. */
function compareMembers(a: SchemaNode, b: SchemaNode): number {
  const [first, second] = [enumOf(a)?.[0], enumOf(b)?.[0]];
  const rank = (value: unknown): number => (isJsonNumber(value) ? 0 : typeof value === "string" ? 1 : 2);
  if (isJsonNumber(first) && isJsonNumber(second) && first !== second) return first < second ? -1 : 1;
  if (typeof first === "string" && typeof second === "string" && first !== second) return compareText(first, second);
  return (
    rank(first) - rank(second) ||
    compareText(meaningOf(a), meaningOf(b)) ||
    compareText(textOf(a), textOf(b)) ||
    // Fields of type never are not in a member's schema, but they do affect its branch.
    compareText(JSON.stringify(a.absent ?? []), JSON.stringify(b.absent ?? []))
  );
}

const isPlain = (node: SchemaNode, ...keywords: string[]): boolean =>
  [...node.keywords.keys()].every((keyword) => ["type", "description", ...keywords].includes(keyword)) &&
  node.patterns.length + node.rules.length + node.constraints.length + node.fragments.length === 0;

function scalarUnion(members: Nodes, at: Location): SchemaNode {
  const areLiterals = members.every((member) => enumOf(member) && isPlain(member, "enum"));
  const types = new Set(members.map(typeOf));
  const isMixed = types.size > 1 && [...types].some((type) => type !== "integer" && type !== "number");
  if (isMixed && (types.has("boolean") || (areLiterals && types.has("number")))) throw mixedTypes(members);
  if (isMixed && !areLiterals) return intOrString(members, at, (side) => scalarUnion(side, at));
  const joined = withoutKeywords(join(members, []), "description");
  if (areLiterals)
    return typeOf(joined) === "boolean" && enumOf(joined)?.length === 2 ? withoutKeywords(joined, "enum") : joined;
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

const hasNoSchema = ({ state }: SchemaNode): boolean => state === "empty" || state === "impossible";

/** `at` is the field that has the union. */
export function unionOf(
  all: readonly SchemaNode[],
  ordered: boolean,
  at: Location,
  report: DiagnosticReporter,
): SchemaNode {
  if (all.some(({ state }) => state === "invalid")) return invalidNode(at);
  const nullable = all.find((member) => valueOf(member, "nullable"))?.keywords.get("nullable");
  const written = all.filter((member) => !hasNoSchema(member));
  const ofEmpty = all.filter(hasNoSchema).flatMap(({ markers }) => markers);
  // Adds what the members without a schema of their own contribute.
  const withNull = (node: SchemaNode): SchemaNode => {
    const marked = ofEmpty.length > 0 ? { ...node, markers: [...node.markers, ...ofEmpty] } : node;
    return nullable && !valueOf(node, "nullable") ? withKeyword(marked, "nullable", nullable) : marked;
  };
  const impossible = all.find(({ state }) => state === "impossible");
  if (impossible && written.length === 0) return { ...impossible, markers: ofEmpty };
  const [only] = written;
  if (only && written.length === 1 && (ordered || !only.alternatives)) return withNull(only);

  const members = written.flatMap((member) => member.alternatives ?? withoutKeywords(member, "nullable"));
  if (!ordered) members.sort(compareMembers);
  if (!isNonEmpty(members)) return withNull(nodeOf({}, at, { state: "empty" }));
  try {
    const union = combine(members, at);
    const markers = markersWithin(written);
    reportDroppedKeywords(members, markers, union, report);
    return withNull({ ...union, markers, alternatives: members });
  } catch (error) {
    if (!(error instanceof UnionConflict)) throw error;
    report("unsupported-union", { message: `This union has no schema: ${error.message}.`, at, fix: error.fix });
    return invalidNode(at);
  }
}
