// Arrays, tuples, and the types that extend or intersect them.
import { type TS, ts } from "../../compiler.js";
import type { Guide } from "../guide.js";
import { alone, type CheckedSite, type ListForm, type ShapeContext, type Site } from "../shape.js";
import { partsOf } from "../type-queries.js";
import { partOf } from "./parts.js";

/** The items of `Parameters<F>` are labelled with the parameters, which have their written types and their markers. */
function labelled(item: CheckedSite, label: TS.NamedTupleMember | TS.ParameterDeclaration | undefined): CheckedSite {
  if (item.source || !label?.type || label.dotDotDotToken) return item;
  const layers = ts.isParameter(label) ? [{ declaration: label, role: "inherited" as const, args: [] }] : [];
  return { ...item, source: alone(label.type), layers };
}

function tupleForm({ types }: ShapeContext, site: Site, type: TS.TypeReference, guide: Guide): ListForm {
  const { minLength, combinedFlags, elementFlags, labeledElementDeclarations } = type.target as TS.TupleType;
  const args = types.checker.getTypeArguments(type);
  const items = elementFlags.map((flags, index) => {
    const item = args[index] as TS.Type;
    const source = guide.item?.(index, (flags & ts.ElementFlags.Variable) !== 0);
    const part = partOf(site, flags & ts.ElementFlags.Optional ? types.defined(item) : item, source);
    return labelled(part, labeledElementDeclarations?.[index]);
  });
  const maxItems = combinedFlags & ts.ElementFlags.Variable ? undefined : elementFlags.length;
  return { is: "list", items, minItems: minLength || undefined, maxItems };
}

/** A list that is not a tuple may still state its length, or require its first positions as properties. */
function boundsOf(checker: TS.TypeChecker, type: TS.Type): Pick<ListForm, "minItems" | "maxItems"> {
  const isRequired = (property: TS.Symbol | undefined): boolean =>
    !!property && !(property.flags & ts.SymbolFlags.Optional);
  let required = 0;
  while (isRequired(type.getProperty(String(required)))) required++;
  const length = type.getProperty("length");
  const lengths = length ? partsOf(checker.getTypeOfSymbol(length)) : [];
  if (lengths.length === 0 || !lengths.every((each) => each.isNumberLiteral()))
    return { minItems: required || undefined };
  const values = lengths.map(({ value }) => value);
  return { minItems: Math.max(required, Math.min(...values)) || undefined, maxItems: Math.max(...values) };
}

export function listForm(context: ShapeContext, site: Site, guide: Guide): ListForm {
  const { checker } = context.types;
  const type = context.types.typeOf(site);
  if (checker.isTupleType(type)) return tupleForm(context, site, type as TS.TypeReference, guide);
  const item = type.getNumberIndexType() ?? checker.getUnknownType();
  const items = Array.from({ length: guide.positions ?? 1 }, (_, index) =>
    partOf(site, item, guide.item?.(index, true)),
  );
  return { is: "list", items, ...boundsOf(checker, type) };
}
