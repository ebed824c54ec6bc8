// `class Spec implements Base` and `<T extends Base>` only check a type against Base, and do not give it Base's
// markers. A reader would expect them to apply, so those that the type does not repeat are reported.
import type { FieldPath } from "../../../core/path.js";
import type { Marker } from "../../markers/marker.js";
import { interfacesOf, isTypeDeclaration, nameOf, type TS, typeParametersOf } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { bindArguments } from "../shapes/declarations.js";
import { type MarkerSource, NO_BINDINGS, type TypeRef, type TypeShape, withBindingsOf } from "../shapes/shape.js";
import { declarationsNamedBy, reach } from "../sources/reach.js";
import { referencedName } from "../sources/scope.js";
import { derivingPlaces, isUsersOwn, valueChildrenOf } from "./derivation.js";
import { constraintsAmong, isMarkable, mayHaveMarkers, reportNotCarried } from "./report.js";
import { unmetMarkers } from "./unmet-markers.js";

/** Most constraints lead to no marker, and syntax tells that without starting the checker. */
function reachesMarkers(run: ParseRun, type: TS.Node): boolean {
  const next = (node: TS.Node): TS.Node[] => [
    ...valueChildrenOf(node),
    ...declarationsNamedBy(run, node).filter((each) => mayHaveMarkers(run, each)),
  ];
  return [...reach([type], next)].some(
    (node) => isMarkable(node) && constraintsAmong(run.notes.peek(node).notes.markers).length > 0,
  );
}

/** A type parameter that is used only under `keyof` or in a conditional's test contributes no values to the schema. */
function givesValues(declaration: TS.Node, parameter: string): boolean {
  return [...reach([declaration], valueChildrenOf)].some((node) => referencedName(node)?.getText() === parameter);
}

function lacking(run: ParseRun, value: TypeShape, wanted: TypeRef): Marker[] {
  return [...new Set(unmetMarkers(run, value, run.shapes.shapeOf(wanted)).flatMap(({ markers }) => markers))];
}

function reportConstraints(
  run: ParseRun,
  { declaration, args }: MarkerSource,
  shape: TypeShape,
  path: FieldPath,
): void {
  if (!isTypeDeclaration(declaration)) return;
  for (const { name, constraint } of typeParametersOf(declaration)) {
    if (!constraint || !mayHaveMarkers(run, declaration) || !reachesMarkers(run, constraint)) continue;
    if (!givesValues(declaration, name.text)) continue;
    const ref = bindArguments(declaration, args);
    const argument = ref?.bindings.get(name.text)?.ref;
    if (!ref || !argument) continue;
    const lost = lacking(run, run.shapes.shapeOf(argument), withBindingsOf(ref, constraint));
    const explain = (spellings: string): string =>
      `The ${name.text} of ${nameOf(declaration)} is only checked against ${constraint.getText()}, and so does not get its ${spellings}.`;
    const fix = `Give it a type that extends ${constraint.getText()}, or that repeats the markers.`;
    const related = derivingPlaces(run, [argument], shape.markerSources);
    reportNotCarried(run, lost, explain, { at: run.sources.locate(argument.node), path, fix, related });
  }
}

function reportInterfaces(run: ParseRun, { declaration }: MarkerSource, shape: TypeShape, path: FieldPath): void {
  for (const node of interfacesOf(declaration).filter((each) => isUsersOwn(run, each))) {
    const lost = lacking(run, shape, { node, bindings: NO_BINDINGS });
    const explain = (spellings: string): string =>
      `${nameOf(declaration)} only implements ${node.expression.getText()}, and so does not get its ${spellings}.`;
    const fix = "Repeat the markers in the class, or use the interface as the type.";
    const related = [{ ...run.sources.locate(declaration), message: "the class" }];
    reportNotCarried(run, lost, explain, { at: run.sources.locate(node), path, fix, related });
  }
}

export function reportImplemented(run: ParseRun, shape: TypeShape, _own: readonly Marker[], path: FieldPath): void {
  for (const markerSource of shape.markerSources.filter(({ role }) => role !== "untraced")) {
    reportInterfaces(run, markerSource, shape, path);
    reportConstraints(run, markerSource, shape, path);
  }
}
