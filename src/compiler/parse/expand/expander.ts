// Expands a kind's type into a tree of plain data, with every reference replaced by its target.
import { DiagnosticError } from "../../../core/diagnostic.js";
import { LIMITS } from "../../../core/limits.js";
import type { Location } from "../../../core/location.js";
import { sortedBy } from "../../../core/order.js";
import { EACH, type FieldPath } from "../../../core/path.js";
import { reportMisplaced } from "../../markers/comments.js";
import { elementMarkers, findMarker, type Marker, markersOf, type Notes } from "../../markers/marker.js";
import { isSchemaMarker } from "../../markers/table.js";
import { type ApiField, type ApiType, ROOT_FIELDS, type TypeForm } from "../../model/api.js";
import type { Uses } from "../comments/use-log.js";
import { nameOf, type TS } from "../compiler.js";
import { isKubernetesNode, wireName } from "../kubernetes/packages.js";
import type { ParseRun } from "../run.js";
import { isProperty } from "../shapes/fields.js";
import {
  type CheckedRef,
  type Form,
  has,
  isCarried,
  type ListForm,
  type MarkerSource,
  type Member,
  type MemberDeclaration,
  type ObjectForm,
  type TypeRef,
  type TypeShape,
  type UnionForm,
} from "../shapes/shape.js";
import { reportFieldConflicts, reportTypeConflicts } from "./conflicting-markers.js";
import { derivingPlaces } from "./derivation.js";
import { reportImplemented } from "./implemented.js";
import { presenceOf } from "./presence.js";
import { cycleName, earlierVisits } from "./recursion.js";
import { reportDropped, reportNoSchema, reportUnknownKubernetesType } from "./report.js";
import { rootField } from "./root-fields.js";
import { declaredTypeOf } from "./type-name.js";
import { UnreadCalls } from "./unread-calls.js";
import type { UntracedValue } from "./untraced.js";

interface Position {
  readonly path: FieldPath;
  /** The nearest field, or else the kind. */
  readonly at: Location;
  /** Outermost first. */
  readonly enclosing: readonly TypeShape[];
  /** The `@maxDepth` of the nearest declaration that has one. */
  readonly maxDepth: number | undefined;
  /** The markers of the field whose value this is. */
  readonly fieldMarkers?: readonly Marker[];
}

interface Expansion {
  readonly type: ApiType;
  readonly nodes: number;
  readonly height: number;
  readonly uses: Uses;
}

/**
 * `{ [K in Exclude<keyof T, "a">]: T[K] }` has T's fields, but the checker does not link them to T as it does for `K in
 * keyof T`. Bounds already arrive with `T[K]`. This adds the markers about the field itself, such as @ignore.
 */
function withKeyedFields({ shapes, notes }: ParseRun, member: Member): Member {
  if (member.key === undefined) return member;
  const isSameField = (node: TS.Node): boolean =>
    isProperty(node) &&
    nameOf(node) === member.key &&
    notes.peek(node).notes.markers.some(({ name }) => !isSchemaMarker(name));
  const top = shapes.shapeOf(member.type);
  // As in `T[K] | null`.
  const alternatives = has(top, "union") ? top.body.members.map((each) => shapes.shapeOf(each)) : [];
  const fields = [top, ...alternatives]
    .flatMap(({ markerSources }) => markerSources)
    .filter((markerSource) => isCarried(markerSource) && isSameField(markerSource.declaration))
    .map(({ declaration }) => declaration);
  const taken = [...new Set(fields)].map((node): MemberDeclaration => ({ node, value: "other" }));
  return { ...member, declarations: [...taken, ...member.declarations] };
}

function beyondDepth({ is }: Form): TypeForm {
  return { is: "beyondDepth", type: is === "object" ? "object" : is === "list" ? "array" : undefined };
}

export class Expander {
  /** Object types that reach no cycle, and so are the same wherever they are used. */
  private readonly finished = new Map<Form, Expansion>();
  /** The values whose type could not be traced back to its syntax. */
  readonly untraced: UntracedValue[] = [];
  /** Locations that were borrowed for a type or a field that has no location in the sources. */
  private readonly lent = new WeakSet<Location>();
  private repeats = 0;
  private nodes = 0;
  private deepest = 0;
  private readonly unread: UnreadCalls;

  constructor(private readonly run: ParseRun) {
    this.unread = new UnreadCalls(run);
  }

  expandKind(root: TypeShape, at: Location): ApiType {
    this.nodes = 0;
    const { start } = this.unread;
    const type = this.expandShape(root, { path: [], at, enclosing: [], maxDepth: undefined });
    this.unread.report(start, [], at, []);
    return type;
  }

  private expand(ref: TypeRef, position: Position): ApiType {
    return this.expandShape(this.run.shapes.shapeOf(ref), position);
  }

