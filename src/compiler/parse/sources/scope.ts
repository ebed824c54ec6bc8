// What a name means. A name at the top level of a module is followed through imports and re-exports by syntax, which
// needs no program. The checker is asked about all others: those in namespaces and packages, and ambient ones.
import { AUTHOR_TYPES } from "../../../core/installation.js";
import { remembered } from "../../../core/memoize.js";
import { stem } from "../../../core/portable-path.js";
import { nearMiss } from "../../../core/suggest.js";
import { nameOf, syntaxErrorsOf, type TS, ts } from "../compiler.js";
import { isClientNodeFile, isKubernetesFile } from "../kubernetes/packages.js";
import type { AmbientDeclarations } from "./ambient.js";
import type { ModuleResolver } from "./module-resolver.js";
import { type NameTable, type NameTarget, readNameTable } from "./name-table.js";
import type { Program } from "./program.js";
import { isPackageFile, type SourceSet } from "./source-set.js";
import { StarIndex } from "./star-index.js";

/** Why a name does not resolve. */
export interface LookupFailure {
  readonly message: string;
  readonly fix?: string;
  /** The import that fails, if one does. */
  readonly module?: TS.StringLiteralLike;
}

/** With neither declarations nor a failure, the name is the standard library's or is not declared. */
export interface Lookup {
  readonly declarations: readonly TS.Node[];
  readonly failure?: LookupFailure;
}

/** An export of a package. Without a name, it is the whole module. */
export interface PackageExport {
  readonly path: string;
  readonly name: string | undefined;
}

type Visited = Set<NameTarget | TS.SourceFile>;

const NOTHING: Lookup = { declarations: [] };

export function isValueDeclaration(node: TS.Node): boolean {
  const isVariable = ts.isVariableDeclaration(node) || ts.isBindingElement(node);
  return isVariable || ts.isFunctionDeclaration(node) || ts.isExportAssignment(node);
}

function combine(lookups: readonly Lookup[]): Lookup {
  const [only] = lookups;
  if (only && lookups.length === 1) return only;
  const declarations = [...new Set(lookups.flatMap((each) => each.declarations))];
  return declarations.length > 0 ? { declarations } : (lookups.find(({ failure }) => failure) ?? NOTHING);
}

/** The name in a reference to a type, or the part after `import("...")`. */
export function referencedName(node: TS.Node): TS.Node | undefined {
  if (ts.isTypeReferenceNode(node)) return node.typeName;
  if (ts.isExpressionWithTypeArguments(node)) return node.expression;
  return ts.isImportTypeNode(node) && !node.isTypeOf ? node.qualifier : undefined;
}

/** In a namespace or a function, a name may mean something other than it does at the top of the file. */
export function isInInnerScope(node: TS.Node): boolean {
  return ts.findAncestor(node.parent, (each) => ts.isModuleBlock(each) || ts.isBlock(each)) !== undefined;
}

/**
 * Other packages are left to the checker, since they may merge declarations from files that the import does not pass
 * through.
 */
const isFollowed = (path: string): boolean => !isPackageFile(path) || path === AUTHOR_TYPES || isKubernetesFile(path);

export class Scope {
  private readonly tables = new Map<TS.SourceFile, NameTable>();
  private readonly starIndexes = new Map<TS.SourceFile, StarIndex>();

  constructor(
    private readonly sources: SourceSet,
    private readonly modules: ModuleResolver,
    private readonly ambient: AmbientDeclarations,
    private readonly program: Program,
  ) {}

  /** The types and namespaces that an identifier or a dotted name means. */
  lookUp(name: TS.Node): Lookup {
    const found = this.resolve(name, new Set());
    return found.declarations.some(isValueDeclaration)
      ? { declarations: found.declarations.filter((each) => !isValueDeclaration(each)) }
      : found;
  }

  /** All that a name means at the top level of a file, variables included. */
  localOf(file: TS.SourceFile, name: string, visited: Visited = new Set()): Lookup {
    const targets = this.tableOf(file).locals.get(name) ?? [];
    return combine(targets.map((target) => this.follow(target, visited)));
  }

  /**
   * Follows a local or exported name through imports until it reaches a package that `isWanted`, without reading that
   * package.
   */
  packageExportOf(
    file: TS.SourceFile,
    name: string,
    isWanted: (path: string) => boolean,
    isExport = false,
    visited = new Set<TS.SourceFile>(),
  ): PackageExport | undefined {
    const through = (module: TS.StringLiteralLike, exported: string | undefined): PackageExport | undefined => {
      const path = this.pathOf(module);
      if (path === undefined || isPackageFile(path))
        return path && isWanted(path) ? { path, name: exported } : undefined;
      const next = this.sources.peek(path);
      if (!next || exported === undefined || visited.has(next)) return undefined;
      return this.packageExportOf(next, exported, isWanted, true, visited.add(next));
    };
    const { locals, exports, stars } = this.tableOf(file);
    const [target] = (isExport ? exports : locals).get(name) ?? [];
    if (target && "module" in target) return through(target.module, target.exported);
    if (target && "alias" in target)
      return this.packageExportOf(file, target.alias.getText(), isWanted, false, visited);
    if (target || !isExport) return undefined;
    const starred = stars.flatMap((module) => through(module, name) ?? []);
    // The package's exports are not read, so the name may come from one of the user's own files instead.
    const isOwn = (): boolean =>
      this.exportOf(file, name, new Set()).declarations.some((each) => !isPackageFile(each.getSourceFile().fileName));
    return starred.length > 0 && !isOwn() ? starred[0] : undefined;
  }

