// The shape of `A extends B ? C : D`. The checker says which branch holds, and that branch is read as written.
import { type TS, ts, typeArgumentsOf, withoutParentheses } from "../compiler.js";
import { isLibraryNode } from "../sources/program.js";
import { referencedName } from "../sources/scope.js";
import { partsOf, sameType } from "./checked.js";
import { argumentOf, shapeByChecker, unresolvedWithin } from "./references.js";
import {
  bare,
  beside,
  binding,
  has,
  layersAs,
  type Shape,
  type ShapeContext,
  type Site,
  type WrittenSite,
} from "./shape.js";

type Inference = readonly [parameter: TS.TypeParameterDeclaration, argument: Site];

function inferCount(node: TS.Node): number {
  let count = ts.isInferTypeNode(node) ? 1 : 0;
  ts.forEachChild(node, (child) => void (count += inferCount(child)));
  return count;
}

/** The parts of `subject` that stand where `pattern` has `infer`. A proposal, which the checker then confirms. */
function propose(context: ShapeContext, written: TS.TypeNode, subject: Site | undefined): Inference[] {
  const pattern = withoutParentheses(written);
  if (!subject || inferCount(pattern) === 0) return [];
  if (ts.isInferTypeNode(pattern)) return [[pattern.typeParameter, subject]];
  if (ts.isTypeOperatorNode(pattern)) return propose(context, pattern.type, subject);
  const { body, layers } = context.shapeOf(subject);
  const element = body.is === "list" ? body.items[0] : body.is === "object" ? body.values : undefined;
  if (ts.isArrayTypeNode(pattern)) return propose(context, pattern.elementType, element);
  if (ts.isTypeLiteralNode(pattern) && body.is === "object") {
    return pattern.members
      .filter(ts.isPropertySignature)
      .flatMap(({ name, type }) =>
        type && "text" in name ? propose(context, type, body.members.get(name.text)?.type) : [],
      );
  }
  const name = referencedName(pattern);
  const patternArgs = typeArgumentsOf(pattern);
  const declarations = name ? context.scope.lookUp(name).declarations : [];
  const args = layers.find(({ declaration }) => declarations.includes(declaration))?.args;
  // With no declaration in sight it is Array or Record, whose last argument is the element.
  return patternArgs.flatMap((each, index) =>
    propose(context, each, args ? args[index] : index === patternArgs.length - 1 ? element : undefined),
  );
}

function inferredBranch(context: ShapeContext, site: WrittenSite, node: TS.ConditionalTypeNode): Site | undefined {
  const inferences = propose(context, node.extendsType, beside(site, node.checkType));
  const complete = inferences.length === inferCount(node.extendsType);
  const inferred = inferences.reduce((scope, [parameter, argument]) => binding(scope, parameter, argument), site);
  const branches = [...(complete ? [beside(inferred, node.trueType)] : []), beside(site, node.falseType)];
  return branches.find((branch) => sameType(context.typeOf(branch), context.typeOf(site)));
}

export function conditionalShape(context: ShapeContext, site: WrittenSite, node: TS.ConditionalTypeNode): Shape {
  const subjectSite = beside(site, node.checkType);
  const subject = context.shapeOf(subjectSite);
  if (has(subject, "error") && subject.body.code === "unresolved-type") return subject;
  const unresolved = unresolvedWithin(context, beside(site, node.extendsType));
  if (unresolved) return unresolved;

  const distributed = argumentOf(site, withoutParentheses(node.checkType))?.parameter;
  if (distributed && has(subject, "never")) return bare(subject.body, site);
  if (distributed && has(subject, "union")) {
    // One that changes nothing, as DeepPartial on a union of literals, keeps the written order. Exclude never does.
    if (!isLibraryNode(node) && sameType(context.typeOf(site), context.typeOf(subjectSite))) return subject;
    const members = subject.body.members.map((member) => binding(site, distributed, member));
    return { body: { is: "union", members, ordered: false }, origin: site, layers: layersAs("dropped", [subject]) };
  }
  // Json contains itself, so something like DeepPartial would follow it for ever, to arrive at Json again.
  const isJson = distributed && has(subject, "scalar") && subject.body.name === "Json";
  if (isJson && context.checker().isTypeAssignableTo(context.typeOf(subjectSite), context.typeOf(site))) return subject;
  if (inferCount(node.extendsType) > 0) {
    const branch = inferredBranch(context, site, node);
    return branch ? context.shapeOf(branch) : shapeByChecker(context, site);
  }
  const subjectType = context.typeOf(subjectSite);
  const wanted = context.typeOf(beside(site, node.extendsType));
  const tested = distributed ? partsOf(subjectType) : [subjectType];
  const answers = new Set(tested.map((type) => context.checker().isTypeAssignableTo(type, wanted)));
  if (answers.size !== 1 || subjectType.flags & ts.TypeFlags.Any) return shapeByChecker(context, site);
  return context.shapeOf(beside(site, answers.has(true) ? node.trueType : node.falseType));
}
