import { type TS, ts } from "../compiler.js";

export interface TupleElement {
  readonly type: TS.TypeNode;
  readonly isOptional: boolean;
  readonly isSpread: boolean;
}

/** An element is written in one way with a label, and in another without. */
export function tupleElementsOf(tuple: TS.TupleTypeNode): TupleElement[] {
  return tuple.elements.map((element) => {
    if (ts.isNamedTupleMember(element))
      return { type: element.type, isOptional: !!element.questionToken, isSpread: !!element.dotDotDotToken };
    const [isOptional, isSpread] = [ts.isOptionalTypeNode(element), ts.isRestTypeNode(element)];
    return { type: isOptional || isSpread ? (element as TS.RestTypeNode).type : element, isOptional, isSpread };
  });
}
