// `A extends B ? C : D`. The branch that the checker takes is read as it is written.
import { nameOf, type TS, ts, typeArgumentsOf, withoutParentheses } from "../../compiler.js";
import { isLibraryNode } from "../../sources/program.js";
import { childrenOf, reach } from "../../sources/reach.js";
import { referencedName } from "../../sources/scope.js";
import { confirmedShape } from "../checked/checked-shape.js";
import { partOf } from "../checked/parts.js";
import {
  argumentOf,
  beside,
  binding,
  has,
  type Layer,
  layersAs,
  NO_BINDINGS,
  type Shape,
  type ShapeContext,
  type Site,
  type WrittenSite,
} from "../shape.js";
import { sameParts } from "../type-queries.js";
import { isUnresolved, unresolvedWithin } from "../unresolved.js";
import { confirmedUnion } from "./confirm.js";
import { elementLayers, itemAt, memberLayers } from "./indexed-access.js";

type Inference = readonly [parameter: TS.TypeParameterDeclaration, argument: Site];

export function inferredIn(pattern: TS.Node): TS.TypeParameterDeclaration[] {
  return [...reach([pattern], childrenOf)].filter(ts.isInferTypeNode).map(({ typeParameter }) => typeParameter);
}

/** The written signature of a function type, or of the function that a `typeof` names. */
function signatureOf(
  { types }: ShapeContext,
  { origin }: Shape,
): { site: WrittenSite; node: TS.SignatureDeclaration } | undefined {
  if ("bindings" in origin && ts.isFunctionLike(origin.node)) return { site: origin, node: origin.node };
  // Of several overloads, the checker infers from the last.
  const type = types.typeOf(origin);
  const node = type.isIntersection() ? undefined : type.getCallSignatures().at(-1)?.declaration;
  return node && !ts.isJSDocSignature(node) ? { site: { node, bindings: NO_BINDINGS }, node } : undefined;
}

/** The parts of `subject` that stand where `pattern` has `infer`. It is a proposal, for the checker to confirm. */
function propose(context: ShapeContext, written: TS.TypeNode, subject: Site | undefined): Inference[] {
  const pattern = withoutParentheses(written);
  if (!subject || inferredIn(pattern).length === 0) return [];
  if (ts.isInferTypeNode(pattern)) return [[pattern.typeParameter, subject]];
  if (ts.isTypeOperatorNode(pattern)) return propose(context, pattern.type, subject);
  const shape = context.shapeOf(subject);
  const { body } = shape;
  const inside = (part: Site | undefined, layers: readonly Layer[]): Site | undefined =>
    part && layers.length > 0 ? { ...partOf(subject, context.types.typeOf(part), part), layers } : part;
  const item = (index?: number): Site | undefined =>
    inside(
      body.is === "list" ? itemAt(context, subject, body, index) : body.is === "object" ? body.values : undefined,
      elementLayers(shape),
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
    return propose(context, pattern.type, signature?.node.type && beside(signature.site, signature.node.type));
  }
  if (ts.isTypeLiteralNode(pattern)) {
    return pattern.members.filter(ts.isPropertySignature).flatMap(({ name, type }) => {
      const member = body.is === "object" && "text" in name ? body.members.get(name.text) : undefined;
      return type && member ? propose(context, type, inside(member.type, memberLayers(member, "inherited"))) : [];
    });
  }
  const name = referencedName(pattern);
  const patternArgs = typeArgumentsOf(pattern);
  const declarations = name ? context.scope.lookUp(name).declarations : [];
  const args = shape.layers.find(({ declaration }) => declarations.includes(declaration))?.args;
  // With no declaration in sight it is Array or Record, whose last argument is the element.
  const isElement = (index: number): boolean => index === patternArgs.length - 1 && declarations.every(isLibraryNode);
  return patternArgs.flatMap((each, index) =>
    propose(context, each, args ? args[index] : isElement(index) ? item() : undefined),
  );
}

/** The branch that the checker takes, if it takes only one. */
function branchOf(context: ShapeContext, site: WrittenSite, node: TS.ConditionalTypeNode): Site | undefined {
  const { types } = context;
  const outcomes = types.outcomesOf(site, node);
  if (outcomes.size !== 1) return undefined;
  if (outcomes.has(false)) return beside(site, node.falseType);
  const byName = new Map<string, Inference>();
  for (const [parameter, argument] of propose(context, node.extendsType, beside(site, node.checkType))) {
    // A name that is inferred in several places stands for any of them.
    const earlier = byName.get(parameter.name.text)?.[1];
    byName.set(parameter.name.text, [parameter, earlier ? types.either(earlier, argument) : argument]);
  }
  const scope = [...byName.values()].reduce((outer, inference) => binding(outer, ...inference), site);
  return beside(scope, node.trueType);
}

/** What is written inside any number of `Promise<...>`. */
function promised(context: ShapeContext, site: Site): Site {
  const { origin } = context.shapeOf(site);
  const isPromise = /^Promise(Like)?$/.test(referencedName(origin.node)?.getText() ?? "");
  const [value] = isPromise ? typeArgumentsOf(origin.node) : [];
  return value && "bindings" in origin ? promised(context, beside(origin, value)) : site;
}

export function conditionalShape(
  context: ShapeContext,
  site: WrittenSite,
  node: TS.ConditionalTypeNode,
): Shape | undefined {
  const { types } = context;
  const subjectSite = beside(site, node.checkType);
  const subject = context.shapeOf(subjectSite);
  const unresolved = isUnresolved(subject) ? subject : unresolvedWithin(context, beside(site, node.extendsType));
  if (unresolved) return unresolved;

  const type = types.typeOf(site);
  // Awaited goes through the callbacks of `then`, where there is no written type to follow.
  const awaited = isLibraryNode(node) && nameOf(node.parent) === "Awaited" && promised(context, subjectSite);
  const value = awaited && confirmedShape(context, partOf(site, type), awaited);
  if (value) return value;
  const distributed = argumentOf(site, withoutParentheses(node.checkType))?.parameter;
  if (distributed && has(subject, "union")) {
    // One that changes nothing, as DeepPartial on a union of literals, keeps the written order. Exclude never does.
    const isUnchanged = !isLibraryNode(node) && sameParts(type, types.typeOf(subjectSite));
    const members = subject.body.members.map((member) => binding(site, distributed, member));
    const layers = isUnchanged ? subject.layers : layersAs("dropped", [subject]);
    return confirmedUnion(context, site, { members, ordered: isUnchanged && subject.body.ordered }, layers);
  }
  // Json contains itself, so something like DeepPartial would follow it for ever, to arrive at Json again.
  const isJson = distributed && has(subject, "scalar") && subject.body.name === "Json";
  if (isJson && types.checker.isTypeAssignableTo(types.typeOf(subjectSite), type)) return subject;
  const branch = branchOf(context, site, node);
  return branch && types.same(types.typeOf(branch), type) ? context.shapeOf(branch) : undefined;
}
