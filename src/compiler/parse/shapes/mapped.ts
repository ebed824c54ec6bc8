// The shape of a mapped type, which Pick, Omit, Partial, Required and Record all are. The checker gives
// the keys; each value is the written template with the key filled in.
import { mappedKeyOf, type TS, ts, withoutParentheses } from "../compiler.js";
import { isDataProperty, partsOf, sameType } from "./checked.js";
import { argumentOf, shapeByChecker, unresolvedWithin } from "./references.js";
import {
  bare,
  beside,
  binding,
  has,
  layersAs,
  type Member,
  type MemberDeclaration,
  type Shape,
  type ShapeContext,
  type Site,
  type WrittenSite,
} from "./shape.js";
import { unwrappedAccesses } from "./template.js";

function keyofOperand(node: TS.TypeNode | undefined): TS.TypeNode | undefined {
  const inner = node && withoutParentheses(node);
  return inner && ts.isTypeOperatorNode(inner) && inner.operator === ts.SyntaxKind.KeyOfKeyword
    ? inner.type
    : undefined;
}

/** The type whose members are mapped: the T of `K in keyof T`, or of `P in K` where `K extends keyof T`. */
function sourceOf(site: WrittenSite, constraint: TS.TypeNode): TS.TypeNode | undefined {
  return keyofOperand(constraint) ?? keyofOperand(argumentOf(site, constraint)?.parameter.constraint);
}

/** Over `keyof T`, TypeScript leaves a primitive as it is, maps a list's items and goes into a union. */
function overNonObject(
  context: ShapeContext,
  site: WrittenSite,
  node: TS.MappedTypeNode,
  operand: TS.TypeNode,
): Shape | undefined {
  const parameter = argumentOf(site, operand)?.parameter;
  const source = context.shapeOf(beside(site, operand));
  const { body } = source;
  if (!parameter || body.is === "object") return undefined;
  const isContainer = body.is === "union" || body.is === "list";
  if (!isContainer || sameType(context.typeOf(site), context.typeOf(beside(site, operand)))) return source;
  const layers = layersAs("dropped", [source]);
  if (body.is === "union") {
    return {
      body: { ...body, members: body.members.map((member) => binding(site, parameter, member)) },
      origin: site,
      layers,
    };
  }
  const anyIndex = { node, type: context.checker().getNumberType() };
  const item = beside(binding(site, node.typeParameter, anyIndex), node.type ?? node);
  const minItems =
    node.questionToken && node.questionToken.kind !== ts.SyntaxKind.MinusToken ? undefined : body.minItems;
  return { body: { ...body, items: [item], minItems }, origin: site, layers };
}

/** What `-?` makes of a type. Unlike Exclude, it keeps the written order. */
export function definedShape(context: ShapeContext, site: Site): Shape {
  const shape = context.shapeOf(site);
  if (!has(shape, "union")) return has(shape, "undefined") ? bare({ is: "never" }, site) : shape;
  const members = shape.body.members
    .filter((each) => !has(context.shapeOf(each), "undefined"))
    .map((each) => context.defined(each));
  const [only] = members;
  if (!only || members.length > 1) return { ...shape, body: { ...shape.body, members } };
  const inner = context.shapeOf(only);
  return { ...inner, layers: [...inner.layers, ...shape.layers] };
}

export function mappedShape(context: ShapeContext, site: WrittenSite, node: TS.MappedTypeNode): Shape {
  const { typeParameter, type: template, nameType, questionToken } = node;
  const { constraint } = typeParameter;
  if (!constraint || !template) return shapeByChecker(context, site);
  const sourceNode = sourceOf(site, constraint);
  const source = sourceNode && context.shapeOf(beside(site, sourceNode));
  if (source && has(source, "error")) return source;
  const special = sourceNode && keyofOperand(constraint) && overNonObject(context, site, node, sourceNode);
  // Where the keys are those of the source, a name that does not resolve is reported at the source's own field.
  const unresolved = keyofOperand(constraint) ? undefined : unresolvedWithin(context, beside(site, constraint));
  const settled = special ?? unresolved ?? (nameType && unresolvedWithin(context, beside(site, nameType)));
  if (settled) return settled;

  const checker = context.checker();
  const result = context.typeOf(site);
  const sourceObject = source && has(source, "object") ? source.body : undefined;
  const accesses = unwrappedAccesses(context.scope, template);
  const valueFor = (type: TS.Type, member?: Member): Site =>
    beside(binding(site, typeParameter, { node, type, mapping: member && { member, accesses } }), template);
  const carried = (declaration: MemberDeclaration): MemberDeclaration => {
    if (accesses[0] === template || declaration.value === "other") return declaration;
    return { ...declaration, value: accesses.length > 0 ? "similar" : "other" };
  };
  const requires = questionToken?.kind === ts.SyntaxKind.MinusToken;
  const members = checker
    .getPropertiesOfType(result)
    .filter(isDataProperty)
    .map((property): Member => {
      const key = mappedKeyOf(property) ?? checker.getStringLiteralType(property.name);
      const mapping =
        key.isStringLiteral() || key.isNumberLiteral() ? sourceObject?.members.get(String(key.value)) : undefined;
      const optional = (property.flags & ts.SymbolFlags.Optional) !== 0;
      const mayBeUndefined = (): boolean =>
        partsOf(checker.getTypeOfSymbol(property)).some(({ flags }) => flags & ts.TypeFlags.Undefined);
      return {
        name: property.name,
        type: requires && mapping?.optional ? context.defined(valueFor(key, mapping)) : valueFor(key, mapping),
        optional,
        definite: !optional && (requires || mapping?.definite === true) && !mayBeUndefined(),
        declarations: mapping?.declarations.map(carried) ?? [],
      };
    });
  const index = checker.getIndexInfosOfType(result).find(({ keyType }) => !(keyType.flags & ts.TypeFlags.ESSymbolLike));
  const body = {
    is: "object",
    members: new Map(members.map((member) => [member.name, member])),
    values: index && valueFor(index.keyType),
    errors: sourceObject?.errors ?? [],
  } as const;
  return { body, origin: site, layers: source ? layersAs("dropped", [source]) : [] };
}
