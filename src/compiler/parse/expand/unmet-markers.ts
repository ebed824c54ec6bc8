// `implements`, `satisfies` and a type parameter's constraint only check a value against a type, and do not give it
// that type's markers. This finds the markers that the value therefore lacks.
import { elementMarkers, type Marker } from "../../markers/marker.js";
import { notRestated } from "../../markers/restated.js";
import type { TS } from "../compiler.js";
import type { ParseRun } from "../run.js";
import { has, isCarried, type Member, type TypeRef, type TypeShape, withMarkerSources } from "../shapes/shape.js";
import { constraintsAmong, isBuiltIn } from "./report.js";

export interface UnmetMarkers {
  readonly markers: readonly Marker[];
  /** The type that lacks the markers, and the types that enclose it. */
  readonly within: readonly TypeShape[];
}

/** A type, with the markers that it has from the field, the list or the map that holds it. */
interface Side {
  readonly shape: TypeShape;
  readonly outer: readonly Marker[];
}

const holdsValue = ({ body }: TypeShape): boolean => !["null", "undefined", "never", "error"].includes(body.is);

function elementsOf({ body }: TypeShape): readonly TypeRef[] {
  if (body.is === "list") return body.items;
  return body.is === "object" && body.values ? [body.values] : [];
}

class Comparison {
  readonly unmet: UnmetMarkers[] = [];
  private readonly path: (readonly [value: TS.Node, wanted: TS.Node])[] = [];

  constructor(private readonly run: ParseRun) {}

  compare(value: Side, wanted: Side, around: readonly TypeShape[]): void {
    const candidates = this.alternativesOf(wanted.shape);
    for (const shape of this.alternativesOf(value.shape)) {
      const match = this.matchOf(shape, candidates);
      // A literal is already exact, so it does not need the markers of a wider type.
      if (!match || (has(shape, "literal") && !has(match, "literal"))) continue;
      const present = [...value.outer, ...this.markersOf(shape)];
      const asked = [...wanted.outer, ...this.markersOf(match)];
      const markers = notRestated(asked, present).filter(({ through }) => through.length === 0);
      const within = [...around, shape];
      if (markers.length > 0) this.unmet.push({ markers, within });
      // A type may contain itself.
      const pair = [shape.origin.node, match.origin.node] as const;
      if (this.path.some(([a, b]) => a === pair[0] && b === pair[1])) continue;
      this.path.push(pair);
      this.compareInside({ shape, outer: present }, { shape: match, outer: asked }, within);
      this.path.pop();
    }
  }

  private compareInside(value: Side, wanted: Side, within: readonly TypeShape[]): void {
    const { shapes } = this.run;
    const element = ({ outer }: Side, ref: TypeRef): Side => ({
      shape: shapes.shapeOf(ref),
      outer: elementMarkers(outer),
    });
    const [wantedElement] = elementsOf(wanted.shape);
    if (wantedElement) {
      for (const ref of elementsOf(value.shape))
        this.compare(element(value, ref), element(wanted, wantedElement), within);
    }
    if (!has(value.shape, "object") || !has(wanted.shape, "object") || value.shape.body === wanted.shape.body) return;
    for (const member of value.shape.body.members.values()) {
      const other = wanted.shape.body.members.get(member.name);
      const side = other ? this.fieldSide(other) : wantedElement && element(wanted, wantedElement);
      if (side && other !== member) this.compare(this.fieldSide(member), side, within);
    }
  }

  private alternativesOf(shape: TypeShape): TypeShape[] {
    const { shapes } = this.run;
    if (!has(shape, "union")) return [shape].filter(holdsValue);
    const withOuter = (member: TypeRef, ref: TypeRef): TypeShape =>
      withMarkerSources(shapes.shapeOf(ref), [
        ...(member === ref ? [] : shapes.shapeOf(member).markerSources),
        ...shape.markerSources,
      ]);
    return shape.body.members
      .flatMap((member) => shapes.alternativesOf(member).map((ref) => withOuter(member, ref)))
      .filter(holdsValue);
  }

  /** The member of a union that the value is checked against. */
  private matchOf(shape: TypeShape, candidates: readonly TypeShape[]): TypeShape | undefined {
    if (candidates.length < 2) return candidates[0];
    const { types } = this.run.shapes;
    const takes = ({ origin }: TypeShape): boolean =>
      types.checker.isTypeAssignableTo(types.typeOf(shape.origin), types.typeOf(origin));
    return candidates.find(({ body }) => body === shape.body) ?? candidates.find(takes);
  }

  private fieldSide({ type, declarations }: Member): Side {
    const nodes = declarations.filter(({ value }) => value !== "other").map(({ node }) => node);
    return { shape: this.run.shapes.shapeOf(type), outer: this.markersOn(nodes) };
  }

  private markersOf({ markerSources }: TypeShape): Marker[] {
    return this.markersOn(markerSources.filter(isCarried).map(({ declaration }) => declaration));
  }

  private markersOn(nodes: readonly TS.Node[]): Marker[] {
    const written = nodes.filter((node) => !isBuiltIn(node));
    return constraintsAmong(written.flatMap((node) => this.run.notes.peek(node).notes.markers));
  }
}

export function unmetMarkers(run: ParseRun, value: TypeShape, wanted: TypeShape): UnmetMarkers[] {
  const comparison = new Comparison(run);
  comparison.compare({ shape: value, outer: [] }, { shape: wanted, outer: [] }, []);
  return comparison.unmet;
}
