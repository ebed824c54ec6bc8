// `A & B`. The markers of all operands hold.
import { isKubernetesNode } from "../../kubernetes/packages.js";
import { readType } from "../checked/read-type.js";
import { guideTo } from "../guide.js";
import { combineObjects } from "../members.js";
import { has, type Layer, layersAs, type Shape, type ShapeContext, type Site } from "../shape.js";
import { isUnresolved } from "../unresolved.js";
import { confirmedUnion } from "./confirm.js";

const isEmptyObject = (shape: Shape): boolean =>
  has(shape, "object") &&
  shape.body.members.size === 0 &&
  !shape.body.values &&
  shape.layers.every(({ role }) => role === "untraced");

const isJson = (shape: Shape): boolean => has(shape, "scalar") && shape.body.name === "Json";

/** If the operands are one type under several names, it keeps the description that it has as the first. */
function layersOf(first: Shape, all: readonly Shape[], isOneType: boolean): Layer[] {
  const inherited = layersAs("inherited", all.toReversed());
  if (!isOneType) return inherited;
  const isFirsts = (layer: Layer): boolean => first.layers.some(({ declaration }) => declaration === layer.declaration);
  return [...inherited.filter((layer) => !isFirsts(layer)), ...first.layers];
}

export function intersectionShape(context: ShapeContext, site: Site, operands: readonly Site[]): Shape | undefined {
  const { types } = context;
  const intersect = (sites: readonly Site[]): Site => sites.reduce((a, b) => types.both(a, b));
  const all = operands.map((each) => context.shapeOf(each));
  const unresolved = all.find(isUnresolved);
  if (unresolved) return unresolved;
  // `T & {}` is how NonNullable is written.
  const telling = all.filter((shape) => !isEmptyObject(shape));
  const [first = all[0] as Shape] = telling;
  const isOneType = telling.every(({ body }) => body === first.body);
  const mayBeNullish = has(first, "union") || has(first, "null") || has(first, "undefined");
  if (telling.length > 0 && isOneType && (telling.length === all.length || !mayBeNullish))
    return { ...first, layers: layersOf(first, all, true) };

  const inherited = layersAs("inherited", all.toReversed());
  // Every value is a Json, though the checker would intersect each of its alternatives.
  const others = operands.filter((_, index) => !isJson(all[index] as Shape));
  if (others.length > 0 && others.length < operands.length) {
    const rest = context.shapeOf(intersect(others));
    // As an object, a Json takes any further field.
    const values = { node: site.node, type: types.checker.getUnknownType() };
    const body = has(rest, "object") && !rest.body.values ? { ...rest.body, values } : rest.body;
    return { ...rest, body, layers: inherited };
  }

  const index = all.findIndex((shape) => has(shape, "union"));
  const union = all[index];
  if (union && has(union, "union")) {
    const members = union.body.members.map((member) => intersect(operands.with(index, member)));
    return confirmedUnion(context, site, { ...union.body, members }, layersOf(union, [union], isOneType));
  }
  const guide = guideTo(context, [combineObjects(context, all), ...all.map(({ body }) => body)]);
  const shape = readType(context, site, guide);
  if (has(shape, "never")) return shape;
  // A written scalar may say more than its type does, as one in a Kubernetes package or a 64-bit literal does.
  const sameLeaves = all.filter(
    (each, at) =>
      (has(each, "scalar") || has(each, "literal")) &&
      types.same(types.typeOf(operands[at] as Site), types.typeOf(site)),
  );
  return {
    ...(sameLeaves.find(({ origin }) => isKubernetesNode(origin.node)) ?? sameLeaves[0] ?? shape),
    layers: inherited,
  };
}
