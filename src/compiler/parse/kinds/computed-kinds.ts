// Types that have Resource's members without plainly extending it, as `Simplify<Resource & { ... }>` does.
import { DiagnosticError } from "../../../core/diagnostic.js";
import { ROOT_FIELDS } from "../../model/api.js";
import { basesOf, isTypeDeclaration, nameOf, type TS, ts, typeArgumentsOf } from "../compiler.js";
import {
  has,
  type Member,
  NO_BINDINGS,
  type ShapeContext,
  type TypeShape,
  withMarkerSources,
} from "../shapes/shape.js";
import { childrenOf, reach } from "../sources/reach.js";
import { referencedName, type Scope } from "../sources/scope.js";
import { isAuthorType, isPackageFile } from "../sources/source-set.js";

export function isResource(declaration: TS.Node): boolean {
  return isAuthorType(declaration) && nameOf(declaration) === "Resource";
}

function declarationsOf(scope: Scope, reference: TS.Node): readonly TS.Node[] {
  const name = referencedName(reference);
  return name ? scope.lookUp(name).declarations : [];
}

/** The syntax that may give a type its members, leaving out the types of those members. */
function makersOf(scope: Scope, node: TS.Node): readonly TS.Node[] {
  if (ts.isTypeAliasDeclaration(node)) return [node.type];
  if (isTypeDeclaration(node)) return basesOf(node);
  if (ts.isConditionalTypeNode(node)) return [node.checkType, node.trueType, node.falseType];
  if (ts.isFunctionTypeNode(node)) return [node.type];
  if (ts.isMappedTypeNode(node)) return childrenOf(node.typeParameter).flatMap(childrenOf);
  if (ts.isIntersectionTypeNode(node) || ts.isUnionTypeNode(node) || ts.isParenthesizedTypeNode(node))
    return childrenOf(node);
  if (ts.isTupleTypeNode(node) || ts.isArrayTypeNode(node)) return childrenOf(node);
  if (ts.isIndexedAccessTypeNode(node)) {
    const owners = [
      node.objectType,
      ...declarationsOf(scope, node.objectType).flatMap((each) => [each, ...childrenOf(each)]),
    ];
    const key = ts.isLiteralTypeNode(node.indexType) ? node.indexType.getText().replace(/^["']|["']$/g, "") : undefined;
    const fields = owners
      .flatMap(childrenOf)
      .filter(ts.isPropertySignature)
      .flatMap((each) => ((key ?? nameOf(each)) === nameOf(each) && each.type) || []);
    return [...fields, ...owners.filter((each) => ts.isTupleTypeNode(each) || ts.isArrayTypeNode(each))];
  }
  const isEntered = (each: TS.Node): boolean => isResource(each) || !isPackageFile(each.getSourceFile().fileName);
  return [...typeArgumentsOf(node), ...declarationsOf(scope, node).filter(isEntered)];
}

function hasResourceMembers(shape: TypeShape): boolean {
  const isResources = (name: string): boolean =>
    has(shape, "object") &&
    !!shape.body.members.get(name)?.declarations.some((each) => each.value !== "other" && isResource(each.node.parent));
  return isResources("apiVersion") && isResources("kind");
}

/** The members of a union other than `never`, each with the union's marker sources added. */
function branchesOf(context: ShapeContext, shape: TypeShape): TypeShape[] {
  if (!has(shape, "union")) return [shape];
  return shape.body.members
    .flatMap((member) => context.alternativesOf(member))
    .map((ref) => withMarkerSources(context.shapeOf(ref), shape.markerSources))
    .filter((branch) => !has(branch, "never"));
}

/**
 * The type's shape, or one for each member of a union, if all have Resource's members. Syntax rules most types out, so
 * that they need no checker.
 */
export function shapesWithResource(context: ShapeContext, declarations: readonly TS.Node[]): TypeShape[] {
  const makers = [...reach(declarations, (node) => makersOf(context.scope, node))];
  const [node] = declarations;
  if (!node || !makers.some((each) => isResource(each) || ts.isTypeQueryNode(each))) return [];
  try {
    const shape = context.declaredShape(declarations, [], { node, bindings: NO_BINDINGS });
    const branches = branchesOf(context, shape);
    return branches.every(hasResourceMembers) ? branches : [];
  } catch (error) {
    // A type that is past the limits matters only if a kind uses it.
    if (error instanceof DiagnosticError || error instanceof RangeError) return [];
    throw error;
  }
}

export function membersOf(shape: TypeShape): Member[] {
  return has(shape, "object") ? [...shape.body.members.values()] : [];
}

/** A helper such as `DeepPartial<Stored<Spec>>` has Resource's members too, but changes the others. */
export function isMeantAsKind(scope: Scope, declaration: TS.Node, shape: TypeShape): boolean {
  const isInMember = (node: TS.Node): boolean => ts.isTypeLiteralNode(node) || ts.isPropertySignature(node);
  const written = reach([declaration], (node) => (isInMember(node) ? [] : childrenOf(node)));
  const isUnchanged = ({ optional, declarations }: Member): boolean => {
    const last = declarations.at(-1);
    return (
      last?.value === "own" && optional === ("questionToken" in last.node && last.node.questionToken !== undefined)
    );
  };
  const own = membersOf(shape).filter(({ name }) => !ROOT_FIELDS.has(name));
  return (
    own.length > 0 &&
    (own.every(isUnchanged) || [...written].some((node) => declarationsOf(scope, node).some(isResource)))
  );
}
