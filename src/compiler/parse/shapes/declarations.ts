// The shape of an interface, class, enum or alias.
import { basesOf, nameOf, ts, type TypeDeclaration, typeParametersOf, withoutParentheses } from "../compiler.js";
import { isLibraryNode } from "../sources/program.js";
import { objectShape } from "./members.js";
import {
  bare,
  beside,
  binding,
  type Layer,
  NO_BINDINGS,
  type Shape,
  type ShapeContext,
  type Site,
  type WrittenSite,
} from "./shape.js";

/** Gives nothing if the number of arguments is wrong. */
export function bindArguments(declaration: TypeDeclaration, args: readonly Site[]): WrittenSite | undefined {
  const parameters = typeParametersOf(declaration);
  let site: WrittenSite = { node: declaration, bindings: NO_BINDINGS };
  for (const [index, parameter] of parameters.entries()) {
    const argument = args[index] ?? (parameter.default && beside(site, parameter.default));
    if (!argument) return undefined;
    site = binding(site, parameter, argument);
  }
  return args.length > parameters.length ? undefined : site;
}

function bodyOf(context: ShapeContext, site: WrittenSite, sites: readonly WrittenSite[]): Shape {
  if (ts.isTypeAliasDeclaration(site.node)) return context.shapeOf(beside(site, site.node.type));
  if (ts.isEnumDeclaration(site.node)) {
    const members = sites.flatMap(({ node }) => (ts.isEnumDeclaration(node) ? [...node.members] : []));
    return bare({ is: "union", members: members.map((member) => beside(site, member)), ordered: true }, site);
  }
  const bases = sites.flatMap((each) => basesOf(each.node).map((base) => context.shapeOf(beside(each, base))));
  return objectShape(context, site, sites, bases);
}

function roleOf(declaration: TypeDeclaration): Layer["role"] {
  const composes =
    !ts.isTypeAliasDeclaration(declaration) || ts.isIntersectionTypeNode(withoutParentheses(declaration.type));
  return composes ? "defines" : "names";
}

/** `declarations` are those of one name, which TypeScript merges. */
export function declarationShape(
  context: ShapeContext,
  declarations: readonly TypeDeclaration[],
  args: readonly Site[],
  reference: Site,
): Shape {
  const error = (message: string, fix: string): Shape =>
    bare({ is: "error", code: "unresolved-type", message, fix }, reference);
  const name = declarations.map(nameOf)[0] ?? "";
  if (declarations.length > 1 && declarations.some(ts.isTypeAliasDeclaration)) {
    return error(`${name} is declared more than once`, "Rename or remove one of them.");
  }
  const sites = declarations.flatMap((declaration) => bindArguments(declaration, args) ?? []);
  const [site] = sites;
  if (!site || sites.length < declarations.length) {
    return error(`${name} does not take ${args.length} type arguments`, "Give it one for each of its type parameters.");
  }
  const shape = bodyOf(context, site, sites);
  const own = declarations.filter((declaration) => !isLibraryNode(declaration));
  return {
    ...shape,
    layers: [...shape.layers, ...own.map((declaration) => ({ declaration, role: roleOf(declaration), args }))],
  };
}
