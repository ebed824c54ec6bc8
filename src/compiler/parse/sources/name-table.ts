// The names that one file or namespace declares, imports and exports, read from its syntax.
import { hasModifier, isTypeDeclaration, nameOf, type TS, ts } from "../compiler.js";

export type Container = TS.SourceFile | TS.ModuleDeclaration;

/** What a name stands for: a declaration here, another name here, or an export (or the whole) of a module. */
export type NameTarget =
  | { readonly declaration: TS.Node }
  | { readonly alias: TS.Node }
  | { readonly module: TS.StringLiteralLike; readonly exported?: string };

export interface NameTable {
  readonly locals: ReadonlyMap<string, readonly NameTarget[]>;
  readonly exports: ReadonlyMap<string, readonly NameTarget[]>;
  /** The modules of `export * from`. */
  readonly stars: readonly TS.StringLiteralLike[];
}

type Add = (name: string, target: NameTarget) => void;

export function statementsOf(container: Container): readonly TS.Node[] {
  if (ts.isSourceFile(container)) return container.statements;
  if (!container.body) return [];
  return ts.isModuleBlock(container.body) ? container.body.statements : [container.body];
}

function addImports({ importClause, moduleSpecifier: module }: TS.ImportDeclaration, addLocal: Add): void {
  if (!importClause || !ts.isStringLiteral(module)) return;
  const { name, namedBindings } = importClause;
  if (name) addLocal(name.text, { module, exported: "default" });
  if (!namedBindings) return;
  if (ts.isNamespaceImport(namedBindings)) return addLocal(namedBindings.name.text, { module });
  for (const each of namedBindings.elements) {
    addLocal(each.name.text, { module, exported: (each.propertyName ?? each.name).text });
  }
}

function addExports(clause: TS.NamedExportBindings, module: TS.StringLiteralLike | undefined, addExport: Add): void {
  if (ts.isNamespaceExport(clause)) return module && addExport(clause.name.text, { module });
  for (const each of clause.elements) {
    const original = each.propertyName ?? each.name;
    addExport(each.name.text, module ? { module, exported: original.text } : { alias: original });
  }
}

function targetOf(statement: TS.Node): NameTarget | undefined {
  if (isTypeDeclaration(statement)) return { declaration: statement };
  if (ts.isModuleDeclaration(statement))
    return ts.isIdentifier(statement.name) ? { declaration: statement } : undefined;
  if (!ts.isImportEqualsDeclaration(statement)) return undefined;
  const reference = statement.moduleReference;
  if (!ts.isExternalModuleReference(reference)) return { alias: reference };
  return ts.isStringLiteral(reference.expression) ? { module: reference.expression } : undefined;
}

export function readNameTable(container: Container): NameTable {
  const locals = new Map<string, NameTarget[]>();
  const exports = new Map<string, NameTarget[]>();
  const stars: TS.StringLiteralLike[] = [];
  const addLocal: Add = (name, target) => locals.set(name, [...(locals.get(name) ?? []), target]);
  const addExport: Add = (name, target) => exports.set(name, [...(exports.get(name) ?? []), target]);
  const statements = statementsOf(container);
  const ambient = container.getSourceFile().isDeclarationFile || hasModifier(container, ts.ModifierFlags.Ambient);
  const exportsAll = ambient && !statements.some((each) => ts.isExportDeclaration(each) || ts.isExportAssignment(each));

  for (const statement of statements) {
    const target = targetOf(statement);
    if (target) {
      addLocal(nameOf(statement), target);
      // The inner part of `namespace a.b` is exported without saying so.
      const exported =
        exportsAll ||
        hasModifier(statement, ts.ModifierFlags.Export) ||
        (statement.parent === container && ts.isModuleDeclaration(container));
      if (exported) addExport(hasModifier(statement, ts.ModifierFlags.Default) ? "default" : nameOf(statement), target);
    } else if (ts.isImportDeclaration(statement)) addImports(statement, addLocal);
    else if (ts.isExportAssignment(statement)) addExport("default", { alias: statement.expression });
    else if (ts.isExportDeclaration(statement)) {
      const module = statement.moduleSpecifier as TS.StringLiteralLike | undefined;
      if (statement.exportClause) addExports(statement.exportClause, module, addExport);
      else if (module) stars.push(module);
    }
  }
  return { locals, exports, stars };
}