  private expandShape(shape: TypeShape, position: Position): ApiType {
    if (shape.markerSources.length === 0) return this.expandBody(shape, position);
    const markerSources = shape.markerSources.flatMap((markerSource) => this.carried(markerSource, shape, position));
    const markers = markerSources.flatMap(({ notes }) => notes.markers);
    reportImplemented(this.run, shape, markers, position.path);
    if (markers.length > 1) reportTypeConflicts(this.run, shape.markerSources, position.fieldMarkers ?? [], position);
    const { start } = this.unread;
    const body = this.withinDepth(markers, position, (inner) => this.expandBody(shape, inner));
    this.unread.pass(start, shape.markerSources, position.path);
    const annotated = markerSources.reduce<ApiType>(
      (type, { notes, rulesLast }) => ({ is: "annotated", type, notes, rulesLast, at: type.at }),
      body,
    );
    const declared = body.is === "object" || body.is === "union" ? declaredTypeOf(this.run, shape) : undefined;
    return declared ? { ...annotated, declared } : annotated;
  }

  private carried(
    markerSource: MarkerSource,
    shape: TypeShape,
    { at, path, fieldMarkers = [] }: Position,
  ): { notes: Notes; rulesLast: boolean }[] {
    if (markerSource.role === "untraced") {
      // Its diagnostics depend on which declarations the other kinds use, so the expansion cannot be cached.
      this.run.uses.markUnrepeatable();
      this.untraced.push({ ref: markerSource.args[0] as CheckedRef, shape, at, path });
      return [];
    }
    if (markerSource.role === "dropped") {
      reportDropped(this.run, markerSource, fieldMarkers, at, path, shape.markerSources);
      return [];
    }
    const { description, markers } = this.run.notes.use(markerSource.declaration, path);
    if (markerSource.role === "contains") {
      const inner = elementMarkers(markers);
      return inner.length > 0 ? [{ notes: { markers: inner }, rulesLast: false }] : [];
    }
    reportUnknownKubernetesType(this.run, markerSource, at, path);
    const described = markerSource.role !== "inherited";
    const isKept = ({ name, through }: Marker): boolean =>
      isSchemaMarker(name) && (described || name !== "description" || through.length > 0);
    const notes = { description: described ? description : undefined, markers: markers.filter(isKept) };
    return notes.description || notes.markers.length > 0 ? [{ notes, rulesLast: markerSource.role !== "names" }] : [];
  }

  private withinDepth(markers: readonly Marker[], position: Position, expand: (inner: Position) => ApiType): ApiType {
    const marker = markers.findLast((each): each is Marker<"maxDepth"> => each.name === "maxDepth");
    if (!marker) return expand(position);
    const repeatsBefore = this.repeats;
    const type = expand({ ...position, maxDepth: Number(marker.value) });
    if (this.repeats === repeatsBefore) reportMisplaced(marker, "on a type that is not recursive", this.run.report);
    return type;
  }

  private expandBody(shape: TypeShape, position: Position): ApiType {
    const { body, origin } = shape;
    const at = this.run.sources.has(origin.node) ? this.run.sources.locate(origin.node) : this.lend(position);
    const depth = position.enclosing.length;
    const known = position.path.length === 0 ? undefined : this.finished.get(body);
    this.checkLimits(known?.nodes ?? 1, depth + (known?.height ?? 0), position);
    if (known) {
      this.run.uses.include(known.uses);
      return known.type;
    }
    if (body.is === "error") {
      reportNoSchema(this.run, { ...shape, body }, position.at, position.path);
      return { is: "invalid", at };
    }
    if (body.is === "scalar") return { is: "scalar", name: body.name, pattern: body.pattern, at };
    if (body.is !== "object" && body.is !== "list" && body.is !== "union") return { ...body, at };

    const before = { repeats: this.repeats, nodes: this.nodes, deepest: this.deepest };
    this.deepest = depth;
    const inner = { ...position, enclosing: [...position.enclosing, shape] };
    const expand = (): ApiType => ({ ...(this.stopRecursion(shape, position) ?? this.expandInside(body, inner)), at });
    const [type, uses] = body.is === "object" ? this.run.uses.track(expand) : [expand()];
    // A map's values get the markers of the field that has it.
    const isSameEverywhere =
      this.repeats === before.repeats && !this.lent.has(position.at) && !(body as ObjectForm).values;
    if (uses && position.path.length > 0 && isSameEverywhere)
      this.finished.set(body, { type, nodes: this.nodes - before.nodes + 1, height: this.deepest - depth, uses });
    this.deepest = Math.max(this.deepest, before.deepest);
    return type;
  }

  private lend({ at }: Position): Location {
    this.lent.add(at);
    return at;
  }

  /** The placeholder for a recursive type at its depth limit. Returns undefined while it may still be expanded. */
  private stopRecursion(shape: TypeShape, { enclosing, maxDepth, at, path }: Position): TypeForm | undefined {
    const visits = earlierVisits(this.run.shapes, enclosing, shape);
    if (visits.length === 0) return undefined;
    this.repeats++;
    if (maxDepth === undefined) {
      this.run.report("recursive-type", {
        message: `A type contains itself: ${cycleName(enclosing.slice(visits.at(-1)))}.`,
        at,
        path,
      });
      return { is: "invalid" };
    }
    if (visits.length < maxDepth) return undefined;
    if (!has(shape, "union")) return beyondDepth(shape.body);
    return this.outline(shape.body.members, at, beyondDepth);
  }

