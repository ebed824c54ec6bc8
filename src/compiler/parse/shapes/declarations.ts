// The shape of an interface, class, enum or alias.
import { basesOf, nameOf, ts, type TypeDeclaration, typeParametersOf, withoutParentheses } from "../compiler.js";
import { isLibraryNode } from "../sources/program.js";
import { objectShape } from "./members.js";
import {
  bare,
  binding,
  type MarkerSource,
  NO_BINDINGS,
  type ShapeContext,
  type TypeRef,
  type TypeShape,
  withBindingsOf,
  type WrittenRef,
} from "./shape.js";

/** Returns undefined if the number of arguments is wrong. */
export function bindArguments(declaration: TypeDeclaration, args: readonly TypeRef[]): WrittenRef | undefined {
  const parameters = typeParametersOf(declaration);
  let ref: WrittenRef = { node: declaration, bindings: NO_BINDINGS };
  for (const [index, parameter] of parameters.entries()) {
    const argument = args[index] ?? (parameter.default && withBindingsOf(ref, parameter.default));
    if (!argument) return undefined;
    ref = binding(ref, parameter, argument);
  }
  return args.length > parameters.length ? undefined : ref;
}

function bodyOf(context: ShapeContext, ref: WrittenRef, refs: readonly WrittenRef[]): TypeShape {
  if (ts.isTypeAliasDeclaration(ref.node)) return context.shapeOf(withBindingsOf(ref, ref.node.type));
  if (ts.isEnumDeclaration(ref.node)) {
    const members = refs.flatMap(({ node }) => (ts.isEnumDeclaration(node) ? [...node.members] : []));
    return bare({ is: "union", members: members.map((member) => withBindingsOf(ref, member)), ordered: true }, ref);
  }
  const bases = refs.flatMap((each) => basesOf(each.node).map((base) => context.shapeOf(withBindingsOf(each, base))));
  return objectShape(context, ref, refs, bases);
}

function roleOf(declaration: TypeDeclaration): MarkerSource["role"] {
  const composes =
    !ts.isTypeAliasDeclaration(declaration) || ts.isIntersectionTypeNode(withoutParentheses(declaration.type));
  return composes ? "defines" : "names";
}

/** `declarations` are those of one name, which TypeScript merges. */
export function declarationShape(
  context: ShapeContext,
  declarations: readonly TypeDeclaration[],
  args: readonly TypeRef[],
  reference: TypeRef,
): TypeShape {
  const error = (message: string, fix: string): TypeShape =>
    bare({ is: "error", code: "unresolved-type", message, fix }, reference);
  const name = declarations.map(nameOf)[0] ?? "";
  if (declarations.length > 1 && declarations.some(ts.isTypeAliasDeclaration)) {
    return error(`${name} is declared more than once`, "Rename or remove one of them.");
  }
  const refs = declarations.flatMap((declaration) => bindArguments(declaration, args) ?? []);
  const [ref] = refs;
  if (!ref || refs.length < declarations.length) {
    return error(`${name} does not take ${args.length} type arguments`, "Give it one for each of its type parameters.");
  }
  const shape = bodyOf(context, ref, refs);
  const own = declarations.filter((declaration) => !isLibraryNode(declaration));
  return {
    ...shape,
    markerSources: [
      ...shape.markerSources,
      ...own.map((declaration) => ({ declaration, role: roleOf(declaration), args })),
    ],
  };
}
