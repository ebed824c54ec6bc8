// From `z.infer<typeof schema>` to the shape of that schema. Neither the user's code nor the library is run.
import type { Host } from "../../../core/host.js";
import { remembered } from "../../../core/memoize.js";
import { nameOf, type TS, ts } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { argumentOf, type TypeShape, withBindingsOf, type WrittenRef } from "../shapes/shape.js";
import { referencedName } from "../sources/scope.js";
import { memberOf } from "../values/built-ins.js";
import { Evaluator, type Library } from "../values/evaluator.js";
import { callOf, fail, lazy, Unreadable, type Value } from "../values/value.js";
import { type Inference, INFERRING_TYPES, mayBeLibrary, type Reading, type Side } from "./inference.js";
import { partOf, schemaIn } from "./parts.js";
import { SchemaShapes } from "./schema-shapes.js";
import { typeboxExport } from "./typebox/library.js";
import { zodExport } from "./zod/library.js";

type Installed = "zod 3" | "zod 4" | "TypeBox";

/** Which library a package's file belongs to. The package may be installed under another name. */
function installedAt(host: Host, path: string): Installed | undefined {
  const [, folder = "", inside = ""] = /^(.*\/node_modules\/(?:@[^/]+\/)?[^/]+)(\/.*)$/.exec(path) ?? [];
  const manifest = host.readLeniently(`${folder}/package.json`) ?? "";
  const field = (name: string): string => new RegExp(String.raw`"${name}":\s*"([^"]*)"`).exec(manifest)?.[1] ?? "";
  if (["typebox", "@sinclair/typebox"].includes(field("name"))) return "TypeBox";
  if (field("name") !== "zod") return undefined;
  // Since 3.25 each major version has a folder in the package of the other.
  const major = /\/v([34])\b/.exec(inside)?.[1] ?? field("version").split(".")[0];
  return major === "3" ? "zod 3" : major === "4" ? "zod 4" : undefined;
}

class SchemaReader implements Library, Reading {
  readonly shapes: SchemaShapes;
  private readonly evaluator: Evaluator;
  private readonly installed = new Map<string, Installed | undefined>();

  constructor(
    readonly run: ParseRun,
    readonly side: Side,
  ) {
    this.shapes = new SchemaShapes(run);
    this.evaluator = new Evaluator(run, run.constants.declarations, this);
  }

  imported(file: TS.SourceFile, name: string, isExport: boolean): Value | undefined {
    const found = this.run.scope.packageExportOf(file, name, mayBeLibrary, isExport);
    return found && this.exportAt(found.path, found.name);
  }

  /** For a name that the checker has resolved through another package that re-exports the library. */
  declared(declaration: TS.Node): Value | undefined {
    const name = ts.isSourceFile(declaration) ? undefined : nameOf(declaration);
    return this.exportAt(declaration.getSourceFile().fileName, name);
  }

  isLibrary(path: string): boolean {
    return this.exportAt(path, undefined) !== undefined;
  }

  /** The value behind `typeof a.b`, `(typeof a)["b"]`, `ReturnType<typeof f>`, or a name for one of them. */
  valueAt(ref: WrittenRef): Value {
    const { node } = ref;
    if (ts.isIdentifier(node) || ts.isQualifiedName(node)) return this.evaluator.lazy(node).get();
    const inner = (child: TS.Node): Value => this.valueAt(withBindingsOf(ref, child));
    if (ts.isTypeQueryNode(node)) return inner(node.exprName);
    if (ts.isParenthesizedTypeNode(node)) return inner(node.type);
    if (ts.isIndexedAccessTypeNode(node) && ts.isLiteralTypeNode(node.indexType))
      return memberOf(inner(node.objectType), node.indexType.getText().slice(1, -1), node);
    const argument = argumentOf(ref, node)?.ref;
    if (argument && !("type" in argument)) return this.valueAt(argument);
    const name = referencedName(node) ?? fail();
    const [alias] = this.run.scope.lookUp(name).declarations;
    if (alias && ts.isTypeAliasDeclaration(alias) && !alias.typeParameters) return inner(alias.type);
    const [maker] = (ts.isTypeReferenceNode(node) && name.getText() === "ReturnType" && node.typeArguments) || [];
    // One argument for each parameter, so that none takes its default.
    const unknown = Array.from({ length: maker ? MOST_PARAMETERS : 0 }, () => lazy(node, fail));
    return callOf(inner(maker ?? fail()), unknown, node);
  }

  private exportAt(path: string, name: string | undefined): Value | undefined {
    if (!mayBeLibrary(path)) return undefined;
    const library = remembered(this.installed, path, () => installedAt(this.run.sources.host, path));
    if (library === "TypeBox") return typeboxExport(this, name);
    return library && zodExport(this, library === "zod 3" ? 3 : 4, name);
  }
}

const MOST_PARAMETERS = 8;

const readers = new WeakMap<ParseRun, Map<Side, SchemaReader>>();

function readerFor(run: ParseRun, side: Side): SchemaReader {
  const ofRun = remembered(readers, run, () => new Map<Side, SchemaReader>());
  return remembered(ofRun, side, () => new SchemaReader(run, side));
}

/**
 * Whether a name such as `z.infer` gives the input or the output type. Returns undefined if it is from no supported
 * library.
 */
function sideOf(run: ParseRun, name: TS.Node): Side | undefined {
  const reader = readerFor(run, "output");
  const [first = "", ...rest] = name.getText().split(/\s*\.\s*/);
  const found = run.scope.packageExportOf(name.getSourceFile(), first, mayBeLibrary);
  if (found && reader.isLibrary(found.path)) return INFERRING_TYPES.get(rest.at(-1) ?? found.name ?? "");
  const [declaration] = run.scope.lookUp(name).declarations;
  return declaration && reader.isLibrary(declaration.getSourceFile().fileName)
    ? INFERRING_TYPES.get(nameOf(declaration))
    : undefined;
}

/** Returns undefined if the type only looks like one that is inferred from a schema. */
export function readInferred(run: ParseRun, ref: WrittenRef, inference: Inference): TypeShape | undefined {
  const side = "side" in inference ? inference.side : sideOf(run, inference.name);
  if (!side) return undefined;
  const reader = readerFor(run, side);
  const value = lazy(inference.schema, () => reader.valueAt(withBindingsOf(ref, inference.schema)));
  try {
    if ("side" in inference) schemaIn(value.get());
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
  return reader.shapes.shapeOf(partOf(reader, value).get(), () => run.shapes.types.typeOf(ref));
}
