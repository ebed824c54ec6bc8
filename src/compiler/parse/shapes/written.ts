// The shape of a type as it is written.
import { narrowInteger } from "../../../core/json.js";
import type { LeafType } from "../../model/api.js";
import { type TS, ts } from "../compiler.js";
import { kubernetesLeaf } from "../kubernetes/shapes.js";
import { referencedName } from "../sources/scope.js";
import { conditionalShape } from "./conditional.js";
import { indexedAccessShape } from "./indexed-access.js";
import { intersectionShape } from "./intersection.js";
import { mappedShape } from "./mapped.js";
import { objectShape } from "./members.js";
import { referenceShape, shapeByChecker } from "./references.js";
import { bare, beside, type Shape, type ShapeContext, type Site, unsupported, type WrittenSite } from "./shape.js";
import { notJson } from "./standard-names.js";

const { SyntaxKind } = ts;

const KEYWORDS = new Map<TS.SyntaxKind, LeafType>([
  [SyntaxKind.StringKeyword, { is: "scalar", name: "string" }],
  [SyntaxKind.NumberKeyword, { is: "scalar", name: "number" }],
  [SyntaxKind.BooleanKeyword, { is: "scalar", name: "boolean" }],
  [SyntaxKind.UnknownKeyword, { is: "scalar", name: "unknown" }],
  [SyntaxKind.AnyKeyword, { is: "scalar", name: "unknown" }],
  [SyntaxKind.ObjectKeyword, { is: "scalar", name: "RawExtension" }],
  [SyntaxKind.TrueKeyword, { is: "literal", value: true }],
  [SyntaxKind.FalseKeyword, { is: "literal", value: false }],
  [SyntaxKind.NullKeyword, { is: "null" }],
  [SyntaxKind.UndefinedKeyword, { is: "undefined" }],
  [SyntaxKind.VoidKeyword, { is: "undefined" }],
  [SyntaxKind.NeverKeyword, { is: "never" }],
]);

const NOT_JSON = new Map<TS.SyntaxKind, string>([
  [SyntaxKind.BigIntKeyword, "bigint"],
  [SyntaxKind.SymbolKeyword, "symbol"],
  [SyntaxKind.FunctionType, "function"],
  [SyntaxKind.ConstructorType, "function"],
  [SyntaxKind.MethodSignature, "function"],
]);

function literalOf(node: TS.Node, sign = 1): LeafType | undefined {
  if (ts.isStringLiteralLike(node)) return { is: "literal", value: node.text };
  if (ts.isPrefixUnaryExpression(node) && node.operator === SyntaxKind.MinusToken)
    return literalOf(node.operand, -sign);
  if (!ts.isNumericLiteral(node)) return KEYWORDS.get(node.kind);
  // `text` has been through a double, which loses the last digits of a 64-bit value.
  const digits = node.getText().replaceAll("_", "");
  const value = /^\d+$/.test(digits) ? narrowInteger(BigInt(sign) * BigInt(digits)) : sign * Number(node.text) + 0;
  return { is: "literal", value };
}

function tupleShape(context: ShapeContext, site: WrittenSite, tuple: TS.TupleTypeNode): Shape {
  const items: Site[] = [];
  let minItems = 0;
  let maxItems = 0;
  for (const element of tuple.elements) {
    const named = ts.isNamedTupleMember(element) ? element : undefined;
    const wrapped = named !== undefined || ts.isRestTypeNode(element) || ts.isOptionalTypeNode(element);
    const item = beside(site, wrapped ? (element as TS.RestTypeNode).type : element);
    if (ts.isRestTypeNode(element) || named?.dotDotDotToken) {
      const { body } = context.shapeOf(item);
      if (body.is !== "list") return shapeByChecker(context, site);
      items.push(...body.items);
      minItems += body.minItems ?? 0;
      maxItems += body.maxItems ?? Infinity;
    } else {
      items.push(item);
      minItems += ts.isOptionalTypeNode(element) || named?.questionToken ? 0 : 1;
      maxItems += 1;
    }
  }
  return bare(
    { is: "list", items, minItems: minItems || undefined, maxItems: maxItems === Infinity ? undefined : maxItems },
    site,
  );
}

export function writtenShape(context: ShapeContext, site: WrittenSite): Shape {
  const { node } = site;
  const inner = (child: TS.Node): WrittenSite => beside(site, child);
  const value = ts.isLiteralTypeNode(node) ? node.literal : ts.isEnumMember(node) ? node.initializer : node;
  const leaf = kubernetesLeaf(node) ?? (value && literalOf(value));
  if (leaf) return bare(leaf, site);
  const refused = NOT_JSON.get(node.kind);
  if (refused) return notJson(refused, site);

  const name = referencedName(node);
  if (name) return referenceShape(context, site, name);
  if (ts.isArrayTypeNode(node)) return bare({ is: "list", items: [inner(node.elementType)] }, site);
  if (ts.isTypeLiteralNode(node)) return objectShape(context, site, [site], []);
  if (ts.isUnionTypeNode(node)) return bare({ is: "union", members: node.types.map(inner), ordered: true }, site);
  if (ts.isIntersectionTypeNode(node)) return intersectionShape(context, site, node.types.map(inner));
  if (ts.isTupleTypeNode(node)) return tupleShape(context, site, node);
  if (
    ts.isParenthesizedTypeNode(node) ||
    (ts.isTypeOperatorNode(node) && node.operator === SyntaxKind.ReadonlyKeyword)
  ) {
    return context.shapeOf(inner(node.type));
  }
  if (ts.isIndexedAccessTypeNode(node)) return indexedAccessShape(context, site, node);
  if (ts.isMappedTypeNode(node)) return mappedShape(context, site, node);
  if (ts.isConditionalTypeNode(node)) return conditionalShape(context, site, node);
  const untyped =
    ts.isPropertySignature(node) || ((ts.isPropertyDeclaration(node) || ts.isParameter(node)) && !node.initializer);
  if (untyped) return unsupported("it has no type", "Give it one; unknown accepts any value.", site);
  return shapeByChecker(context, site);
}
