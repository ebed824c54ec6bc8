// Reports types that have no schema, and markers that a derived type loses.
import type { DiagnosticDetails } from "../../../core/diagnostic.js";
import { type Location, sameLocation } from "../../../core/location.js";
import { type FieldPath, showPath } from "../../../core/path.js";
import { lossCode, type Marker } from "../../markers/marker.js";
import { notRestated } from "../../markers/restated.js";
import { isSchemaMarker } from "../../markers/table.js";
import { isCallNode } from "../comments/call-notes.js";
import { isTypeDeclaration, nameOf, type TS, ts } from "../compiler.js";
import { factsOf, factsVersion, isModel, unknownListsOf } from "../kubernetes/facts.js";
import { isKubernetesNode } from "../kubernetes/packages.js";
import type { ParseRun } from "../run.js";
import { isFieldNode, isProperty } from "../shapes/fields.js";
import { type ErrorForm, isCarried, type MarkerSource, type TypeShape } from "../shapes/shape.js";
import { isHelperLibrary } from "../sources/helper-packages.js";
import { isAuthorType } from "../sources/source-set.js";
import { derivingPlaces } from "./derivation.js";

function subjectOf(owner: TS.Node | undefined, path: FieldPath): string {
  if (owner && isFieldNode(owner)) return `The field ${nameOf(owner)}`;
  return owner || path.length === 0 ? "This type" : `The field ${showPath(path)}`;
}

/** `fieldAt` is the field being expanded, where an error in an alias or in a library type is reported. */
export function reportNoSchema(
  run: ParseRun,
  { body, origin }: TypeShape<ErrorForm>,
  fieldAt: Location,
  path: FieldPath,
): void {
  const { sources } = run;
  const isShown = sources.has(origin.node);
  const owner = isShown
    ? ts.findAncestor(origin.node, (node) => isFieldNode(node) || ts.isHeritageClause(node))
    : undefined;
  const at = owner ? sources.locate(owner) : fieldAt;
  const cause = body.module ?? (isShown && !owner ? origin.node : undefined);
  run.report(body.code, {
    message: `${subjectOf(owner, path)} has no schema: ${body.message}.`,
    fix: body.fix,
    at,
    path,
    related: cause && [{ ...sources.locate(cause), message: "the cause" }],
  });
}

/**
 * The markers that affect a value's schema. `@description` and `+k8s:enum` are left out, since losing them is harmless.
 */
export function constraintsAmong(markers: readonly Marker[]): Marker[] {
  return markers.filter(({ name }) => isSchemaMarker(name) && name !== "description" && name !== "declaredEnum");
}

/** The markers on Kubernetes' and crdgen's types are meant for those types alone, so a derived type may drop them. */
export function isBuiltIn(declaration: TS.Node): boolean {
  return isKubernetesNode(declaration) || isAuthorType(declaration);
}

/** Whether a node is the user's, or in a package whose comments count as markers. */
export function mayHaveMarkers({ sources }: ParseRun, node: TS.Node): boolean {
  return sources.has(node) && !isBuiltIn(node) && !isHelperLibrary(node);
}

/** Whether the comments above a node can hold markers for a value. */
export function isMarkable(node: TS.Node): boolean {
  return isTypeDeclaration(node) || isProperty(node) || ts.isParameter(node);
}

/** The markers that a value has from the declarations of its type. */
export function carriedMarkers({ notes }: ParseRun, markerSources: readonly MarkerSource[]): Marker[] {
  return markerSources.filter(isCarried).flatMap(({ declaration }) => notes.peek(declaration).notes.markers);
}

/** `explain` gets the markers' spellings. */
export function reportNotCarried(
  run: ParseRun,
  markers: readonly Marker[],
  explain: (spellings: string) => string,
  { related = [], ...details }: Pick<DiagnosticDetails, "path" | "fix" | "related"> & { readonly at: Location },
): void {
  if (markers.length === 0) return;
  run.report(lossCode(markers), {
    ...details,
    message: explain([...new Set(markers.map(({ spelling }) => spelling))].join(", ")),
    related: [
      ...markers.map(({ at }) => ({ ...at, message: "not carried" })),
      ...related.filter((place) => !sameLocation(place, details.at)),
    ],
  });
}

/** `kept` holds the markers of the field that has the value, and `markerSources` holds all of the value's sources. */
export function reportDropped(
  run: ParseRun,
  markerSource: MarkerSource,
  kept: readonly Marker[],
  at: Location,
  path: FieldPath,
  markerSources: readonly MarkerSource[] = [],
): void {
  const { declaration } = markerSource;
  const markers = notRestated(constraintsAmong(run.notes.use(declaration).markers), [
    ...kept,
    ...carriedMarkers(run, markerSources),
  ]);
  if (markers.length === 0 || isBuiltIn(declaration)) return;
  const explain = (spellings: string): string =>
    `This type is derived from ${isCallNode(declaration) ? "a schema" : nameOf(declaration)} in a way that does not carry its ${spellings}.`;
  // A type with a name is reported once, and not at each field that has it.
  const places = derivingPlaces(run, [], markerSources.slice(markerSources.indexOf(markerSource) + 1));
  reportNotCarried(run, markers, explain, {
    at: places[0] ?? at,
    path,
    related: [...places, { ...at, message: "used here" }],
  });
}

export function reportUnknownKubernetesType(
  run: ParseRun,
  { declaration }: MarkerSource,
  at: Location,
  path: FieldPath,
): void {
  if (!isModel(declaration)) return;
  const name = nameOf(declaration);
  const unknown = factsOf(declaration)
    ? unknownListsOf(declaration).map((field) => `${name}.${field}, so its list type is`)
    : [`${name}, so its quantities, list types and defaults are`];
  for (const each of unknown)
    run.report("unknown-kubernetes-type", {
      message: `Kubernetes ${factsVersion()} has no ${each} not known.`,
      at,
      path,
    });
}
