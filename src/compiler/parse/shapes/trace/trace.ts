// type Args = [command: string, ...Flags];
//
// Reads a tuple with spreads, and passes each other computed type to its file in this folder. The checker says what the
// type is, and the trace finds where its parts are written.
import { type TS, ts } from "../../compiler.js";
import { checkedShape, confirmedShape } from "../checked/checked-shape.js";
import { partOf } from "../checked/parts.js";
import { readType } from "../checked/read-type.js";
import {
  has,
  markerSourcesAs,
  NO_BINDINGS,
  type ShapeContext,
  type TypeShape,
  withBindingsOf,
  type WrittenRef,
} from "../shape.js";
import { hintsFrom } from "../syntax-hints.js";
import { tupleElementsOf } from "../tuples.js";
import { isUnresolved, unresolvedWithin } from "../unresolved.js";
import { conditionalShape } from "./conditional.js";
import { indexedAccessShape } from "./indexed-access.js";
import { intersectionShape } from "./intersection.js";
import { mappedShape } from "./mapped.js";
import { annotationOf } from "./values.js";

function spreadTupleShape(context: ShapeContext, ref: WrittenRef, tuple: TS.TupleTypeNode): TypeShape | undefined {
  const elements = tupleElementsOf(tuple).map(({ type, isSpread }) => {
    const element = withBindingsOf(ref, type);
    return { element, spread: isSpread ? context.shapeOf(element) : undefined };
  });
  const spreads = elements.flatMap(({ spread }) => spread ?? []);
  if (!spreads.every((spread) => has(spread, "list"))) return spreads.find(isUnresolved);
  const items = elements.flatMap(({ element, spread }) =>
    spread && has(spread, "list") ? spread.body.items : [element],
  );
  // The checker merges neighbouring spreads, after which the positions no longer line up.
  const shape = readType(context, ref, hintsFrom(context, [{ is: "list", items }]));
  return has(shape, "list") && shape.body.items.length === items.length
    ? { ...shape, markerSources: markerSourcesAs("dropped", spreads) }
    : undefined;
}

function valueShape(context: ShapeContext, ref: WrittenRef): TypeShape | undefined {
  const node = annotationOf(context, ref.node);
  const bindings = node && ts.findAncestor(node, (each) => each === ref.node) ? ref.bindings : NO_BINDINGS;
  return node && confirmedShape(context, partOf(ref, context.types.typeOf(ref)), { node, bindings });
}

function trace(context: ShapeContext, ref: WrittenRef): TypeShape | undefined {
  const { node } = ref;
  if (ts.isIntersectionTypeNode(node))
    return intersectionShape(
      context,
      ref,
      node.types.map((each) => withBindingsOf(ref, each)),
    );
  if (ts.isIndexedAccessTypeNode(node)) return indexedAccessShape(context, ref, node);
  if (ts.isMappedTypeNode(node)) return mappedShape(context, ref, node);
  if (ts.isConditionalTypeNode(node)) return conditionalShape(context, ref, node);
  if (ts.isTupleTypeNode(node)) return spreadTupleShape(context, ref, node);
  return valueShape(context, ref);
}

/** The checker's answer alone. Markers that it may have lost are reported instead of applied. */
export function untracedShape(context: ShapeContext, ref: WrittenRef): TypeShape {
  return unresolvedWithin(context, ref) ?? checkedShape(context, partOf(ref, context.types.typeOf(ref)));
}

export function tracedShape(context: ShapeContext, ref: WrittenRef): TypeShape {
  return trace(context, ref) ?? untracedShape(context, ref);
}
