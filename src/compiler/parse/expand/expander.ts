// Expands a kind's type into a tree of plain data, with every reference replaced by what it stands for.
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
import { isKubernetesNode, wireName } from "../kubernetes/packages.js";
import type { ParseRun } from "../run.js";
import {
  type CheckedSite,
  type Form,
  has,
  type Layer,
  type ListForm,
  type Member,
  type ObjectForm,
  type Shape,
  type Site,
  type UnionForm,
} from "../shapes/shape.js";
import { derivingPlaces } from "./derivation.js";
import { reportImplemented } from "./implemented.js";
import { withKeyedFields } from "./keyed-fields.js";
import { presenceOf } from "./presence.js";
import { cycleName, earlierVisits } from "./recursion.js";
import { reportDropped, reportNoSchema, reportUnknownKubernetesType } from "./report.js";
import { reportRivalFields, reportRivalTypes } from "./rivals.js";
import { rootField } from "./root-fields.js";
import { declaredTypeOf } from "./type-name.js";
import { UnreadCalls } from "./unread-calls.js";
import type { UntracedValue } from "./untraced.js";

interface Position {
  readonly path: FieldPath;
  /** The nearest field, or else the kind. */
  readonly at: Location;
  /** Outermost first. */
  readonly enclosing: readonly Shape[];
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

function beyondDepth({ is }: Form): TypeForm {
  return { is: "beyondDepth", type: is === "object" ? "object" : is === "list" ? "array" : undefined };
}

export class Expander {
  /** Object types that reach no cycle, and so are the same wherever they are used. */
  private readonly finished = new Map<Form, Expansion>();
  /** The values whose way from the source was lost. */
  readonly untraced: UntracedValue[] = [];
  /** The places that stand in for a type or a field which has none of its own. */
  private readonly lent = new WeakSet<Location>();
  private repeats = 0;
  private nodes = 0;
  private deepest = 0;
  private readonly unread: UnreadCalls;

  constructor(private readonly run: ParseRun) {
    this.unread = new UnreadCalls(run);
  }

  expandKind(root: Shape, at: Location): ApiType {
    this.nodes = 0;
    const { start } = this.unread;
    const type = this.expandShape(root, { path: [], at, enclosing: [], maxDepth: undefined });
    this.unread.report(start, [], at, []);
    return type;
  }

  private expand(site: Site, position: Position): ApiType {
    return this.expandShape(this.run.shapes.shapeOf(site), position);
  }

  private expandShape(shape: Shape, position: Position): ApiType {
    if (shape.layers.length === 0) return this.expandBody(shape, position);
    const layers = shape.layers.flatMap((layer) => this.carried(layer, shape, position));
    const markers = layers.flatMap(({ notes }) => notes.markers);
    reportImplemented(this.run, shape, markers, position.path);
    if (markers.length > 1) reportRivalTypes(this.run, shape.layers, position.fieldMarkers ?? [], position);
    const { start } = this.unread;
    const body = this.withinDepth(markers, position, (inner) => this.expandBody(shape, inner));
    this.unread.pass(start, shape.layers, position.path);
    const annotated = layers.reduce<ApiType>(
      (type, { notes, rulesLast }) => ({ is: "annotated", type, notes, rulesLast, at: type.at }),
      body,
    );
    const declared = body.is === "object" || body.is === "union" ? declaredTypeOf(this.run, shape) : undefined;
    return declared ? { ...annotated, declared } : annotated;
  }

  private carried(
    layer: Layer,
    shape: Shape,
    { at, path, fieldMarkers = [] }: Position,
  ): { notes: Notes; rulesLast: boolean }[] {
    if (layer.role === "untraced") {
      // What is reported for it depends on what all other kinds use.
      this.run.uses.markUnrepeatable();
      this.untraced.push({ site: layer.args[0] as CheckedSite, shape, at, path });
      return [];
    }
    if (layer.role === "dropped") {
      reportDropped(this.run, layer, fieldMarkers, at, path, shape.layers);
      return [];
    }
    const { description, markers } = this.run.notes.use(layer.declaration, path);
    if (layer.role === "contains") {
      const inner = elementMarkers(markers);
      return inner.length > 0 ? [{ notes: { markers: inner }, rulesLast: false }] : [];
    }
    reportUnknownKubernetesType(this.run, layer, at, path);
    const described = layer.role !== "inherited";
    const isKept = ({ name, through }: Marker): boolean =>
      isSchemaMarker(name) && (described || name !== "description" || through.length > 0);
    const notes = { description: described ? description : undefined, markers: markers.filter(isKept) };
    return notes.description || notes.markers.length > 0 ? [{ notes, rulesLast: layer.role !== "names" }] : [];
  }

  private withinDepth(markers: readonly Marker[], position: Position, expand: (inner: Position) => ApiType): ApiType {
    const marker = markers.findLast((each): each is Marker<"maxDepth"> => each.name === "maxDepth");
    if (!marker) return expand(position);
    const repeatsBefore = this.repeats;
    const type = expand({ ...position, maxDepth: Number(marker.value) });
    if (this.repeats === repeatsBefore) reportMisplaced(marker, "on a type that is not recursive", this.run.report);
    return type;
  }

  private expandBody(shape: Shape, position: Position): ApiType {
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

  /** What takes the place of a recursive type at its depth limit. Gives nothing while it may still be expanded. */
  private stopRecursion(shape: Shape, { enclosing, maxDepth, at, path }: Position): TypeForm | undefined {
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

  /** A type that is not looked into, apart from whether it takes null or undefined. */
  private outline(sites: readonly Site[], at: Location, stand: (body: Form) => TypeForm): TypeForm {
    const { shapes } = this.run;
    const bodies = sites.flatMap((each) => shapes.alternativesOf(each)).map((each) => shapes.shapeOf(each).body);
    const members = bodies.map((body) => ({
      ...(body.is === "null" || body.is === "undefined" ? body : stand(body)),
      at,
    }));
    return { is: "union", members, ordered: true };
  }

  private expandInside(body: ObjectForm | ListForm | UnionForm, position: Position): TypeForm {
    const element = (site: Site): ApiType =>
      this.expand(site, {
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
    if (markers.length > 1) reportRivalFields(this.run, member, position);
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
    const fix = "Mark a field on the way @schemaless, or lower a @maxDepth.";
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
