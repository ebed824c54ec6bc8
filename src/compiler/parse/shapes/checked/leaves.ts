// The checker's scalar and literal types.
import type { LeafType, ScalarName } from "../../../model/api.js";
import { SCALARS } from "../../../model/scalars.js";
import { isErrorType, nameOf, type TS, ts } from "../../compiler.js";
import { isAuthorType } from "../../sources/source-set.js";
import { bare, scalar, type TypeRef, type TypeShape, unsupported } from "../shape.js";
import { notJson } from "../standard-names.js";
import { operandsOf } from "../type-queries.js";
import { unresolved } from "../unresolved.js";

const { TypeFlags } = ts;

const KEYWORDS: readonly (readonly [TS.TypeFlags, LeafType])[] = [
  [TypeFlags.Any | TypeFlags.Unknown, { is: "scalar", name: "unknown" }],
  [TypeFlags.String, { is: "scalar", name: "string" }],
  [TypeFlags.Number | TypeFlags.Enum, { is: "scalar", name: "number" }],
  [TypeFlags.Boolean, { is: "scalar", name: "boolean" }],
  [TypeFlags.NonPrimitive, { is: "scalar", name: "RawExtension" }],
  [TypeFlags.Null, { is: "null" }],
  [TypeFlags.VoidLike, { is: "undefined" }],
  [TypeFlags.Never, { is: "never" }],
];

const PLACEHOLDER_PATTERNS: readonly (readonly [TS.TypeFlags, string])[] = [
  [TypeFlags.String | TypeFlags.Any, String.raw`[\s\S]*`],
  [TypeFlags.Number, String.raw`[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`],
  [TypeFlags.BigInt, String.raw`-?\d+`],
];

/** Where a type has several of crdgen's brands, the first in this list is the most specific. */
const BRANDS: readonly ScalarName[] = [
  "Int32",
  "Int64",
  "Integer",
  "Time",
  "Bytes",
  "Duration",
  "Quantity",
  "IntOrString",
];

const PRIMITIVE =
  TypeFlags.StringLike | TypeFlags.NumberLike | TypeFlags.BooleanLike | TypeFlags.BigIntLike | TypeFlags.ESSymbolLike;

/** The scalar of crdgen's whose brand is an operand of the type. */
export function brandOf(type: TS.Type): ScalarName | undefined {
  const names = operandsOf(type)
    .flatMap((part) => part.getSymbol()?.declarations ?? [])
    .filter((node) => ts.isTypeLiteralNode(node) && isAuthorType(node))
    .map((node) => nameOf(ts.findAncestor(node, ts.isTypeAliasDeclaration) ?? node));
  return BRANDS.find((name) => names.includes(name));
}

export function isStringBased(type: TS.Type): boolean {
  return operandsOf(type).some(({ flags }) => flags & TypeFlags.StringLike);
}

function patternOf({ texts, types }: TS.TemplateLiteralType): string | undefined {
  const placeholders = types.map(
    (type) => PLACEHOLDER_PATTERNS.find(([flags]) => operandsOf(type).some((part) => part.flags & flags))?.[1],
  );
  if (placeholders.includes(undefined)) return undefined;
  const parts = texts.map((text, index) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + (placeholders[index] ?? ""));
  return `^${parts.join("")}$`;
}

/** A string or a number with a brand. One half of an int-or-string is a plain string, or a whole number. */
function brandedShape(brand: ScalarName, isString: boolean, origin: TypeRef): TypeShape {
  if (brand !== "Quantity" && brand !== "IntOrString") return scalar(brand, origin);
  return isString
    ? bare({ is: "scalar", name: "string", pattern: SCALARS[brand].pattern }, origin)
    : scalar("Integer", origin);
}

/** Returns undefined for an object, a list or a union. A primitive's brand, which no JSON value has, falls away. */
export function leafShape(checker: TS.TypeChecker, whole: TS.Type, origin: TypeRef): TypeShape | undefined {
  if (isErrorType(whole)) {
    const fix = "Correct what tsc reports for it, or write the type out.";
    return unresolved({ message: "its type cannot be worked out", fix }, origin);
  }
  const primitives = operandsOf(whole).filter(({ flags }) => flags & PRIMITIVE);
  const [type = whole] = primitives;
  const isPattern = (each: TS.Type): boolean =>
    (each.flags & (TypeFlags.TemplateLiteral | TypeFlags.StringMapping)) !== 0;
  if (primitives.some(isPattern)) {
    const isOneTemplate = primitives.length === 1 && type.flags & TypeFlags.TemplateLiteral;
    const pattern = isOneTemplate ? patternOf(type as TS.TemplateLiteralType) : undefined;
    if (pattern === undefined) return unsupported("its values cannot be listed", "Use string with a @pattern.", origin);
    return bare({ is: "scalar", name: "string", pattern }, origin);
  }
  if (type.isStringLiteral() || type.isNumberLiteral()) return bare({ is: "literal", value: type.value }, origin);
  if (type.flags & TypeFlags.BooleanLiteral)
    return bare({ is: "literal", value: checker.typeToString(type) === "true" }, origin);
  if (type.flags & TypeFlags.BigIntLike) return notJson("bigint", origin);
  if (type.flags & TypeFlags.ESSymbolLike) return notJson("symbol", origin);
  const brand = type === whole ? undefined : brandOf(whole);
  if (brand) return brandedShape(brand, isStringBased(type), origin);
  const keyword = KEYWORDS.find(([flags]) => type.flags & flags);
  return keyword && bare({ ...keyword[1] }, origin);
}