  /** What each export of a file stands for, and each export of a namespace among them. Packages are not entered. */
  exportsOf(container: TS.Node, seen = new Set<TS.Node>()): (readonly TS.Node[])[] {
    if (seen.has(container)) return [];
    seen.add(container);
    const isOwn = (module: TS.StringLiteralLike): boolean => {
      const path = this.pathOf(module);
      return path !== undefined && (module.text.startsWith(".") || !isPackageFile(path));
    };
    const table = ts.isSourceFile(container) ? this.tableOf(container) : undefined;
    const named = table
      ? [...table.exports.values()]
          .map((targets) => targets.filter((target) => !("module" in target) || isOwn(target.module)))
          .map((targets) => combine(targets.map((target) => this.follow(target, new Set()))).declarations)
      : this.checkedExports(container).map((symbol) => this.program.behind(symbol));
    const starred = table?.stars.filter(isOwn).flatMap((module) => this.moduleOf(module).declarations) ?? [];
    const nested = [...named.flat(), ...starred].filter(
      (each) => ts.isSourceFile(each) || ts.isModuleDeclaration(each),
    );
    return [...named, ...nested.flatMap((each) => this.exportsOf(each, seen))];
  }

  /** The export of that name in a file or a namespace, or the member of an enum. */
  memberOf(owner: TS.Node, name: string, visited: Visited = new Set()): Lookup {
    if (ts.isEnumDeclaration(owner)) return { declarations: owner.members.filter((each) => nameOf(each) === name) };
    if (!ts.isSourceFile(owner) && !ts.isModuleDeclaration(owner)) return NOTHING;
    if (ts.isSourceFile(owner) && this.isPlain(owner) && !this.ambient.names().has(name))
      return this.exportOf(owner, name, visited);
    return { declarations: this.program.behind(this.checkedExports(owner).find((each) => each.name === name)) };
  }

  moduleOf(module: TS.StringLiteralLike): Lookup {
    const path = this.pathOf(module);
    const file = path === undefined ? undefined : this.sources.read(path);
    if (file) return { declarations: [file] };
    const fix = this.modules.advice(module.text, module.getSourceFile().fileName);
    return { declarations: [], failure: { message: `the import "${module.text}" does not resolve`, fix, module } };
  }

  /** The declarations of one of the types that "crdgen" exports. */
  authorType(name: string): readonly TS.Node[] {
    const file = this.sources.read(AUTHOR_TYPES);
    return file ? this.exportOf(file, name, new Set()).declarations : [];
  }

  /** The names that a file or a namespace exports itself. */
  exportedNames(container: TS.Node): string[] {
    if (ts.isSourceFile(container)) return [...this.tableOf(container).exports.keys()];
    return this.checkedExports(container).map(({ name }) => name);
  }

  /** The names that a node's file declares or imports. */
  namesAround(node: TS.Node): string[] {
    return [...this.tableOf(node.getSourceFile()).locals.keys()];
  }

  private resolve(name: TS.Node, visited: Visited): Lookup {
    if (ts.isQualifiedName(name)) return this.dotted(name, name.left, name.right.text, visited);
    if (ts.isPropertyAccessExpression(name)) return this.dotted(name, name.expression, name.name.text, visited);
    if (!ts.isIdentifier(name)) return NOTHING;
    const owner = ts.findAncestor(name.parent, (node) => !ts.isQualifiedName(node));
    if (owner && ts.isImportTypeNode(owner) && ts.isLiteralTypeNode(owner.argument)) {
      return this.follow({ name, module: owner.argument.literal as TS.StringLiteral, exported: name.text }, visited);
    }
    const checked = isInInnerScope(name) || this.ambient.names().has(name.text) ? this.checked(name) : undefined;
    return checked ?? this.localOf(name.getSourceFile(), name.text, visited);
  }

  private dotted(whole: TS.Node, left: TS.Node, name: string, visited: Visited): Lookup {
    const owner = this.resolve(left, visited);
    return owner.declarations.length === 0 ? owner : this.within(owner, name, whole, left, new Set());
  }

  /** `use` is the name that the checker can be asked about, and `written` is the owner as the source has it. */
  private within(owner: Lookup, name: string, use: TS.Node, written: TS.Node, visited: Visited): Lookup {
    const isPlain = owner.declarations.every(
      (each) => ts.isEnumDeclaration(each) || (ts.isSourceFile(each) && this.isPlain(each)),
    );
    const found = isPlain
      ? combine(owner.declarations.map((each) => this.memberOf(each, name, visited)))
      : (this.checked(use) ?? NOTHING);
    if (found.declarations.length > 0 || found.failure) return found;
    const offered = owner.declarations.filter(ts.isSourceFile).flatMap((file) => this.exportedNames(file));
    const meant = nearMiss(name, offered);
    const message = `${written.getText()} has no exported type ${name}`;
    return { declarations: [], failure: { message, fix: meant ? `Did you mean ${meant}?` : "Export it there." } };
  }

