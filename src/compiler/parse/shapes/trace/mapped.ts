// A mapped type, which Pick, Omit, Partial, Required and Record all are. Each value is written as the template, with
// the key filled in.
import { mappedKeyOf, type TS, ts, withoutParentheses } from "../../compiler.js";
import { isLibraryNode } from "../../sources/program.js";
import { isPackageFile } from "../../sources/source-set.js";
import { partOf } from "../checked/parts.js";
import { readType } from "../checked/read-type.js";
import type { Guide } from "../guide.js";
import {
  argumentOf,
  beside,
  binding,
  has,
  type Layer,
  layersAs,
  type Member,
  type MemberDeclaration,
  type ObjectForm,
  type Shape,
  type ShapeContext,
  type Site,
  type WrittenSite,
} from "../shape.js";
import { sameParts } from "../type-queries.js";
import { unresolvedWithin } from "../unresolved.js";
import { confirmedUnion } from "./confirm.js";
import { unwrappedAccesses } from "./template.js";

function keyofOperand(node: TS.TypeNode | undefined): TS.TypeNode | undefined {
  const inner = node && withoutParentheses(node);
  return inner && ts.isTypeOperatorNode(inner) && inner.operator === ts.SyntaxKind.KeyOfKeyword
    ? inner.type
    : undefined;
}

/** The type whose members are mapped: the T of `K in keyof T`, or of `P in K` where `K extends keyof T`. */
function sourceOf(site: WrittenSite, constraint: TS.TypeNode): TS.TypeNode | undefined {
  const parameter = argumentOf(site, constraint)?.parameter;
  return (
    keyofOperand(constraint) ??
    (parameter && ts.isTypeParameterDeclaration(parameter) ? keyofOperand(parameter.constraint) : undefined)
  );
}

/** The token that a comment above `[K in ...]` stands before, if that comment may have a marker. */
export function markedToken(node: TS.MappedTypeNode): TS.Node[] {
  if (isPackageFile(node.getSourceFile().fileName) || isLibraryNode(node)) return [];
  return node
    .getChildren()
    .slice(1, 2)
    .filter((token) => /[@+][a-zA-Z]/.test(token.getFullText()));
}

function guideFor(
  context: ShapeContext,
  site: WrittenSite,
  node: TS.MappedTypeNode,
  template: TS.Node,
  source: Shape | undefined,
): Guide {
  const { checker } = context.types;
  const object = source && has(source, "object") ? source.body : undefined;
  const accesses = unwrappedAccesses(context.scope, template);
  const valueFor = (type: TS.Type, member?: Member): Site =>
    beside(binding(site, node.typeParameter, { node, type, mapping: member && { member, accesses } }), template);
  const carried = (declaration: MemberDeclaration): MemberDeclaration => {
    if (accesses[0] === template || declaration.value === "other") return declaration;
    return { ...declaration, value: accesses.length > 0 ? "similar" : "other" };
  };
  const tokens = markedToken(node);
  const elementFor = (key: TS.Type): Site => {
    const value = valueFor(key);
    const layers = tokens.map((declaration): Layer => ({ declaration, role: "inherited", args: [] }));
    return layers.length > 0 ? { ...partOf(site, context.types.typeOf(value), value), layers } : value;
  };
  return {
    member(property) {
      const key = mappedKeyOf(property) ?? checker.getStringLiteralType(property.name);
      const name = key.isStringLiteral() || key.isNumberLiteral() ? String(key.value) : undefined;
      const mapped = name === undefined ? undefined : object?.members.get(name);
      return {
        key: mapped ? mapped.key : accesses.length > 0 ? name : undefined,
        type: valueFor(key, mapped),
        definite: node.questionToken?.kind === ts.SyntaxKind.MinusToken || mapped?.definite === true,
        declarations: [
          ...tokens.map((token): MemberDeclaration => ({ node: token, value: "own" })),
          ...(mapped?.declarations.map(carried) ?? []),
        ],
      };
    },
    values: elementFor,
    item: (index, isRest) => elementFor(isRest ? checker.getNumberType() : checker.getStringLiteralType(String(index))),
    errors: object?.errors,
  };
}

/** The markers on a type and on its alternatives. They do not hold for what is mapped from it. */
function droppedFrom(context: ShapeContext, site: Site | undefined): Layer[] {
  const shapes = site ? [site, ...context.alternativesOf(site)].map((each) => context.shapeOf(each)) : [];
  return layersAs("dropped", shapes);
}

/** `any` and RawExtension have no members, but they have keys, whose values a mapped type may narrow. */
function hasKeys({ types }: ShapeContext, site: Site, sourceSite: Site, source: Shape): boolean {
  if (!has(source, "scalar")) return false;
  const type = types.typeOf(sourceSite);
  if (type.flags & ts.TypeFlags.Any) return true;
  return source.body.name === "RawExtension" && !types.checker.isTypeAssignableTo(type, types.typeOf(site));
}

/** Beside an index signature, `keyof` has no names, so `Omit` makes a map and keeps none of the fields. */
function swallowedFields(source: Shape | undefined, { members }: ObjectForm): Layer[] {
  const fields = source && has(source, "object") ? [...source.body.members.values()] : [];
  return fields
    .filter(({ name }) => !members.has(name))
    .flatMap(({ declarations }) => declarations.map(({ node }) => ({ declaration: node, role: "dropped", args: [] })));
}

export function mappedShape(context: ShapeContext, site: WrittenSite, node: TS.MappedTypeNode): Shape | undefined {
  const { types } = context;
  const {
    typeParameter: { constraint },
    type: template,
    nameType,
  } = node;
  if (!constraint || !template) return undefined;
  const sourceNode = sourceOf(site, constraint);
  const sourceSite = sourceNode && beside(site, sourceNode);
  const source = sourceSite && context.shapeOf(sourceSite);
  if (source && has(source, "error")) return source;

  // Over `keyof T`, TypeScript goes into a union and maps a list's items.
  const parameter = sourceNode && keyofOperand(constraint) && argumentOf(site, sourceNode)?.parameter;
  if (parameter && source && !has(source, "object") && !hasKeys(context, site, sourceSite, source)) {
    // It leaves a primitive alone. So it is with Int32 and Date here, whose methods are not what anyone means to map.
    if (!has(source, "union") && !has(source, "list")) return source;
    const layers = sameParts(types.typeOf(site), types.typeOf(sourceSite))
      ? source.layers
      : layersAs("dropped", [source]);
    if (has(source, "list"))
      return { ...readType(context, site, guideFor(context, site, node, template, source)), layers };
    const members = source.body.members.map((member) => binding(site, parameter, member));
    return confirmedUnion(context, site, { ...source.body, members }, layers);
  }
  // Where the keys are those of the source, a name that does not resolve is reported at the source's own field.
  const keys = keyofOperand(constraint) ? undefined : beside(site, constraint);
  const unresolved =
    (keys && unresolvedWithin(context, keys)) ?? (nameType && unresolvedWithin(context, beside(site, nameType)));
  if (unresolved) return unresolved;
  const guide = guideFor(context, site, node, template, source);
  const sourceKeys = source && has(source, "object") ? source.body.keys : undefined;
  const shape = readType(context, site, { ...guide, keys: sourceKeys ?? keys });
  const isMap = has(shape, "object") && shape.body.values !== undefined;
  const dropped = droppedFrom(context, sourceSite);
  return { ...shape, layers: isMap && !nameType ? [...dropped, ...swallowedFields(source, shape.body)] : dropped };
}
