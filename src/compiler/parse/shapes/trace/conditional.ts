// type Port = Unwrap<Ports>; // where Unwrap<T> = T extends (infer Item)[] ? Item : T
//
// A conditional type. The branch that the checker takes is read as it is written, so it keeps its markers.
import { nameOf, type TS, ts, typeArgumentsOf, withoutParentheses } from "../../compiler.js";
import { isLibraryNode } from "../../sources/program.js";
import { childrenOf, reach } from "../../sources/reach.js";
import { referencedName } from "../../sources/scope.js";
import { confirmedShape } from "../checked/checked-shape.js";
import { partOf } from "../checked/parts.js";
import {
  argumentOf,
  binding,
  has,
  type MarkerSource,
  markerSourcesAs,
  NO_BINDINGS,
  type ShapeContext,
  type TypeRef,
  type TypeShape,
  withBindingsOf,
  type WrittenRef,
} from "../shape.js";
import { sameParts } from "../type-queries.js";
import { isUnresolved, unresolvedWithin } from "../unresolved.js";
import { confirmedUnion } from "./confirm.js";
import { elementMarkerSources, itemAt, memberMarkerSources } from "./indexed-access.js";

type Inference = readonly [parameter: TS.TypeParameterDeclaration, argument: TypeRef];

export function inferredIn(pattern: TS.Node): TS.TypeParameterDeclaration[] {
  return [...reach([pattern], childrenOf)].filter(ts.isInferTypeNode).map(({ typeParameter }) => typeParameter);
}

/** The written signature of a function type, or of the function that a `typeof` names. */
function signatureOf(
  { types }: ShapeContext,
  { origin }: TypeShape,
): { ref: WrittenRef; node: TS.SignatureDeclaration } | undefined {
  if ("bindings" in origin && ts.isFunctionLike(origin.node)) return { ref: origin, node: origin.node };
  // Of several overloads, the checker infers from the last.
  const type = types.typeOf(origin);
  const node = type.isIntersection() ? undefined : type.getCallSignatures().at(-1)?.declaration;
  return node && !ts.isJSDocSignature(node) ? { ref: { node, bindings: NO_BINDINGS }, node } : undefined;
}

/** Guesses which part of `subject` each `infer` in the pattern matches. The checker confirms the result later. */
function propose(context: ShapeContext, written: TS.TypeNode, subject: TypeRef | undefined): Inference[] {
  const pattern = withoutParentheses(written);
  if (!subject || inferredIn(pattern).length === 0) return [];
  if (ts.isInferTypeNode(pattern)) return [[pattern.typeParameter, subject]];
  if (ts.isTypeOperatorNode(pattern)) return propose(context, pattern.type, subject);
  const shape = context.shapeOf(subject);
  const { body } = shape;
  const inside = (part: TypeRef | undefined, markerSources: readonly MarkerSource[]): TypeRef | undefined =>
    part && markerSources.length > 0 ? { ...partOf(subject, context.types.typeOf(part), part), markerSources } : part;
  const item = (index?: number): TypeRef | undefined =>
    inside(
      body.is === "list" ? itemAt(context, subject, body, index) : body.is === "object" ? body.values : undefined,
      elementMarkerSources(shape),
    );

  if (ts.isArrayTypeNode(pattern)) return propose(context, pattern.elementType, item());
  if (ts.isTupleTypeNode(pattern)) {
    const spread = pattern.elements.findIndex(ts.isRestTypeNode);
    return pattern.elements
      .slice(0, spread < 0 ? undefined : spread)
      .flatMap((each, index) => propose(context, each, item(index)));
  }
  if (ts.isFunctionTypeNode(pattern)) {
    const signature = signatureOf(context, shape);
    return propose(context, pattern.type, signature?.node.type && withBindingsOf(signature.ref, signature.node.type));
  }
  if (ts.isTypeLiteralNode(pattern)) {
    return pattern.members.filter(ts.isPropertySignature).flatMap(({ name, type }) => {
      const member = body.is === "object" && "text" in name ? body.members.get(name.text) : undefined;
      return type && member
        ? propose(context, type, inside(member.type, memberMarkerSources(member, "inherited")))
        : [];
    });
  }
  const name = referencedName(pattern);
  const patternArgs = typeArgumentsOf(pattern);
  const declarations = name ? context.scope.lookUp(name).declarations : [];
  const args = shape.markerSources.find(({ declaration }) => declarations.includes(declaration))?.args;
  // A name with no declaration of the user's is Array or Record, whose last argument is the element.
  const isElement = (index: number): boolean => index === patternArgs.length - 1 && declarations.every(isLibraryNode);
  return patternArgs.flatMap((each, index) =>
    propose(context, each, args ? args[index] : isElement(index) ? item() : undefined),
  );
}

