// Decides which declarations are kinds.
import { basename } from "../../../core/portable-path.js";
import { isKubernetesVersion } from "../../../schema/version-order.js";
import { findMarker, type Marker, markersNamed } from "../../markers/marker.js";
import { isSchemaMarker } from "../../markers/table.js";
import { folderOf } from "../comments/folder-markers.js";
import {
  hasModifier,
  isTypeDeclaration,
  nameOf,
  type TS,
  ts,
  type TypeDeclaration,
  typeParametersOf,
  withoutParentheses,
} from "../compiler.js";
import type { ParseRun } from "../run.js";
import { has, NO_BINDINGS, type TypeShape } from "../shapes/shape.js";
import { sourcesIn } from "../sources/find-sources.js";
import { isAuthorType } from "../sources/source-set.js";
import { parentsOf } from "./ancestry.js";
import { membersOf } from "./computed-kinds.js";
import {
  reportComputedNearKind,
  reportImplementedResource,
  reportIneligibleKind,
  reportUnknownBases,
  reportUnknownReexports,
} from "./near-kinds.js";

/** The declarations of one name. */
export type Declarations = readonly [TypeDeclaration, ...TypeDeclaration[]];

export function kindMarkersOf(run: ParseRun, declarations: readonly TS.Node[]): Marker[] {
  return declarations.flatMap((each) => run.notes.peek(each).notes.markers).filter(({ name }) => !isSchemaMarker(name));
}

export function shapeOfKind(run: ParseRun, declarations: Declarations): TypeShape {
  return run.shapes.declaredShape(declarations, [], { node: declarations[0], bindings: NO_BINDINGS });
}

/** `export type M = Machine` is one more name for a kind, unless it sets up a version of its own. */
function isAliasOfKind(run: ParseRun, declaration: TypeDeclaration, markers: readonly Marker[]): boolean {
  if (!ts.isTypeAliasDeclaration(declaration) || markers.some(({ name }) => name !== "deprecated")) return false;
  const written = withoutParentheses(declaration.type);
  const [parent] = parentsOf(declaration);
  const [target] = parent && !ts.isIntersectionTypeNode(written) ? run.ancestry.declarationsOf(parent) : [];
  if (
    !target ||
    !isTypeDeclaration(target) ||
    typeParametersOf(target).length > 0 ||
    !hasModifier(target, ts.ModifierFlags.Export)
  )
    return false;
  const folder = folderOf(declaration);
  return (
    nameOf(target) !== nameOf(declaration) || folder === folderOf(target) || !isKubernetesVersion(basename(folder))
  );
}

/** A `FooList` with `items` is the server's list type for Foo, and not a kind, provided that the kind Foo exists. */
function isListOfKind(run: ParseRun, declarations: Declarations): boolean {
  const [first] = declarations;
  const itemName = /^(.+)List$/.exec(nameOf(first))?.[1];
  const items = itemName && membersOf(shapeOfKind(run, declarations)).find(({ name }) => name === "items");
  if (!items) return false;
  const { shapes, sources, scope, ancestry } = run;
  const isKindLike = (named: readonly TS.Node[]): boolean =>
    ancestry.derivesFromResource(named) ||
    markersNamed(kindMarkersOf(run, named), "resource").some(({ value }) => value);
  const itemTypes = shapes
    .alternativesOf(items.type)
    .map((each) => shapes.shapeOf(each))
    .flatMap((list) => (has(list, "list") ? list.body.items : []))
    .flatMap((item) => shapes.shapeOf(item).markerSources.map(({ declaration }) => declaration));
  const namesakes = sourcesIn(sources.host, folderOf(first))
    .flatMap((path) => sources.peek(path) ?? [])
    .flatMap((file) => scope.localOf(file, itemName).declarations);
  const siblings = ts.isModuleBlock(first.parent)
    ? first.parent.statements.filter((each) => nameOf(each) === itemName)
    : [];
  return isKindLike([...itemTypes, ...namesakes, ...siblings].filter(isTypeDeclaration));
}

function isKind(run: ParseRun, declarations: Declarations): boolean {
  const [first] = declarations;
  if (ts.isEnumDeclaration(first) || typeParametersOf(first).length > 0) return false;
  const markers = kindMarkersOf(run, declarations);
  const derives = !ts.isClassDeclaration(first) && run.ancestry.derivesFromResource(declarations);
  if (!(findMarker(markers, "resource")?.value ?? (derives && !isAliasOfKind(run, first, markers)))) return false;

  return !isListOfKind(run, declarations);
}

/** The types that the files export, each once however often it is re-exported. */
export function discoverKinds(
  run: ParseRun,
  files: readonly TS.SourceFile[],
): { kinds: Declarations[]; others: Declarations[] } {
  const exported = new Map<TS.Node, Declarations>();
  for (const nodes of files.flatMap((file) => run.scope.exportsOf(file))) {
    const [first, ...rest] = nodes.filter(isTypeDeclaration);
    if (first) exported.set(first, [first, ...rest]);
  }
  const all = new Set([...exported.values()].flat());
  for (const file of files.filter((each) => !run.folders.isSkipped(each))) {
    reportUnknownReexports(run, file);
    const hidden = file.statements
      .filter(isTypeDeclaration)
      .filter((each) => !all.has(each) || typeParametersOf(each).length > 0);
    for (const declaration of hidden) reportIneligibleKind(run, declaration, kindMarkersOf(run, [declaration]));
  }
  const candidates = [...exported.values()].filter(([first]) => !isAuthorType(first) && !run.folders.isSkipped(first));
  const kinds = new Set(candidates.filter((declarations) => isKind(run, declarations)));
  return { kinds: [...kinds], others: candidates.filter((declarations) => !kinds.has(declarations)) };
}

/** Must run after the kinds are read, since a type that a kind is built from is only a helper. */
export function reportNearKind(run: ParseRun, declarations: Declarations): void {
  if (run.notes.isUsed(declarations[0]) || findMarker(kindMarkersOf(run, declarations), "resource")) return;
  for (const declaration of declarations) reportUnknownBases(run, declaration);
  reportComputedNearKind(run, declarations[0]);
  reportImplementedResource(run, declarations[0]);
}
