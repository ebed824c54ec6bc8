// The properties and index signatures of an object type.
import { type TS, ts, unionOf } from "../../compiler.js";
import { sortedDeclarations } from "../../sources/program.js";
import { isDataProperty, isProperty } from "../fields.js";
import type { Guide } from "../guide.js";
import { alone, type Member, type ObjectForm, type ShapeContext, type Site } from "../shape.js";
import { annotationOf } from "../trace/values.js";
import { operandsOf, sameParts } from "../type-queries.js";
import { originsOf, partOf } from "./parts.js";

/**
 * With no guide, a property has only the declarations that the checker remembers. Several of them come from a union or
 * an intersection, and nothing says which. None is chosen then, and the markers on all of them are reported.
 */
function unguided(
  context: ShapeContext,
  owner: Site,
  property: TS.Symbol,
  type: TS.Type,
): Pick<Member, "type" | "declarations"> {
  const { types } = context;
  // The properties of a namespace or a module are variables.
  const all = sortedDeclarations(property);
  const declarations = all.filter(isProperty);
  const [declaration] = declarations;
  const site = partOf(owner, type);
  if (!declaration || new Set(declarations.map((each) => each.getFullText().trim())).size > 1)
    return { type: { ...site, from: [...originsOf(owner), ...all.map(alone)] }, declarations: [] };

  const annotation = annotationOf(context, declaration);
  const { type: written, initializer, name } = declaration as TS.PropertyDeclaration;
  const inside = alone(written ?? initializer ?? name);
  const isAsDeclared = types.same(types.defined(types.typeOf(alone(written ?? declaration))), types.defined(type));
  const from = isAsDeclared ? [inside] : [...originsOf(owner), inside];
  return {
    type: { ...site, source: annotation && alone(annotation), from },
    declarations: [{ node: declaration, value: isAsDeclared ? "own" : "similar" }],
  };
}

function memberOf(context: ShapeContext, owner: Site, property: TS.Symbol, guide: Guide): Member {
  const { types } = context;
  const optional = (property.flags & ts.SymbolFlags.Optional) !== 0;
  const whole = types.checker.getTypeOfSymbol(property);
  const written = guide.member?.(property);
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
      : unguided(context, owner, property, type)),
  };
}

/** A signature for all strings covers the others, which may narrow its values. Without one, a value may be of any signature's type. */
function valuesOf(
  { types }: ShapeContext,
  site: Site,
  guide: Guide,
): Pick<ObjectForm, "values" | "keys" | "narrowed" | "valuesDependOnKey"> {
  const { checker } = types;
  const hasKey = ({ keyType }: TS.IndexInfo, flag: TS.TypeFlags): boolean =>
    operandsOf(keyType).some(({ flags }) => flags & flag);
  const all = checker
    .getIndexInfosOfType(types.typeOf(site))
    .filter((each) => !hasKey(each, ts.TypeFlags.ESSymbolLike));
  const general = all.filter((each) => hasKey(each, ts.TypeFlags.String));
  const plain = general.filter(({ keyType }) => !keyType.isIntersection());
  const signatures = [plain, general, all].find((each) => each.length > 0) ?? [];
  const [only] = signatures;
  if (!only) return {};
  const declared = only.declaration && alone(only.declaration.type);
  const source = signatures.length === 1 ? (guide.values?.(only.keyType) ?? declared) : undefined;
  const keyType = unionOf(
    checker,
    signatures.map((each) => each.keyType),
  );
  const differing = all.filter(({ type }) => !types.same(type, only.type));
  const narrowing = differing.filter((each) => !signatures.includes(each));
  const narrowed = narrowing.map(({ keyType, type, declaration }) => ({
    keys: partOf(site, keyType, declaration?.parameters[0]?.type && alone(declaration.parameters[0].type)),
    values: partOf(site, type, declaration && alone(declaration.type)),
  }));
  return {
    narrowed: narrowed.length > 0 ? narrowed : undefined,
    values: partOf(
      site,
      unionOf(
        checker,
        signatures.map(({ type }) => type),
      ),
      source,
    ),
    keys: plain.length > 0 && !guide.keys ? undefined : { node: site.node, type: keyType, source: guide.keys },
    valuesDependOnKey: differing.length > narrowing.length,
  };
}

export function objectForm(context: ShapeContext, site: Site, guide: Guide): ObjectForm {
  const { types } = context;
  const members = types.checker
    .getPropertiesOfType(types.typeOf(site))
    .filter(isDataProperty)
    .map((property) => memberOf(context, site, property, guide));
  return {
    is: "object",
    members: new Map(members.map((member) => [member.name, member])),
    ...valuesOf(context, site, guide),
    usesThis: guide.usesThis,
    errors: guide.errors ?? [],
  };
}
