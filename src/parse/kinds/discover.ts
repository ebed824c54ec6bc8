// Decides which declarations are kinds.
import { basename } from "node:path";
import { reportMisplaced } from "../../markers/comments.js";
import { findMarker, type Marker } from "../../markers/marker.js";
import { isSchemaMarker } from "../../markers/table.js";
import { nearMiss } from "../../model/suggest.js";
import { isKubernetesVersion } from "../../model/version-order.js";
import { folderOf } from "../comments/folder-markers.js";
import {
  hasModifier,
  isTypeDeclaration,
  nameOf,
  ts,
  typeParametersOf,
  withoutParentheses,
  type TS,
  type TypeDeclaration,
} from "../compiler.js";
import type { ParseRun } from "../run.js";
import { NO_BINDINGS, type Shape } from "../shapes/shape.js";
import { statementsOf } from "../sources/name-table.js";
import { isAuthorType } from "../sources/source-set.js";
import { parentNames } from "./ancestry.js";

/** The declarations of one name. */
export type Declarations = readonly [TypeDeclaration, ...TypeDeclaration[]];

export function kindMarkersOf(run: ParseRun, declarations: readonly TS.Node[]): Marker[] {
  return declarations.flatMap((each) => run.notes.peek(each).notes.markers).filter(({ name }) => !isSchemaMarker(name));
}

export function shapeOfKind(run: ParseRun, declarations: Declarations): Shape {
  return run.shapes.declaredShape(declarations, [], { node: declarations[0], bindings: NO_BINDINGS });
}

/** `export type M = Machine` is one more name for a kind, unless it sets up a version of its own. */
function isAnotherName(run: ParseRun, declaration: TypeDeclaration, markers: readonly Marker[]): boolean {
  if (!ts.isTypeAliasDeclaration(declaration) || markers.some(({ name }) => name !== "deprecated")) return false;
  const written = withoutParentheses(declaration.type);
  const [name, ...others] = parentNames(declaration);
  const [target] =
    name && others.length === 0 && !ts.isIntersectionTypeNode(written) ? run.scope.lookUp(name).declarations : [];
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

function isKind(run: ParseRun, declarations: Declarations): boolean {
  const [first] = declarations;
  if (isAuthorType(first) || ts.isEnumDeclaration(first) || typeParametersOf(first).length > 0) return false;
  const markers = kindMarkersOf(run, declarations);
  const derives = !ts.isClassDeclaration(first) && run.ancestry.derivesFromResource(declarations);
  if (!(findMarker(markers, "resource")?.value ?? (derives && !isAnotherName(run, first, markers)))) return false;
  if (findMarker(run.folders.around(first), "skipFolder")) return false;
  const body = nameOf(first).endsWith("List") ? shapeOfKind(run, declarations).body : undefined;
  return !(body?.is === "object" && body.members.has("items"));
}

/** A base that does not resolve could be Resource, and then a kind would vanish without a word. */
function reportUnknownBases(run: ParseRun, declaration: TypeDeclaration): void {
  for (const name of parentNames(declaration)) {
    const { declarations, deadEnd } = run.scope.lookUp(name);
    const meansResource = nearMiss(name.getText().replace(/.*\./, ""), ["Resource"]) !== undefined;
    const isOwnImport = deadEnd?.module?.text.startsWith(".") === true && !ts.isTypeAliasDeclaration(declaration);
    if (declarations.length > 0 || !(meansResource || isOwnImport)) continue;
    const message = `The base of ${nameOf(declaration)} is unknown: ${deadEnd?.message ?? `${name.getText()} is not declared`}.`;
    const fix = deadEnd?.fix ?? 'Add import type { Resource } from "crdgen".';
    run.report("unresolved-type", { message, fix, at: run.sources.locate(name) });
  }
}

/** Kind markers on a type that could be a kind, but is not exported or is generic. */
function reportHiddenKinds(run: ParseRun, file: TS.SourceFile, exported: ReadonlySet<TS.Node>): void {
  for (const declaration of statementsOf(file).filter(isTypeDeclaration)) {
    const isGeneric = typeParametersOf(declaration).length > 0;
    if (exported.has(declaration) && !isGeneric) continue;
    const why = `on ${nameOf(declaration)}, which is ${isGeneric ? "generic" : "not exported"} and so not a kind`;
    for (const marker of kindMarkersOf(run, [declaration]).filter(({ name }) => name !== "deprecated")) {
      if (marker.name === "resource") reportMisplaced(marker, why, run.report);
      else {
        const fix = "A kind's markers are not inherited: put it on the exported kind.";
        run.report("markers-dropped", { message: `${marker.spelling} has no effect ${why}.`, at: marker.at, fix });
      }
    }
  }
}

/** The kinds that the files export, each once however often it is re-exported. */
export function discoverKinds(run: ParseRun, files: readonly TS.SourceFile[]): Declarations[] {
  const exported = new Map<TS.Node, Declarations>();
  for (const nodes of files.flatMap((file) => run.scope.exportsOf(file))) {
    const [first, ...rest] = nodes.filter(isTypeDeclaration);
    if (first) exported.set(first, [first, ...rest]);
  }
  const all = new Set([...exported.values()].flat());
  for (const file of files) reportHiddenKinds(run, file, all);
  return [...exported.values()].filter((declarations) => {
    if (isKind(run, declarations)) return true;
    for (const declaration of declarations) reportUnknownBases(run, declaration);
    return false;
  });
}
