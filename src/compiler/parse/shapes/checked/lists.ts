// Arrays, tuples, and the types that extend or intersect them.
import { type TS, ts } from "../../compiler.js";
import { type CheckedRef, type ListForm, type ShapeContext, type TypeRef, withoutBindings } from "../shape.js";
import type { SyntaxHints } from "../syntax-hints.js";
import { partsOf } from "../type-queries.js";
import { partOf } from "./parts.js";

/** The items of `Parameters<F>` are labelled with the parameters, which have their written types and their markers. */
function labelled(item: CheckedRef, label: TS.NamedTupleMember | TS.ParameterDeclaration | undefined): CheckedRef {
  if (item.source || !label?.type || label.dotDotDotToken) return item;
  const markerSources = ts.isParameter(label) ? [{ declaration: label, role: "inherited" as const, args: [] }] : [];
  return { ...item, source: withoutBindings(label.type), markerSources };
}

function tupleForm({ types }: ShapeContext, ref: TypeRef, type: TS.TypeReference, hints: SyntaxHints): ListForm {
  const { minLength, combinedFlags, elementFlags, labeledElementDeclarations } = type.target as TS.TupleType;
  const args = types.checker.getTypeArguments(type);
  const items = elementFlags.map((flags, index) => {
    const item = args[index] as TS.Type;
    const source = hints.item?.(index, (flags & ts.ElementFlags.Variable) !== 0);
    const part = partOf(ref, flags & ts.ElementFlags.Optional ? types.defined(item) : item, source);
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

export function listForm(context: ShapeContext, ref: TypeRef, hints: SyntaxHints): ListForm {
  const { checker } = context.types;
  const type = context.types.typeOf(ref);
  if (checker.isTupleType(type)) return tupleForm(context, ref, type as TS.TypeReference, hints);
  const item = type.getNumberIndexType() ?? checker.getUnknownType();
  const items = Array.from({ length: hints.positions ?? 1 }, (_, index) =>
    partOf(ref, item, hints.item?.(index, true)),
  );
  return { is: "list", items, ...boundsOf(checker, type) };
}
