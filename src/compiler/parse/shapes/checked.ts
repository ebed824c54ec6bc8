// The shape of a type that only the checker knows. It returns to the syntax wherever a declaration is in sight.
import type { LeafType } from "../../model/api.js";
import { isErrorType, isTypeDeclaration, type TS, ts } from "../compiler.js";
import { isAuthorType } from "../sources/source-set.js";
import { intersectionShape } from "./intersection.js";
import { isFieldNode } from "./members.js";
import {
  bare,
  type CheckedSite,
  type Member,
  NO_BINDINGS,
  type Shape,
  type ShapeContext,
  type Site,
  unsupported,
} from "./shape.js";
import { notJson } from "./standard-names.js";

const { TypeFlags } = ts;

const LEAVES: readonly (readonly [TS.TypeFlags, LeafType])[] = [
  [TypeFlags.Any | TypeFlags.Unknown, { is: "scalar", name: "unknown" }],
  [TypeFlags.String, { is: "scalar", name: "string" }],
  [TypeFlags.Number, { is: "scalar", name: "number" }],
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

export function partsOf(type: TS.Type): readonly TS.Type[] {
  return type.isUnion() ? type.types : [type];
}

/** Two unions of the same members are two objects to the checker if their aliases differ. */
export function sameType(a: TS.Type, b: TS.Type): boolean {
  const others = new Set(partsOf(b));
  return partsOf(a).length === others.size && partsOf(a).every((part) => others.has(part));
}

/** Not keyed by a symbol, and not private. */
export function isDataProperty({ escapedName }: TS.Symbol): boolean {
  return !/^__[@#]/.test(escapedName as string);
}

function unlistable(site: CheckedSite): Shape {
  return unsupported("its values cannot be listed", "Use string with a @pattern.", site);
}

function templateShape(site: CheckedSite, { texts, types }: TS.TemplateLiteralType): Shape {
  const patternOf = (type: TS.Type): string | undefined =>
    PLACEHOLDER_PATTERNS.find(([flags]) =>
      (type.isIntersection() ? type.types : [type]).some((part) => part.flags & flags),
    )?.[1];
  const placeholders = types.map(patternOf);
  if (placeholders.includes(undefined)) return unlistable(site);
  const parts = texts.map((text, index) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + (placeholders[index] ?? ""));
  return bare({ is: "scalar", name: "string", pattern: `^${parts.join("")}$` }, site);
}

function listShape(checker: TS.TypeChecker, site: CheckedSite, type: TS.TypeReference): Shape {
  const items = checker.getTypeArguments(type).map((item) => ({ node: site.node, type: item }));
  if (!checker.isTupleType(type)) return bare({ is: "list", items }, site);
  const { minLength, combinedFlags, elementFlags } = type.target as TS.TupleType;
  const maxItems = combinedFlags & ts.ElementFlags.Variable ? undefined : elementFlags.length;
  return bare(
    { is: "list", items: items.slice(0, elementFlags.length), minItems: minLength || undefined, maxItems },
    site,
  );
}

function memberOf(checker: TS.TypeChecker, site: CheckedSite, property: TS.Symbol): Member {
  const type = checker.getTypeOfSymbol(property);
  const [declaration] = property.declarations?.filter(isFieldNode) ?? [];
  const written = declaration?.type;
  const isAsWritten =
    written &&
    sameType(checker.getNonNullableType(checker.getTypeFromTypeNode(written)), checker.getNonNullableType(type));
  return {
    name: property.name,
    type: isAsWritten ? { node: written, bindings: NO_BINDINGS } : { node: site.node, type },
    optional: (property.flags & ts.SymbolFlags.Optional) !== 0,
    definite: false,
    declarations: declaration ? [{ node: declaration, value: isAsWritten ? "own" : "similar" }] : [],
  };
}

function objectShape(context: ShapeContext, site: CheckedSite, type: TS.ObjectType): Shape {
  const checker = context.checker();
  if (checker.isArrayType(type) || checker.isTupleType(type)) return listShape(checker, site, type as TS.TypeReference);
  if (type.getCallSignatures().length > 0 || type.getConstructSignatures().length > 0) return notJson("function", site);
  const declarations = type.getSymbol()?.declarations?.filter(isTypeDeclaration) ?? [];
  if (type.objectFlags & (ts.ObjectFlags.ClassOrInterface | ts.ObjectFlags.Reference) && declarations.length > 0) {
    const reference = type.objectFlags & ts.ObjectFlags.Reference ? (type as TS.TypeReference) : undefined;
    const args = reference
      ? checker.getTypeArguments(reference).slice(0, reference.target.typeParameters?.length ?? 0)
      : [];
    return context.declaredShape(
      declarations,
      args.map((each) => ({ node: site.node, type: each })),
      site,
    );
  }
  const members = checker
    .getPropertiesOfType(type)
    .filter(isDataProperty)
    .map((property) => memberOf(checker, site, property));
  const values = type.getStringIndexType() ?? type.getNumberIndexType();
  const body = {
    members: new Map(members.map((member) => [member.name, member])),
    values: values && { node: site.node, type: values },
  };
  return bare({ is: "object", ...body, errors: [] }, site);
}

/** The alias of ours whose brand is a part of `type`. */
function brandedAs(type: TS.IntersectionType): TS.Node | undefined {
  const brand = type.types
    .flatMap((part) => part.getSymbol()?.declarations ?? [])
    .find((node) => ts.isTypeLiteralNode(node) && isAuthorType(node));
  return ts.findAncestor(brand, ts.isTypeAliasDeclaration);
}

/** The declaration of an enum, or of an alias that `site` is not the inside of. */
function namedAs({ node, type }: CheckedSite): readonly TS.Node[] | undefined {
  if (type.flags & TypeFlags.EnumLiteral && type.isUnion()) return type.symbol.declarations;
  const declarations = type.aliasTypeArguments?.length ? undefined : type.aliasSymbol?.declarations;
  return declarations?.some((alias) => ts.findAncestor(node, (each) => each === alias)) ? undefined : declarations;
}

export function checkedShape(context: ShapeContext, site: CheckedSite): Shape {
  const { node, type } = site;
  if (isErrorType(type)) {
    const fix = "Correct what tsc reports for it, or write the type out.";
    return bare({ is: "error", code: "unresolved-type", message: "its type cannot be worked out", fix }, site);
  }
  if (type.isStringLiteral() || type.isNumberLiteral()) return bare({ is: "literal", value: type.value }, site);
  if (type.flags & TypeFlags.BooleanLiteral)
    return bare({ is: "literal", value: context.checker().typeToString(type) === "true" }, site);
  const leaf = LEAVES.find(([flags]) => type.flags & flags);
  if (leaf) return bare(leaf[1], site);
  if (type.flags & TypeFlags.BigIntLike) return notJson("bigint", site);
  if (type.flags & TypeFlags.ESSymbolLike) return notJson("symbol", site);

  const brand = type.isIntersection() ? brandedAs(type) : undefined;
  const declarations = namedAs(site) ?? (brand && [brand]);
  if (declarations) return context.declaredShape(declarations, [], site);
  const parts: Site[] = type.isUnionOrIntersection() ? type.types.map((part) => ({ node, type: part })) : [];
  // The checker's order is the one in which it first met each member, in any file.
  if (type.isUnion()) return bare({ is: "union", members: parts, ordered: false }, site);
  if (type.isIntersection()) return intersectionShape(context, site, parts);
  if (type.flags & TypeFlags.TemplateLiteral) return templateShape(site, type as TS.TemplateLiteralType);
  if (type.flags & TypeFlags.Object) return objectShape(context, site, type as TS.ObjectType);
  if (type.flags & TypeFlags.StringMapping) return unlistable(site);
  return unsupported(
    `${context.checker().typeToString(type)} is not a concrete type`,
    "Name the type that you mean.",
    site,
  );
}
