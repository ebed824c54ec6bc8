// The server lets the schema of a root's metadata restrict only `name` and `generateName`. A type that merely lists the
// usual metadata fields is no restriction, even if it requires them, since the server sets those that it needs.
import type { Location } from "../../../core/location.js";
import { findMarker, type Marker } from "../../markers/marker.js";
import type { ApiField, ApiType } from "../../model/api.js";
import { SCALARS } from "../../model/scalars.js";
import type { TS } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { type Form, has, type Member, type ObjectForm, type TypeRef, type TypeShape } from "../shapes/shape.js";
import { isPackageFile } from "../sources/source-set.js";
import { constraintsAmong } from "./report.js";

const NAMES = ["generateName", "name"];
/** The other fields that a client sets. */
const SET_BY_CLIENTS = ["namespace", "labels", "annotations", "finalizers", "ownerReferences"];
/** The last two are gone from Kubernetes, but older copies of ObjectMeta have them. */
const SET_BY_SERVER = [
  ...["creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "generation", "managedFields"],
  ...["resourceVersion", "selfLink", "uid", "clusterName", "initializers"],
];
/** The deepest value in metadata is a field of an owner reference. */
const DEEPEST = 2;

export type ExpandField = (member: Member) => ApiField | undefined;

function markersOn({ notes }: ParseRun, nodes: readonly TS.Node[]): Marker[] {
  return nodes
    .filter((node) => !isPackageFile(node.getSourceFile().fileName))
    .flatMap((node) => notes.peek(node).notes.markers);
}

const markerSourceNodes = ({ markerSources }: TypeShape): TS.Node[] =>
  markerSources.filter(({ role }) => role !== "untraced").map(({ declaration }) => declaration);

const fieldNodes = ({ declarations }: Member): TS.Node[] => declarations.map(({ node }) => node);

/** The shapes that a value may have, if it is set. */
function valueShapes({ shapes }: ParseRun, ref: TypeRef): TypeShape[] {
  return shapes
    .alternativesOf(ref)
    .map((each) => shapes.shapeOf(each))
    .filter(({ body }) => body.is !== "undefined" && body.is !== "null" && body.is !== "never");
}

/** The markers on a type and on its alternatives. */
function typeMarkers(run: ParseRun, ref: TypeRef): Marker[] {
  return markersOn(run, [...new Set([run.shapes.shapeOf(ref), ...valueShapes(run, ref)].flatMap(markerSourceNodes))]);
}

const memberMarkers = (run: ParseRun, member: Member): Marker[] => [
  ...markersOn(run, fieldNodes(member)),
  ...typeMarkers(run, member.type),
];

/** Whether the type accepts only some strings, such as a literal or a pattern. */
function isSomeStrings(body: Form): boolean {
  if (body.is === "literal") return typeof body.value === "string";
  if (body.is !== "scalar") return false;
  return body.pattern !== undefined || (body.name !== "string" && SCALARS[body.name].type === "string");
}

/** Whether the type restricts values beyond their JSON type. In a map such as `labels`, a required key does. */
function restrictsValues(run: ParseRun, ref: TypeRef, isMap: boolean, depth = 0): boolean {
  const inside = (inner: TypeRef | undefined): boolean =>
    inner !== undefined &&
    depth < DEEPEST &&
    (constraintsAmong(typeMarkers(run, inner)).length > 0 || restrictsValues(run, inner, false, depth + 1));
  const isNarrow = ({ body }: TypeShape): boolean => {
    if (body.is === "list") return (body.minItems ?? body.maxItems) !== undefined || body.items.some(inside);
    if (body.is !== "object") return isSomeStrings(body);
    const asks = (member: Member): boolean =>
      (isMap && !member.optional) ||
      constraintsAmong(markersOn(run, fieldNodes(member))).length > 0 ||
      inside(member.type);
    return inside(body.keys) || inside(body.values) || [...body.members.values()].some(asks);
  };
  const shapes = valueShapes(run, ref);
  return shapes.length > 0 && shapes.every(isNarrow);
}

/** Explains why the server would not enforce a metadata field's type. Returns undefined if there is no problem. */
function problemWith(run: ParseRun, member: Member): { problem: string; fix?: string } | undefined {
  const { name, type } = member;
  if (SET_BY_SERVER.includes(name)) return undefined;
  const shapes = valueShapes(run, type);
  const isOwn = fieldNodes(member).some((node) => !isPackageFile(node.getSourceFile().fileName));
  if (![...NAMES, ...SET_BY_CLIENTS].includes(name)) {
    const isDropped = isOwn && shapes.length > 0;
    return isDropped ? { problem: "the server drops it", fix: "Move it to spec, or to an annotation." } : undefined;
  }
  // `namespace?: never` is allowed, since a cluster-scoped kind has no namespace anyway.
  const isRuledOut = shapes.length === 0 && name !== "namespace";
  if (NAMES.includes(name)) return isRuledOut ? { problem: "its schema cannot rule it out" } : undefined;
  const isNarrower = isRuledOut || restrictsValues(run, type, name === "labels" || name === "annotations");
  return isNarrower ? { problem: "a CRD can restrict only name and generateName there" } : undefined;
}

function isRestricted(run: ParseRun, member: Member | undefined): member is Member {
  if (!member) return false;
  return constraintsAmong(memberMarkers(run, member)).length > 0 || restrictsValues(run, member.type, false, DEEPEST);
}

/** The field for `name` or `generateName`, if each of the metadata's alternatives restricts it. */
function nameField(run: ParseRun, name: string, objects: readonly ObjectForm[], expand: ExpandField): ApiField[] {
  const members = objects.map((object) => object.members.get(name));
  const fields = members.every((member) => isRestricted(run, member))
    ? members.flatMap((each) => expand(each) ?? [])
    : [];
  const [first] = fields;
  if (!first || fields.length < members.length) return [];
  const { at } = first;
  // The server refuses `required` here.
  const optional = { ...first, required: { value: false, at } };
  if (fields.length === 1) return [optional];
  const withNotes = ({ type, notes }: ApiField): ApiType =>
    notes.reduce<ApiType>((inner, each) => ({ is: "annotated", type: inner, notes: each, rulesLast: false, at }), type);
  return [{ ...optional, notes: [], type: { is: "union", members: fields.map(withNotes), ordered: true, at } }];
}

export interface RootMetadata {
  readonly type: ApiType;
  /** The markers in it that have no effect. */
  readonly misplaced: readonly Marker[];
}

export function readRootMetadata(run: ParseRun, ref: TypeRef, at: Location, expand: ExpandField): RootMetadata {
  const shapes = valueShapes(run, ref);
  const objects = shapes.flatMap((shape) => (has(shape, "object") ? [shape.body] : []));
  const members = objects
    .flatMap((object) => [...object.members.values()])
    .filter((member) => !findMarker(markersOn(run, fieldNodes(member)), "ignore"));
  for (const member of members) {
    const found = problemWith(run, member);
    if (!found) continue;
    const own = fieldNodes(member).findLast((node) => !isPackageFile(node.getSourceFile().fileName));
    run.report("metadata-unenforced", {
      message: `The type of metadata.${member.name} would not hold: at a kind's root, ${found.problem}.`,
      at: own ? run.sources.locate(own) : at,
      path: ["metadata", member.name],
      fix: found.fix,
    });
  }
  const fields = objects.length === shapes.length ? NAMES.flatMap((name) => nameField(run, name, objects, expand)) : [];
  const others = members.filter(({ name }) => !fields.some((field) => field.name === name));
  return {
    type: { is: "object", fields, at },
    misplaced: [...new Set([...typeMarkers(run, ref), ...others.flatMap((member) => memberMarkers(run, member))])],
  };
}
