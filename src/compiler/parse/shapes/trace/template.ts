// type Lists<T> = { [K in keyof T]: T[K][] };
//
// Finds whether a mapped type's template wraps the source value in a list or an object, as here, or not, as in
// `Deep<T[K]>`. The source field's markers go where its value goes.
import { type TS, ts } from "../../compiler.js";
import { referencedName, type Scope } from "../../sources/scope.js";

const GLOBAL_CONTAINERS = new Set(["Array", "ReadonlyArray", "Record"]);

function isContainer(scope: Scope, node: TS.Node): boolean {
  if (ts.isArrayTypeNode(node) || ts.isTupleTypeNode(node) || ts.isTypeLiteralNode(node) || ts.isMappedTypeNode(node))
    return true;
  const name = referencedName(node);
  if (!name) return false;
  const [declaration] = scope.lookUp(name).declarations;
  if (!declaration) return GLOBAL_CONTAINERS.has(name.getText());
  return (
    !ts.isTypeAliasDeclaration(declaration) ||
    ts.isTypeLiteralNode(declaration.type) ||
    ts.isArrayTypeNode(declaration.type)
  );
}

/** The indexed accesses in `template` that the template does not wrap in a list or an object. */
export function unwrappedAccesses(scope: Scope, template: TS.Node): TS.Node[] {
  if (ts.isIndexedAccessTypeNode(template)) return [template];
  if (isContainer(scope, template)) return [];
  const found: TS.Node[] = [];
  ts.forEachChild(template, (child) => void found.push(...unwrappedAccesses(scope, child)));
  return found;
}
