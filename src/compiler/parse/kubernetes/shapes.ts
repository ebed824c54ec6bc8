// Where the schema of a Kubernetes type is not the one that its TypeScript declaration suggests.
import type { LeafType, ScalarName } from "../../model/api.js";
import { nameOf, type TS, ts } from "../compiler.js";
import { scalar, type ShapeContext, type TypeRef, type TypeShape } from "../shapes/shape.js";
import { factsAbout } from "./facts.js";
import { isKubernetesNode } from "./packages.js";

const SCALAR_TYPES = new Map<string, ScalarName>([
  ["Quantity", "Quantity"],
  ["IntOrString", "IntOrString"],
  ["Time", "Time"],
  ["MicroTime", "Time"],
  ["RawExtension", "RawExtension"],
]);

/** The types that controller-gen knows by name. */
export function kubernetesShape(context: ShapeContext, declaration: TS.Node, origin: TypeRef): TypeShape | undefined {
  if (!isKubernetesNode(declaration)) return undefined;
  const name = nameOf(declaration).replace(/^V1/, "");
  if (name === "ObjectMeta") return context.declaredShape(context.scope.authorType(name), [], origin);
  const known = SCALAR_TYPES.get(name);
  return known && scalar(known, origin);
}

function isCollection(node: TS.Node): boolean {
  if (ts.isTypeReferenceNode(node)) return node.typeArguments !== undefined;
  return ts.isArrayTypeNode(node) || (ts.isTypeLiteralNode(node) && node.members.length > 0);
}

/** The scalar that a field has, or has a list or a map of. */
export function kubernetesLeaf(node: TS.Node): LeafType | undefined {
  // The parameter is that of an index signature, and so a map's key.
  if (!isKubernetesNode(node) || isCollection(node) || ts.isParameter(node.parent)) return undefined;
  const field = ts.findAncestor(node, (each) => ts.isPropertySignature(each) || ts.isPropertyDeclaration(each));
  const stated = field && factsAbout(field).scalar;
  if (stated) return { is: "scalar", name: stated };
  // In Go, apiVersion and kind are strings, and an API has no floats that the table does not list.
  if (ts.isLiteralTypeNode(node)) return { is: "scalar", name: "string" };
  return node.kind === ts.SyntaxKind.NumberKeyword ? { is: "scalar", name: "Integer" } : undefined;
}