/** The branch that the checker takes, if it takes only one. */
function branchOf(context: ShapeContext, ref: WrittenRef, node: TS.ConditionalTypeNode): TypeRef | undefined {
  const { types } = context;
  const outcomes = types.outcomesOf(ref, node);
  if (outcomes.size !== 1) return undefined;
  if (outcomes.has(false)) return withBindingsOf(ref, node.falseType);
  const byName = new Map<string, Inference>();
  for (const [parameter, argument] of propose(context, node.extendsType, withBindingsOf(ref, node.checkType))) {
    // A name that is inferred in several places is the union of them.
    const earlier = byName.get(parameter.name.text)?.[1];
    byName.set(parameter.name.text, [parameter, earlier ? types.either(earlier, argument) : argument]);
  }
  const scope = [...byName.values()].reduce((outer, inference) => binding(outer, ...inference), ref);
  return withBindingsOf(scope, node.trueType);
}

/** What is written inside any number of `Promise<...>`. */
function promised(context: ShapeContext, ref: TypeRef): TypeRef {
  const { origin } = context.shapeOf(ref);
  const isPromise = /^Promise(Like)?$/.test(referencedName(origin.node)?.getText() ?? "");
  const [value] = isPromise ? typeArgumentsOf(origin.node) : [];
  return value && "bindings" in origin ? promised(context, withBindingsOf(origin, value)) : ref;
}

export function conditionalShape(
  context: ShapeContext,
  ref: WrittenRef,
  node: TS.ConditionalTypeNode,
): TypeShape | undefined {
  const { types } = context;
  const subjectRef = withBindingsOf(ref, node.checkType);
  const subject = context.shapeOf(subjectRef);
  const unresolved = isUnresolved(subject) ? subject : unresolvedWithin(context, withBindingsOf(ref, node.extendsType));
  if (unresolved) return unresolved;

  const type = types.typeOf(ref);
  // Awaited goes through the callbacks of `then`, where there is no written type to follow.
  const awaited = isLibraryNode(node) && nameOf(node.parent) === "Awaited" && promised(context, subjectRef);
  const value = awaited && confirmedShape(context, partOf(ref, type), awaited);
  if (value) return value;
  const distributed = argumentOf(ref, withoutParentheses(node.checkType))?.parameter;
  if (distributed && has(subject, "union")) {
    // If the result is the same union, as for DeepPartial on literals, the written order is kept. Exclude never keeps
    // it.
    const isUnchanged = !isLibraryNode(node) && sameParts(type, types.typeOf(subjectRef));
    const members = subject.body.members.map((member) => binding(ref, distributed, member));
    const markerSources = isUnchanged ? subject.markerSources : markerSourcesAs("dropped", [subject]);
    return confirmedUnion(context, ref, { members, ordered: isUnchanged && subject.body.ordered }, markerSources);
  }
  // Json is recursive, so a type such as DeepPartial would expand it without end, only to give Json again.
  const isJson = distributed && has(subject, "scalar") && subject.body.name === "Json";
  if (isJson && types.checker.isTypeAssignableTo(types.typeOf(subjectRef), type)) return subject;
  const branch = branchOf(context, ref, node);
  return branch && types.same(types.typeOf(branch), type) ? context.shapeOf(branch) : undefined;
}
