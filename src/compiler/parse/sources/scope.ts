// Follows a type's name through imports and re-exports by syntax alone, so that only the files on the way
// are parsed and no program is needed.
import { parse } from "node:path";
import { AUTHOR_TYPES } from "../../../core/installation.js";
import { nearMiss } from "../../../core/suggest.js";
import { nameOf, type TS, ts } from "../compiler.js";
import type { ModuleResolver } from "./module-resolver.js";
import { type Container, type NameTable, type NameTarget, readNameTable } from "./name-table.js";
import { isPackageFile, type SourceSet } from "./source-set.js";

/** Why a name leads nowhere. */
export interface LookupFailure {
  readonly message: string;
  readonly fix?: string;
  /** The import that fails, if one does. */
  readonly module?: TS.StringLiteralLike;
}

/** No declarations and no failure: the name is not one of this file's, but may be a global. */
export interface Lookup {
  readonly declarations: readonly TS.Node[];
  readonly failure?: LookupFailure;
}

type Visited = Set<NameTarget | Container>;

const NOTHING: Lookup = { declarations: [] };

const isContainer = (node: TS.Node): node is Container => ts.isSourceFile(node) || ts.isModuleDeclaration(node);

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

export class Scope {
  private readonly tables = new Map<Container, NameTable>();

  constructor(
    private readonly sources: SourceSet,
    private readonly modules: ModuleResolver,
  ) {}

  /** `name` is an identifier or a dotted name. */
  lookUp(name: TS.Node, visited: Visited = new Set()): Lookup {
    if (ts.isQualifiedName(name)) return this.memberOf(this.lookUp(name.left, visited), name.right.text, name.left);
    if (ts.isPropertyAccessExpression(name)) {
      return this.memberOf(this.lookUp(name.expression, visited), name.name.text, name.expression);
    }
    if (!ts.isIdentifier(name)) return NOTHING;
    const owner = ts.findAncestor(name.parent, (node) => !ts.isQualifiedName(node));
    if (owner && ts.isImportTypeNode(owner) && ts.isLiteralTypeNode(owner.argument)) {
      return this.follow({ module: owner.argument.literal as TS.StringLiteral, exported: name.text }, visited);
    }
    for (let outer = ts.findAncestor(name, isContainer); outer; outer = ts.findAncestor(outer.parent, isContainer)) {
      const targets = this.tableOf(outer).locals.get(name.text);
      if (targets) return combine(targets.map((target) => this.follow(target, visited)));
    }
    return NOTHING;
  }

  /** What each export of a file stands for. Installed packages are not entered. */
  exportsOf(container: Container, seen = new Set<Container>()): (readonly TS.Node[])[] {
    if (seen.has(container)) return [];
    seen.add(container);
    const { exports, stars } = this.tableOf(container);
    const isOwn = (module: TS.StringLiteralLike): boolean => {
      const path = this.pathOf(module);
      return path !== undefined && (module.text.startsWith(".") || !isPackageFile(path));
    };
    const named = [...exports.values()]
      .map((targets) => targets.filter((target) => !("module" in target) || isOwn(target.module)))
      .map((targets) => combine(targets.map((target) => this.follow(target, new Set()))).declarations);
    const nested = [...named.flat(), ...stars.filter(isOwn).flatMap((module) => this.moduleOf(module).declarations)];
    return [...named, ...nested.filter(isContainer).flatMap((each) => this.exportsOf(each, seen))];
  }

  /** The names that a file or namespace exports, without those behind an `export *`. */
  exportedNames(container: Container): string[] {
    return [...this.tableOf(container).exports.keys()];
  }

  exportOf(container: Container, name: string, visited: Visited = new Set()): Lookup {
    const { exports, stars } = this.tableOf(container);
    const targets = exports.get(name);
    if (targets) return combine(targets.map((target) => this.follow(target, visited)));
    if (visited.has(container) || name === "default") return NOTHING;
    if (isPackageFile(container.getSourceFile().fileName)) return this.searchPackage(stars, name, visited);
    visited.add(container);
    const found = stars.map((module) => {
      const [file] = this.moduleOf(module).declarations.filter(isContainer);
      return file ? this.exportOf(file, name, visited) : this.moduleOf(module);
    });
    const lookup = combine(found);
    if (new Set(lookup.declarations.map((node) => node.getSourceFile())).size <= 1) return lookup;
    const message = `${name} is exported by more than one "export *"`;
    return { declarations: [], failure: { message, fix: "Import it from the file that declares the one you mean." } };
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
    return file ? this.exportOf(file, name).declarations : [];
  }

  /** The names that a node could have meant. */
  namesAround(node: TS.Node): string[] {
    return [...this.tableOf(node.getSourceFile()).locals.keys()];
  }

  /** A package's index may pass on hundreds of files, so only those that could declare the name are parsed. */
  private searchPackage(stars: readonly TS.StringLiteralLike[], name: string, visited: Visited): Lookup {
    const isNamedAfter = ({ text }: TS.StringLiteralLike): boolean =>
      parse(text).name.toLowerCase() === name.toLowerCase();
    const couldExport = new RegExp(
      String.raw`export \*|^(?:export|declare) (?:[\w ]*|(?:type )?\{[^}]*)\b${name.replaceAll("$", "\\$")}\b`,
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

  private pathOf(module: TS.StringLiteralLike): string | undefined {
    return this.modules.resolve(module.text, module.getSourceFile().fileName);
  }

  private follow(target: NameTarget, visited: Visited): Lookup {
    if ("declaration" in target) return { declarations: [target.declaration] };
    if (visited.has(target)) return NOTHING;
    visited.add(target);
    if ("alias" in target) return this.lookUp(target.alias, visited);
    const module = this.moduleOf(target.module);
    return target.exported === undefined ? module : this.memberOf(module, target.exported, target.module, visited);
  }

  private memberOf(owner: Lookup, name: string, written: TS.Node, visited: Visited = new Set()): Lookup {
    if (owner.declarations.length === 0) return owner;
    const containers = owner.declarations.filter(isContainer);
    const found = combine([
      ...containers.map((container) => this.exportOf(container, name, visited)),
      ...owner.declarations
        .filter(ts.isEnumDeclaration)
        .map(({ members }) => ({ declarations: members.filter((member) => nameOf(member) === name) })),
    ]);
    if (found.declarations.length > 0 || found.failure) return found;
    const meant = nearMiss(
      name,
      containers.flatMap((container) => [...this.tableOf(container).exports.keys()]),
    );
    const message = `${written.getText()} has no exported type ${name}`;
    return { declarations: [], failure: { message, fix: meant ? `Did you mean ${meant}?` : "Export it there." } };
  }

  private tableOf(container: Container): NameTable {
    const table = this.tables.get(container) ?? readNameTable(container);
    this.tables.set(container, table);
    return table;
  }
}
