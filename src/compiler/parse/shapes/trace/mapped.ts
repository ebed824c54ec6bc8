// type Patch = { [K in keyof Spec]?: Spec[K] };
//
// A mapped type, as Pick, Omit, Partial, Required and Record all are. Each value is read from the template after the
// colon, with the key filled in.
import { mappedKeyOf, type TS, ts, withoutParentheses } from "../../compiler.js";
import { isLibraryNode } from "../../sources/program.js";
import { isPackageFile } from "../../sources/source-set.js";
import { partOf } from "../checked/parts.js";
import { readType } from "../checked/read-type.js";
import {
  argumentOf,
  binding,
  has,
  type MarkerSource,
  markerSourcesAs,
  type Member,
  type MemberDeclaration,
  type ObjectForm,
  type ShapeContext,
  type TypeRef,
  type TypeShape,
  withBindingsOf,
  type WrittenRef,
} from "../shape.js";
import type { SyntaxHints } from "../syntax-hints.js";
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
function sourceOf(ref: WrittenRef, constraint: TS.TypeNode): TS.TypeNode | undefined {
  const parameter = argumentOf(ref, constraint)?.parameter;
  return (
    keyofOperand(constraint) ??
    (parameter && ts.isTypeParameterDeclaration(parameter) ? keyofOperand(parameter.constraint) : undefined)
  );
}

/** The token that follows a comment above `[K in ...]`, if that comment may have a marker. */
export function markedToken(node: TS.MappedTypeNode): TS.Node[] {
  if (isPackageFile(node.getSourceFile().fileName) || isLibraryNode(node)) return [];
  return node
    .getChildren()
    .slice(1, 2)
    .filter((token) => /[@+][a-zA-Z]/.test(token.getFullText()));
}

function hintsFor(
  context: ShapeContext,
  ref: WrittenRef,
  node: TS.MappedTypeNode,
  template: TS.Node,
  source: TypeShape | undefined,
): SyntaxHints {
  const { checker } = context.types;
  const object = source && has(source, "object") ? source.body : undefined;
  const accesses = unwrappedAccesses(context.scope, template);
  const valueFor = (type: TS.Type, member?: Member): TypeRef =>
    withBindingsOf(binding(ref, node.typeParameter, { node, type, mapping: member && { member, accesses } }), template);
  const carried = (declaration: MemberDeclaration): MemberDeclaration => {
    if (accesses[0] === template || declaration.value === "other") return declaration;
    return { ...declaration, value: accesses.length > 0 ? "similar" : "other" };
  };
  const tokens = markedToken(node);
  const elementFor = (key: TS.Type): TypeRef => {
    const value = valueFor(key);
    const markerSources = tokens.map((declaration): MarkerSource => ({ declaration, role: "inherited", args: [] }));
    return markerSources.length > 0 ? { ...partOf(ref, context.types.typeOf(value), value), markerSources } : value;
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

/** The declarations of a type and its alternatives, as dropped: their markers do not apply to a type mapped from it. */
function droppedFrom(context: ShapeContext, ref: TypeRef | undefined): MarkerSource[] {
  const shapes = ref ? [ref, ...context.alternativesOf(ref)].map((each) => context.shapeOf(each)) : [];
  return markerSourcesAs("dropped", shapes);
}

/** `any` and RawExtension have no members, but they have keys, whose values a mapped type may narrow. */
function hasKeys({ types }: ShapeContext, ref: TypeRef, sourceRef: TypeRef, source: TypeShape): boolean {
  if (!has(source, "scalar")) return false;
  const type = types.typeOf(sourceRef);
  if (type.flags & ts.TypeFlags.Any) return true;
  return source.body.name === "RawExtension" && !types.checker.isTypeAssignableTo(type, types.typeOf(ref));
}

/** With an index signature, `keyof` is just `string`, so `Omit` gives a map and loses all named fields. */
function swallowedFields(source: TypeShape | undefined, { members }: ObjectForm): MarkerSource[] {
  const fields = source && has(source, "object") ? [...source.body.members.values()] : [];
  return fields
    .filter(({ name }) => !members.has(name))
    .flatMap(({ declarations }) => declarations.map(({ node }) => ({ declaration: node, role: "dropped", args: [] })));
}

export function mappedShape(context: ShapeContext, ref: WrittenRef, node: TS.MappedTypeNode): TypeShape | undefined {
  const { types } = context;
  const {
    typeParameter: { constraint },
    type: template,
    nameType,
  } = node;
  if (!constraint || !template) return undefined;
  const sourceNode = sourceOf(ref, constraint);
  const sourceRef = sourceNode && withBindingsOf(ref, sourceNode);
  const source = sourceRef && context.shapeOf(sourceRef);
  if (source && has(source, "error")) return source;

  // Over `keyof T`, TypeScript goes into a union and maps a list's items.
  const parameter = sourceNode && keyofOperand(constraint) && argumentOf(ref, sourceNode)?.parameter;
  if (parameter && source && !has(source, "object") && !hasKeys(context, ref, sourceRef, source)) {
    // TypeScript leaves a primitive unmapped. Int32 and Date are treated the same, since nobody means to map their
    // methods.
    if (!has(source, "union") && !has(source, "list")) return source;
    const markerSources = sameParts(types.typeOf(ref), types.typeOf(sourceRef))
      ? source.markerSources
      : markerSourcesAs("dropped", [source]);
    if (has(source, "list"))
      return { ...readType(context, ref, hintsFor(context, ref, node, template, source)), markerSources };
    const members = source.body.members.map((member) => binding(ref, parameter, member));
    return confirmedUnion(context, ref, { ...source.body, members }, markerSources);
  }
  // Where the keys are those of the source, a name that does not resolve is reported at the source's own field.
  const keys = keyofOperand(constraint) ? undefined : withBindingsOf(ref, constraint);
  const unresolved =
    (keys && unresolvedWithin(context, keys)) ?? (nameType && unresolvedWithin(context, withBindingsOf(ref, nameType)));
  if (unresolved) return unresolved;
  const hints = hintsFor(context, ref, node, template, source);
  const sourceKeys = source && has(source, "object") ? source.body.keys : undefined;
  const shape = readType(context, ref, { ...hints, keys: sourceKeys ?? keys });
  const isMap = has(shape, "object") && shape.body.values !== undefined;
  const dropped = droppedFrom(context, sourceRef);
  return {
    ...shape,
    markerSources: isMap && !nameType ? [...dropped, ...swallowedFields(source, shape.body)] : dropped,
  };
}
