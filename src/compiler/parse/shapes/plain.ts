// Reads the types whose syntax says all that the checker would. docs/reference/types.md lists them.
import type { LeafType } from "../../model/api.js";
import { numberOf, type TS, ts } from "../compiler.js";
import { kubernetesLeaf } from "../kubernetes/shapes.js";
import { referencedName } from "../sources/scope.js";
import { areDisjointObjects, combineObjects, objectShape } from "./members.js";
import { referenceShape } from "./references.js";
import {
  argumentOf,
  bare,
  markerSourcesAs,
  type ShapeContext,
  type TypeShape,
  unsupported,
  withBindingsOf,
  type WrittenRef,
} from "./shape.js";
import { notJson } from "./standard-names.js";
import { tupleElementsOf } from "./tuples.js";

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

function leafOf(node: TS.Node): LeafType | undefined {
  const value = ts.isStringLiteralLike(node) ? node.text : numberOf(node);
  return value === undefined ? KEYWORDS.get(node.kind) : { is: "literal", value };
}

/** A tuple is plain unless it spreads something other than one `T[]` at its end. */
function plainTuple(ref: WrittenRef, tuple: TS.TupleTypeNode): TypeShape | undefined {
  const elements = tupleElementsOf(tuple);
  const last = elements.at(-1);
  const rest = last?.isSpread && ts.isArrayTypeNode(last.type) ? last.type.elementType : undefined;
  const fixed = rest ? elements.slice(0, -1) : elements;
  if (fixed.some(({ isSpread }) => isSpread)) return undefined;
  const items = [...fixed.map(({ type }) => type), ...(rest ? [rest] : [])].map((node) => withBindingsOf(ref, node));
  const minItems = fixed.filter(({ isOptional }) => !isOptional).length || undefined;
  return bare({ is: "list", items, minItems, maxItems: rest ? undefined : fixed.length }, ref);
}

function plainIntersection(
  context: ShapeContext,
  ref: WrittenRef,
  node: TS.IntersectionTypeNode,
): TypeShape | undefined {
  const parts = node.types.map((each) => context.shapeOf(withBindingsOf(ref, each)));
  // `T & {}` is not a new object, but T itself.
  const addsNothing = parts.some(
    ({ body, markerSources }) => body.is === "object" && body.members.size + markerSources.length === 0,
  );
  if (addsNothing || !areDisjointObjects(parts) || new Set(parts.map(({ body }) => body)).size < parts.length)
    return undefined;
  return {
    body: combineObjects(context, parts),
    origin: ref,
    markerSources: markerSourcesAs("inherited", parts.toReversed()),
  };
}

/** Returns undefined for a type that only the checker can read. */
export function plainShape(context: ShapeContext, ref: WrittenRef): TypeShape | undefined {
  const { node } = ref;
  const inner = (child: TS.Node): WrittenRef => withBindingsOf(ref, child);
  const value = ts.isLiteralTypeNode(node) ? node.literal : ts.isEnumMember(node) ? node.initializer : node;
  const leaf = kubernetesLeaf(node) ?? (value && leafOf(value));
  if (leaf) return bare(leaf, ref);
  const refused = NOT_JSON.get(node.kind);
  if (refused) return notJson(refused, ref);

  const argument = argumentOf(ref, node);
  if (argument) return context.shapeOf(argument.ref);
  const name = referencedName(node);
  if (name) return referenceShape(context, ref, name);
  if (ts.isArrayTypeNode(node)) return bare({ is: "list", items: [inner(node.elementType)] }, ref);
  if (ts.isTypeLiteralNode(node)) return objectShape(context, ref, [ref], []);
  if (ts.isUnionTypeNode(node)) return bare({ is: "union", members: node.types.map(inner), ordered: true }, ref);
  if (ts.isIntersectionTypeNode(node)) return plainIntersection(context, ref, node);
  if (ts.isTupleTypeNode(node)) return plainTuple(ref, node);
  if (
    ts.isParenthesizedTypeNode(node) ||
    (ts.isTypeOperatorNode(node) && node.operator === SyntaxKind.ReadonlyKeyword)
  ) {
    return context.shapeOf(inner(node.type));
  }
  const untyped =
    ts.isPropertySignature(node) || ((ts.isPropertyDeclaration(node) || ts.isParameter(node)) && !node.initializer);
  return untyped ? unsupported("it has no type", "Give it one; unknown accepts any value.", ref) : undefined;
}