  /** Replaces each alternative of a type with a placeholder, keeping only null and undefined. */
  private outline(refs: readonly TypeRef[], at: Location, stand: (body: Form) => TypeForm): TypeForm {
    const { shapes } = this.run;
    const bodies = refs.flatMap((each) => shapes.alternativesOf(each)).map((each) => shapes.shapeOf(each).body);
    const members = bodies.map((body) => ({
      ...(body.is === "null" || body.is === "undefined" ? body : stand(body)),
      at,
    }));
    return { is: "union", members, ordered: true };
  }

  private expandInside(body: ObjectForm | ListForm | UnionForm, position: Position): TypeForm {
    const element = (ref: TypeRef): ApiType =>
      this.expand(ref, {
        ...position,
        path: [...position.path, EACH],
        fieldMarkers: elementMarkers(position.fieldMarkers ?? []),
      });
    if (body.is === "union") return { ...body, members: body.members.map((member) => this.expand(member, position)) };
    if (body.is === "list") return { ...body, items: body.items.map(element) };
    const fields = sortedBy(body.members.values(), ({ name }) => name)
      .map((member) => this.expandField(member, position))
      .filter((field) => field !== undefined);
    const values = body.values && element(body.values);
    const keys = this.expandKeys(body, position);
    const narrowed = body.narrowed?.map((each) => ({
      keys: this.expand(each.keys, { ...position, fieldMarkers: [] }),
      values: element(each.values),
    }));
    for (const error of body.errors) this.expandBody(error, position);
    return body.errors.length > 0 ? { is: "invalid" } : { is: "object", fields, values, keys, narrowed };
  }

  private expandKeys({ keys, valuesDependOnKey }: ObjectForm, position: Position): ApiType | undefined {
    const { shapes, report } = this.run;
    const { at, path } = position;
    if (valuesDependOnKey) {
      const message = "This map's signatures give its keys different types of value, but a map has one type for all.";
      report("keys-unchecked", { message, at, path, fix: "Make a map for each type of value." });
    }
    if (!keys) return undefined;
    if (!shapes.alternativesOf(keys).some((each) => has(shapes.shapeOf(each), "error")))
      return this.expand(keys, { ...position, fieldMarkers: [] });
    const type = shapes.types.checker.typeToString(shapes.types.typeOf(keys));
    report("keys-unchecked", { message: `The keys of this map cannot be checked: ${type} has no pattern.`, at, path });
    return undefined;
  }

  private expandField(written: Member, parent: Position): ApiField | undefined {
    const member = withKeyedFields(this.run, written);
    const { declarations } = member;
    const declaration = declarations.at(-1)?.node;
    const name = declaration && isKubernetesNode(declaration) ? wireName(member.name) : member.name;
    const path = [...parent.path, name];
    const notes = declarations.map(({ node, value }) => {
      const { description, markers, deprecated } = this.run.notes.use(node, path);
      const kept = value === "other" ? markers.filter((marker) => !isSchemaMarker(marker.name)) : markers;
      const borrowed = value !== "own";
      const derivedAt = borrowed && kept.length > 0 ? derivingPlaces(this.run, [member.type]) : undefined;
      return { description, markers: kept, deprecated, borrowed, derivedAt };
    });
    const markers = markersOf(notes);
    if (findMarker(markers, "ignore")) return undefined;
    const at = declaration ? this.run.sources.locate(declaration) : this.lend(parent);
    const position = { path, at, enclosing: parent.enclosing, maxDepth: parent.maxDepth, fieldMarkers: markers };
    if (parent.path.length === 0 && ROOT_FIELDS.has(name))
      return rootField(this.run, member, notes, at, (inner) => this.expandField(inner, position));
    if (markers.length > 1) reportFieldConflicts(this.run, member, position);
    const { start } = this.unread;
    const type = findMarker(markers, "schemaless")
      ? { ...this.outline([member.type], at, () => ({ is: "schemaless" })), at }
      : this.withinDepth(markers, position, (inner) => this.expand(member.type, inner));
    this.unread.report(start, markers, at, path);
    return { name, at, type, required: presenceOf(this.run, member, notes, type, at), notes };
  }

  private checkLimits(nodes: number, depth: number, { at, path }: Position): void {
    this.nodes += nodes;
    this.deepest = Math.max(this.deepest, depth);
    const fix = "Mark one of the enclosing fields @schemaless, or lower a @maxDepth.";
    if (depth > LIMITS.typeDepth) {
      throw new DiagnosticError("limit-exceeded", {
        message: `Types are nested more than ${LIMITS.typeDepth} deep here.`,
        at,
        fix,
      });
    }
    if (this.nodes > LIMITS.schemaNodes) {
      throw new DiagnosticError("limit-exceeded", {
        message: `Written out, the schema has more than ${LIMITS.schemaNodes} nodes.`,
        at,
        path,
        fix,
      });
    }
  }
}
