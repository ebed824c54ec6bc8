// The properties and index signatures of an object type.
import { type TS, ts, unionOf } from "../../compiler.js";
import { sortedDeclarations } from "../../sources/program.js";
import { isDataProperty, isProperty } from "../fields.js";
import { type Member, type ObjectForm, type ShapeContext, type TypeRef, withoutBindings } from "../shape.js";
import type { SyntaxHints } from "../syntax-hints.js";
import { annotationOf } from "../trace/values.js";
import { operandsOf, sameParts } from "../type-queries.js";
import { originsOf, partOf } from "./parts.js";

/**
 * Without syntax hints, a property has only the declarations that the checker remembers. If there are several, they may
 * come from a union or from an intersection. None is chosen then, and the markers on all of them are reported.
 */
function withoutHints(
  context: ShapeContext,
  owner: TypeRef,
  property: TS.Symbol,
  type: TS.Type,
): Pick<Member, "type" | "declarations"> {
  const { types } = context;
  // The properties of a namespace or a module are variables.
  const all = sortedDeclarations(property);
  const declarations = all.filter(isProperty);
  const [declaration] = declarations;
  const ref = partOf(owner, type);
  if (!declaration || new Set(declarations.map((each) => each.getFullText().trim())).size > 1)
    return { type: { ...ref, from: [...originsOf(owner), ...all.map(withoutBindings)] }, declarations: [] };

  const annotation = annotationOf(context, declaration);
  const { type: written, initializer, name } = declaration as TS.PropertyDeclaration;
  const inside = withoutBindings(written ?? initializer ?? name);
  const isAsDeclared = types.same(
    types.defined(types.typeOf(withoutBindings(written ?? declaration))),
    types.defined(type),
  );
  const from = isAsDeclared ? [inside] : [...originsOf(owner), inside];
  return {
    type: { ...ref, source: annotation && withoutBindings(annotation), from },
    declarations: [{ node: declaration, value: isAsDeclared ? "own" : "similar" }],
  };
}

function memberOf(context: ShapeContext, owner: TypeRef, property: TS.Symbol, hints: SyntaxHints): Member {
  const { types } = context;
  const optional = (property.flags & ts.SymbolFlags.Optional) !== 0;
  const whole = types.checker.getTypeOfSymbol(property);
  const written = hints.member?.(property);
  // In `{ a?: string } & { a: unknown }` the field is required, and its `undefined` is only left over from the `?`.
  const isLeftOver =
    written !== undefined &&
    types.defined(whole) !== whole &&
    sameParts(types.defined(whole), types.typeOf(written.type));
  const type = optional || isLeftOver ? types.defined(whole) : whole;
  return {
    name: property.name,
    optional,
    definite: written?.definite === true && !optional && types.defined(type) === type,
    ...(written
      ? { type: partOf(owner, type, written.type), declarations: written.declarations, key: written.key }
      : withoutHints(context, owner, property, type)),
  };
}

/** A signature for all strings covers the others, which may narrow its values. Without one, a value may be of any signature's type. */
function valuesOf(
  { types }: ShapeContext,
  ref: TypeRef,
  hints: SyntaxHints,
): Pick<ObjectForm, "values" | "keys" | "narrowed" | "valuesDependOnKey"> {
  const { checker } = types;
  const hasKey = ({ keyType }: TS.IndexInfo, flag: TS.TypeFlags): boolean =>
    operandsOf(keyType).some(({ flags }) => flags & flag);
  const all = checker.getIndexInfosOfType(types.typeOf(ref)).filter((each) => !hasKey(each, ts.TypeFlags.ESSymbolLike));
  const general = all.filter((each) => hasKey(each, ts.TypeFlags.String));
  const plain = general.filter(({ keyType }) => !keyType.isIntersection());
  const signatures = [plain, general, all].find((each) => each.length > 0) ?? [];
  const [only] = signatures;
  if (!only) return {};
  const declared = only.declaration && withoutBindings(only.declaration.type);
  const source = signatures.length === 1 ? (hints.values?.(only.keyType) ?? declared) : undefined;
  const keyType = unionOf(
    checker,
    signatures.map((each) => each.keyType),
  );
  const differing = all.filter(({ type }) => !types.same(type, only.type));
  const narrowing = differing.filter((each) => !signatures.includes(each));
  const narrowed = narrowing.map(({ keyType, type, declaration }) => ({
    keys: partOf(ref, keyType, declaration?.parameters[0]?.type && withoutBindings(declaration.parameters[0].type)),
    values: partOf(ref, type, declaration && withoutBindings(declaration.type)),
  }));
  return {
    narrowed: narrowed.length > 0 ? narrowed : undefined,
    values: partOf(
      ref,
      unionOf(
        checker,
        signatures.map(({ type }) => type),
      ),
      source,
    ),
    keys: plain.length > 0 && !hints.keys ? undefined : { node: ref.node, type: keyType, source: hints.keys },
    valuesDependOnKey: differing.length > narrowing.length,
  };
}

export function objectForm(context: ShapeContext, ref: TypeRef, hints: SyntaxHints): ObjectForm {
  const { types } = context;
  const members = types.checker
    .getPropertiesOfType(types.typeOf(ref))
    .filter(isDataProperty)
    .map((property) => memberOf(context, ref, property, hints));
  return {
    is: "object",
    members: new Map(members.map((member) => [member.name, member])),
    ...valuesOf(context, ref, hints),
    usesThis: hints.usesThis,
    errors: hints.errors ?? [],
  };
}