  private follow(target: NameTarget, visited: Visited): Lookup {
    if ("declaration" in target) {
      const { declaration } = target;
      const isAlias = ts.isImportEqualsDeclaration(declaration);
      const name =
        isAlias || this.ambient.names().has(nameOf(declaration))
          ? ts.getNameOfDeclaration(declaration as TS.Declaration)
          : undefined;
      return (name && this.checked(name)) ?? (isAlias ? NOTHING : { declarations: [declaration] });
    }
    if (visited.has(target)) return NOTHING;
    visited.add(target);
    if ("alias" in target) return this.resolve(target.alias, visited);
    const module = this.moduleOf(target.module);
    // A module that has no file may have a `declare module` block.
    if (module.failure) return (this.ambient.names().size > 0 ? this.checked(target.name) : undefined) ?? module;
    if (target.exported === undefined) return module;
    return this.within(module, target.exported, target.name, target.module, visited);
  }

  private exportOf(file: TS.SourceFile, name: string, visited: Visited): Lookup {
    const { exports, stars } = this.tableOf(file);
    const targets = exports.get(name);
    if (targets) return combine(targets.map((target) => this.follow(target, visited)));
    if (visited.has(file) || name === "default") return NOTHING;
    if (isClientNodeFile(file.fileName)) return this.searchClientNode(stars, name, visited);
    visited.add(file);
    const index = remembered(this.starIndexes, file, () => new StarIndex(stars, (each) => this.plainTableOf(each)));
    const found = index.offering(name).map((module) => {
      const {
        declarations: [starred],
        failure,
      } = this.moduleOf(module);
      return starred ? this.memberOf(starred, name, visited) : { declarations: [], failure };
    });
    const lookup = combine(found);
    if (new Set(found.flatMap(({ declarations }) => declarations[0] ?? [])).size <= 1) return lookup;
    const message = `${name} is exported by more than one "export *"`;
    return { declarations: [], failure: { message, fix: "Import it from the file that declares the one you mean." } };
  }

  /** The package's index passes on hundreds of files, so only those that could declare the name are parsed. */
  private searchClientNode(stars: readonly TS.StringLiteralLike[], name: string, visited: Visited): Lookup {
    const isNamedAfter = ({ text }: TS.StringLiteralLike): boolean => stem(text).toLowerCase() === name.toLowerCase();
    const couldExport = new RegExp(
      String.raw`export \*|^(?:export|declare) (?:[\w ]*|(?:type )?\{[^}]*)\b${name.replace(/\W/g, ".")}\b`,
      "m",
    );
    const queue = [...stars];
    for (let module = queue.shift(); module; module = queue.shift()) {
      const path = this.pathOf(module);
      const file =
        path !== undefined && couldExport.test(this.sources.host.readLeniently(path) ?? "")
          ? this.sources.read(path)
          : undefined;
      if (!file || visited.has(file)) continue;
      visited.add(file);
      const table = this.tableOf(file);
      if (table.exports.has(name)) return this.exportOf(file, name, visited);
      queue.unshift(...table.stars.filter(isNamedAfter));
      queue.push(...table.stars);
    }
    return NOTHING;
  }

  /** Returns undefined if the checker finds no declaration. */
  private checked(name: TS.Node): Lookup | undefined {
    const declarations = this.program.declarationsOf(name);
    // The checker ignores syntax errors, so the file is read here to report them.
    for (const each of declarations) if (this.sources.has(each)) this.sources.read(each.getSourceFile().fileName);
    return declarations.length > 0 ? { declarations } : undefined;
  }

  private checkedExports(container: TS.Node): TS.Symbol[] {
    const { checker } = this.program;
    const symbol = checker.getSymbolAtLocation(ts.isModuleDeclaration(container) ? container.name : container);
    return symbol ? checker.getExportsOfModule(symbol) : [];
  }

  private isPlain(file: TS.SourceFile): boolean {
    return isFollowed(file.fileName) && !this.tableOf(file).assignsExports;
  }

  private plainTableOf(module: TS.StringLiteralLike): NameTable | undefined {
    const path = this.pathOf(module);
    const file =
      path !== undefined && isFollowed(path) && !isClientNodeFile(path) ? this.sources.peek(path) : undefined;
    return file && this.isPlain(file) && syntaxErrorsOf(file).length === 0 ? this.tableOf(file) : undefined;
  }

  private pathOf(module: TS.StringLiteralLike): string | undefined {
    return this.modules.resolve(module.text, module.getSourceFile().fileName);
  }

  private tableOf(file: TS.SourceFile): NameTable {
    const table = this.tables.get(file) ?? readNameTable(file);
    this.tables.set(file, table);
    return table;
  }
}
