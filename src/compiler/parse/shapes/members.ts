// The members of an interface, a class or an object literal type, with those of its bases.
import { hasModifier, type TS, ts } from "../compiler.js";
import {
  beside,
  layersAs,
  type Member,
  type MemberDeclaration,
  type Shape,
  type ShapeContext,
  type Site,
  unsupported,
  type WrittenSite,
} from "./shape.js";
import { notJson } from "./standard-names.js";

type FieldNode =
  | TS.PropertySignature
  | TS.PropertyDeclaration
  | TS.ParameterDeclaration
  | TS.MethodSignature
  | TS.GetAccessorDeclaration;

const NOT_DATA = ts.ModifierFlags.Static | ts.ModifierFlags.NonPublicAccessibilityModifier;

/** A class's methods and accessors are not data. An interface's methods are fields of a function type. */
export function isFieldNode(node: TS.Node): node is FieldNode {
  if (ts.isPropertySignature(node) || ts.isMethodSignature(node)) return true;
  if (ts.isGetAccessor(node)) return !ts.isClassLike(node.parent) && !node.body;
  const isProperty = ts.isPropertyDeclaration(node) || ts.isParameterPropertyDeclaration(node, node.parent);
  return isProperty && !hasModifier(node, NOT_DATA) && !ts.isPrivateIdentifier(node.name);
}

function elementsOf(node: TS.Node): TS.Node[] {
  const elements: readonly TS.Node[] = (node as TS.InterfaceDeclaration | TS.ClassDeclaration).members;
  return [...elements, ...elements.filter(ts.isConstructorDeclaration).flatMap(({ parameters }) => [...parameters])];
}

/** Gives an error for a name that is not a constant, and nothing for a symbol, which JSON leaves out. */
function fieldName(context: ShapeContext, site: WrittenSite, { name }: FieldNode): string | Shape | undefined {
  if (!ts.isComputedPropertyName(name)) return "text" in name ? name.text : undefined;
  const type = context.checker().getTypeAtLocation(name.expression);
  if (type.isStringLiteral() || type.isNumberLiteral()) return String(type.value);
  if (type.flags & ts.TypeFlags.ESSymbolLike || name.expression.getText().startsWith("Symbol")) return undefined;
  return unsupported(`the name ${name.getText()} is not a constant`, "Write the name out.", beside(site, name));
}

/** A member that two parts of an intersection have is of both types. */
function intersectMembers(context: ShapeContext, first: Member | undefined, second: Member): Member {
  if (!first || first === second) return second;
  return {
    name: second.name,
    type: context.both(first.type, second.type),
    optional: first.optional && second.optional,
    definite: first.definite || second.definite,
    declarations: [
      ...first.declarations.filter(({ node }) => !second.declarations.some((each) => each.node === node)),
      ...second.declarations,
    ],
  };
}

/** What the given object types have together. */
export function combineObjects(
  context: ShapeContext,
  parts: readonly Shape[],
): { members: Map<string, Member>; values: Site | undefined; errors: Shape[] } {
  const members = new Map<string, Member>();
  const errors: Shape[] = [];
  let values: Site | undefined;
  for (const part of parts) {
    const { body } = part;
    if (body.is === "object") {
      for (const [name, member] of body.members)
        members.set(name, intersectMembers(context, members.get(name), member));
      values =
        values && body.values && values !== body.values ? context.both(values, body.values) : (values ?? body.values);
      errors.push(...body.errors.filter((error) => !errors.includes(error)));
    } else if (body.is === "error") errors.push(part);
    else if (body.is === "scalar" && body.name === "RawExtension")
      values ??= { node: part.origin.node, type: context.checker().getUnknownType() };
    else errors.push(unsupported("only an object type can be extended", "Use an alias instead.", part.origin));
  }
  return { members, values, errors };
}

/** `sites` are the declarations that hold the members. */
export function objectShape(
  context: ShapeContext,
  origin: Site,
  sites: readonly WrittenSite[],
  bases: readonly Shape[],
): Shape {
  const { members, errors, values: inheritedValues } = combineObjects(context, bases);
  const inherited = new Map(members);
  let values = inheritedValues;
  for (const site of sites) {
    const declared = new Set<string>();
    for (const node of elementsOf(site.node)) {
      if (ts.isCallSignatureDeclaration(node) || ts.isConstructSignatureDeclaration(node))
        return notJson("function", origin);
      if (ts.isIndexSignatureDeclaration(node)) values = beside(site, node.type);
      if (!isFieldNode(node)) continue;
      const name = fieldName(context, site, node);
      if (typeof name === "object") errors.push(name);
      if (typeof name !== "string") continue;
      if (declared.has(name) && !ts.isMethodSignature(node)) {
        errors.push(unsupported(`the field ${name} is declared twice`, "Remove one of them.", beside(site, node)));
      }
      declared.add(name);
      const earlier = members.get(name);
      const overrides = earlier === inherited.get(name);
      const earlierDeclarations = earlier?.declarations.map((each): MemberDeclaration =>
        overrides && each.value === "own" ? { ...each, value: "similar" } : each,
      );
      members.set(name, {
        name,
        type: beside(site, ts.isMethodSignature(node) ? node : (node.type ?? node)),
        optional: node.questionToken !== undefined,
        definite: false,
        declarations: [...(earlierDeclarations ?? []), { node, value: "own" }],
      });
    }
  }
  // Last base first: the order in which controller-gen lists the rules of embedded structs.
  return {
    body: { is: "object", members, values, errors },
    origin,
    layers: layersAs("inherited", bases.toReversed()),
  };
}
