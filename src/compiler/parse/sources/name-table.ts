// The names that the top level of one file declares, imports and exports, read from its syntax.
import { hasModifier, isTypeDeclaration, nameOf, type TS, ts } from "../compiler.js";

/** What a name stands for: a declaration here, another name here, or an export (or the whole) of a module. */
export type NameTarget =
  | { readonly declaration: TS.Node }
  | { readonly alias: TS.Node }
  | { readonly name: TS.Node; readonly module: TS.StringLiteralLike; readonly exported?: string };

export interface NameTable {
  readonly locals: ReadonlyMap<string, readonly NameTarget[]>;
  readonly exports: ReadonlyMap<string, readonly NameTarget[]>;
  /** The modules of `export * from`. */
  readonly stars: readonly TS.StringLiteralLike[];
  /** The file has `export =`, so `exports` does not say what an import of it gets. */
  readonly assignsExports: boolean;
}

type Add = (name: string, target: NameTarget) => void;

const isName = (node: TS.Node): boolean => ts.isIdentifier(node) || ts.isPropertyAccessExpression(node);

function addImports({ importClause, moduleSpecifier: module }: TS.ImportDeclaration, addLocal: Add): void {
  if (!importClause || !ts.isStringLiteral(module)) return;
  const { name, namedBindings } = importClause;
  if (name) addLocal(name.text, { name, module, exported: "default" });
  if (!namedBindings) return;
  if (ts.isNamespaceImport(namedBindings))
    return addLocal(namedBindings.name.text, { name: namedBindings.name, module });
  for (const each of namedBindings.elements) {
    addLocal(each.name.text, { name: each.name, module, exported: (each.propertyName ?? each.name).text });
  }
}

function addExports(clause: TS.NamedExportBindings, module: TS.StringLiteralLike | undefined, addExport: Add): void {
  if (ts.isNamespaceExport(clause)) return module && addExport(clause.name.text, { name: clause.name, module });
  for (const { name, propertyName: original = name } of clause.elements) {
    addExport(name.text, module ? { name, module, exported: original.text } : { alias: original });
  }
}

/** The types, namespaces, variables, functions and `import x = ...` aliases that a statement declares. */
export function declarationsIn(statement: TS.Node): readonly TS.Node[] {
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.flatMap((each): readonly TS.Node[] =>
      ts.isObjectBindingPattern(each.name) ? each.name.elements : ts.isIdentifier(each.name) ? [each] : [],
    );
  const isNamespace = ts.isModuleDeclaration(statement) && !isAmbientBlock(statement);
  const isNamed =
    isTypeDeclaration(statement) || ts.isFunctionDeclaration(statement) || ts.isImportEqualsDeclaration(statement);
  return isNamespace || isNamed ? [statement] : [];
}

/** `declare module "name"` or `declare global`. */
export function isAmbientBlock(node: TS.Node): boolean {
  if (!ts.isModuleDeclaration(node)) return false;
  return ts.isStringLiteral(node.name) || (node.flags & ts.NodeFlags.GlobalAugmentation) !== 0;
}

export function readNameTable(file: TS.SourceFile): NameTable {
  const locals = new Map<string, NameTarget[]>();
  const exports = new Map<string, NameTarget[]>();
  const stars: TS.StringLiteralLike[] = [];
  const addLocal: Add = (name, target) => locals.set(name, [...(locals.get(name) ?? []), target]);
  const addExport: Add = (name, target) => exports.set(name, [...(exports.get(name) ?? []), target]);
  const { statements } = file;
  const exportsAll =
    file.isDeclarationFile && !statements.some((each) => ts.isExportDeclaration(each) || ts.isExportAssignment(each));

  for (const statement of statements) {
    for (const declaration of declarationsIn(statement)) {
      const name = nameOf(declaration);
      addLocal(name, { declaration });
      if (exportsAll || hasModifier(declaration, ts.ModifierFlags.Export))
        addExport(hasModifier(declaration, ts.ModifierFlags.Default) ? "default" : name, { declaration });
    }
    if (ts.isImportDeclaration(statement)) addImports(statement, addLocal);
    else if (ts.isExportAssignment(statement))
      addExport("default", isName(statement.expression) ? { alias: statement.expression } : { declaration: statement });
    else if (ts.isExportDeclaration(statement)) {
      const module = statement.moduleSpecifier as TS.StringLiteralLike | undefined;
      if (statement.exportClause) addExports(statement.exportClause, module, addExport);
      else if (module) stars.push(module);
    }
  }
  const assignsExports = statements.some((each) => ts.isExportAssignment(each) && each.isExportEquals);
  return { locals, exports, stars, assignsExports };
}
