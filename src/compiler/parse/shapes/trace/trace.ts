// The shape of a type that is not plain. The checker says what it is, and the trace where its parts are written.
import { type TS, ts } from "../../compiler.js";
import { checkedShape, confirmedShape } from "../checked/checked-shape.js";
import { partOf } from "../checked/parts.js";
import { readType } from "../checked/read-type.js";
import { guideTo } from "../guide.js";
import { beside, has, layersAs, NO_BINDINGS, type Shape, type ShapeContext, type WrittenSite } from "../shape.js";
import { tupleElementsOf } from "../tuples.js";
import { isUnresolved, unresolvedWithin } from "../unresolved.js";
import { conditionalShape } from "./conditional.js";
import { indexedAccessShape } from "./indexed-access.js";
import { intersectionShape } from "./intersection.js";
import { mappedShape } from "./mapped.js";
import { annotationOf } from "./values.js";

function spreadTupleShape(context: ShapeContext, site: WrittenSite, tuple: TS.TupleTypeNode): Shape | undefined {
  const elements = tupleElementsOf(tuple).map(({ type, isSpread }) => {
    const element = beside(site, type);
    return { element, spread: isSpread ? context.shapeOf(element) : undefined };
  });
  const spreads = elements.flatMap(({ spread }) => spread ?? []);
  if (!spreads.every((spread) => has(spread, "list"))) return spreads.find(isUnresolved);
  const items = elements.flatMap(({ element, spread }) =>
    spread && has(spread, "list") ? spread.body.items : [element],
  );
  // The checker merges neighbouring spreads, after which the positions no longer line up.
  const shape = readType(context, site, guideTo(context, [{ is: "list", items }]));
  return has(shape, "list") && shape.body.items.length === items.length
    ? { ...shape, layers: layersAs("dropped", spreads) }
    : undefined;
}

function valueShape(context: ShapeContext, site: WrittenSite): Shape | undefined {
  const node = annotationOf(context, site.node);
  const bindings = node && ts.findAncestor(node, (each) => each === site.node) ? site.bindings : NO_BINDINGS;
  return node && confirmedShape(context, partOf(site, context.types.typeOf(site)), { node, bindings });
}

function trace(context: ShapeContext, site: WrittenSite): Shape | undefined {
  const { node } = site;
  if (ts.isIntersectionTypeNode(node))
    return intersectionShape(
      context,
      site,
      node.types.map((each) => beside(site, each)),
    );
  if (ts.isIndexedAccessTypeNode(node)) return indexedAccessShape(context, site, node);
  if (ts.isMappedTypeNode(node)) return mappedShape(context, site, node);
  if (ts.isConditionalTypeNode(node)) return conditionalShape(context, site, node);
  if (ts.isTupleTypeNode(node)) return spreadTupleShape(context, site, node);
  return valueShape(context, site);
}

/** The checker's answer alone. Markers on the way are then reported, not applied. */
export function untracedShape(context: ShapeContext, site: WrittenSite): Shape {
  return unresolvedWithin(context, site) ?? checkedShape(context, partOf(site, context.types.typeOf(site)));
}

export function tracedShape(context: ShapeContext, site: WrittenSite): Shape {
  return trace(context, site) ?? untracedShape(context, site);
}
