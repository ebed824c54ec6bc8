// A union of integers and strings, such as `Int32 | "auto"`, as one int-or-string. A numeric bound ignores strings and
// a length bound ignores numbers, so both go on the node itself, where the server gives its clearest messages and the
// cost estimate sees them. The rest goes into anyOf.
import { isJsonNumber } from "../../../core/json.js";
import type { Location } from "../../../core/location.js";
import { isImmutable } from "../../markers/effects/generated-rules.js";
import { enumOf, INT_OR_STRING, nodeOf, typeOf, withKeyword, withoutKeywords } from "../../model/node.js";
import type { Keyword, NodeRule, SchemaNode } from "../../model/resolved.js";
import { SCALARS } from "../../model/scalars.js";
import { immutableWhile, rewritten } from "./branch-rules.js";
import { UnionConflict } from "./conflict.js";
import { isNonEmpty, type Nodes, PROSE } from "./join.js";
import { A_NUMBER, A_STRING, memberConstraints } from "./member-constraints.js";

const NUMBER_KEYWORDS: readonly Keyword[] = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
];
const STRING_KEYWORDS: readonly Keyword[] = ["minLength", "maxLength"];
const NOTES: readonly Keyword[] = ["default", ...PROSE.filter((keyword) => keyword !== "description")];

type Side = "integer" | "string";

function limitsNumbers(node: SchemaNode): boolean {
  return node.constraints.length > 0 || [...NUMBER_KEYWORDS, "enum" as const].some((each) => node.keywords.has(each));
}

/** Returns the part of a member that is about numbers, or the part that is about strings, if it has one. */
function sideOf(member: SchemaNode, side: Side): SchemaNode[] {
  const isString = side === "string";
  // The integer's format is dropped, because in Go an int-or-string is always an int32.
  const own = isString ? member : withoutKeywords(member, "format");
  if (typeOf(member) !== "int-or-string") return (typeOf(member) === "string") === isString ? [own] : [];
  const bare = withoutKeywords(own, INT_OR_STRING, "anyOf", ...(isString ? NUMBER_KEYWORDS : STRING_KEYWORDS));
  const typed = withKeyword({ ...bare, patterns: isString ? bare.patterns : [] }, "type", { value: side, at: own.at });
  const values = enumOf(member)?.filter((value) => isJsonNumber(value) !== isString);
  if (!values) return [typed];
  return values.length > 0 ? [withKeyword(typed, "enum", { value: values, at: own.at })] : [];
}

/** A rule of the numbers or of the strings runs only on a value of that type. */
function guardedRules({ rules }: SchemaNode, celType: "int" | "string"): NodeRule[] {
  return rules.map((rule) =>
    isImmutable(rule)
      ? immutableWhile(rule, (subject) => `type(${subject}) == ${celType}`)
      : rewritten(rule, (value) => ({ ...value, rule: `type(self) != ${celType} || (${value.rule})` })),
  );
}

/** `unite` gives the schema of a union of members that are all numbers, or all strings. */
export function intOrString(members: Nodes, at: Location, unite: (members: Nodes) => SchemaNode): SchemaNode {
  const mixed = members.filter((member) => typeOf(member) === "int-or-string");
  const [only] = mixed;
  const hasStrings = members.some((member) => typeOf(member) === "string");
  if (
    only &&
    mixed.length === 1 &&
    !hasStrings &&
    !limitsNumbers(only) &&
    members.every((each) => each === only || each.rules.length === 0)
  )
    return only;

  const united = (side: Side): SchemaNode => {
    const parts = members.flatMap((member) => sideOf(member, side));
    if (!isNonEmpty(parts))
      throw new UnionConflict("it has an int-or-string whose enum allows one of the two types only");
    return unite(parts);
  };
  const [numbers, strings] = [united("integer"), united("string")];
  if (numbers.fragments.length + strings.fragments.length > 0) {
    throw new UnionConflict("its numbers and its strings differ in @schema", "Put the @schema on the union.");
  }
  // In `number | string`, a bare `number` usually means an integer. One with bounds may be meant as a fraction.
  if (typeOf(numbers) === "number" && limitsNumbers(numbers)) {
    throw new UnionConflict(
      "it mixes strings with numbers that need not be whole, but an int-or-string takes no fraction",
      'Use Int32 from "crdgen" in place of number.',
    );
  }

  const base = nodeOf(SCALARS.IntOrString, at);
  const kept = [...NUMBER_KEYWORDS, ...STRING_KEYWORDS, ...NOTES];
  const moved = [...strings.keywords, ...numbers.keywords].filter(([keyword]) => kept.includes(keyword));
  const rules = [...guardedRules(numbers, "int"), ...guardedRules(strings, "string")];
  const joined = { ...base, keywords: new Map([...base.keywords, ...moved]), patterns: strings.patterns, rules };
  const needsBranch = (side: SchemaNode): boolean =>
    side.constraints.length > 0 || side.keywords.has("enum") || side.keywords.has("format");
  if (!needsBranch(numbers) && !needsBranch(strings)) return joined;
  // The server shows the errors of the first branch when the other is a bare test of the type.
  const anyOf = [
    ...[numbers, strings].filter(needsBranch).map((side) => memberConstraints(side, joined)),
    ...(needsBranch(numbers) ? [] : [A_NUMBER]),
    ...(needsBranch(strings) ? [] : [A_STRING]),
  ];
  return { ...joined, constraints: [{ value: { anyOf }, at }] };
}
