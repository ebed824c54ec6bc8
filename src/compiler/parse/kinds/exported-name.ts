import { nameOf, type TS, ts } from "../compiler.js";
import type { Scope } from "../sources/scope.js";

/** The name by which a declaration's own file exports it, such as `Machine`, `default` or `v1.Machine`. */
export function exportedNameOf(scope: Scope, declaration: TS.Node): string {
  const container = ts.findAncestor(declaration.parent, ts.isModuleDeclaration) ?? declaration.getSourceFile();
  const own = nameOf(declaration);
  const exportsIt = (name: string): boolean => scope.memberOf(container, name).declarations.includes(declaration);
  const name = exportsIt(own) ? own : (scope.exportedNames(container).sort().find(exportsIt) ?? own);
  return ts.isSourceFile(container) ? name : `${exportedNameOf(scope, container)}.${name}`;
}
