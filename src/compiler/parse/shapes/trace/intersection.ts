// type Spec = Scheduling & { image: string };
//
// An intersection. The markers of all its operands apply.
import { isKubernetesNode } from "../../kubernetes/packages.js";
import { readType } from "../checked/read-type.js";
import { combineObjects } from "../members.js";
import { has, type MarkerSource, markerSourcesAs, type ShapeContext, type TypeRef, type TypeShape } from "../shape.js";
import { hintsFrom } from "../syntax-hints.js";
import { isUnresolved } from "../unresolved.js";
import { confirmedUnion } from "./confirm.js";

const isEmptyObject = (shape: TypeShape): boolean =>
  has(shape, "object") &&
  shape.body.members.size === 0 &&
  !shape.body.values &&
  shape.markerSources.every(({ role }) => role === "untraced");

const isJson = (shape: TypeShape): boolean => has(shape, "scalar") && shape.body.name === "Json";

/** If the operands are all aliases of one type, the first one's description is kept. */
function markerSourcesOf(first: TypeShape, all: readonly TypeShape[], isOneType: boolean): MarkerSource[] {
  const inherited = markerSourcesAs("inherited", all.toReversed());
  if (!isOneType) return inherited;
  const isFirsts = (markerSource: MarkerSource): boolean =>
    first.markerSources.some(({ declaration }) => declaration === markerSource.declaration);
  return [...inherited.filter((markerSource) => !isFirsts(markerSource)), ...first.markerSources];
}

export function intersectionShape(
  context: ShapeContext,
  ref: TypeRef,
  operands: readonly TypeRef[],
): TypeShape | undefined {
  const { types } = context;
  const intersect = (refs: readonly TypeRef[]): TypeRef => refs.reduce((a, b) => types.both(a, b));
  const all = operands.map((each) => context.shapeOf(each));
  const unresolved = all.find(isUnresolved);
  if (unresolved) return unresolved;
  // `T & {}` is how NonNullable is written.
  const nonEmpty = all.filter((shape) => !isEmptyObject(shape));
  const [first = all[0] as TypeShape] = nonEmpty;
  const isOneType = nonEmpty.every(({ body }) => body === first.body);
  const mayBeNullish = has(first, "union") || has(first, "null") || has(first, "undefined");
  if (nonEmpty.length > 0 && isOneType && (nonEmpty.length === all.length || !mayBeNullish))
    return { ...first, markerSources: markerSourcesOf(first, all, true) };

  const inherited = markerSourcesAs("inherited", all.toReversed());
  // `Json & T` is just T, but the checker would intersect T with each alternative of Json.
  const others = operands.filter((_, index) => !isJson(all[index] as TypeShape));
  if (others.length > 0 && others.length < operands.length) {
    const rest = context.shapeOf(intersect(others));
    // Intersected with Json, an object also accepts unknown fields.
    const values = { node: ref.node, type: types.checker.getUnknownType() };
    const body = has(rest, "object") && !rest.body.values ? { ...rest.body, values } : rest.body;
    return { ...rest, body, markerSources: inherited };
  }

  const index = all.findIndex((shape) => has(shape, "union"));
  const union = all[index];
  if (union && has(union, "union")) {
    const members = union.body.members.map((member) => intersect(operands.with(index, member)));
    return confirmedUnion(context, ref, { ...union.body, members }, markerSourcesOf(union, [union], isOneType));
  }
  const hints = hintsFrom(context, [combineObjects(context, all), ...all.map(({ body }) => body)]);
  const shape = readType(context, ref, hints);
  if (has(shape, "never")) return shape;
  // A written scalar may say more than its type does, as one in a Kubernetes package or a 64-bit literal does.
  const sameLeaves = all.filter(
    (each, at) =>
      (has(each, "scalar") || has(each, "literal")) &&
      types.same(types.typeOf(operands[at] as TypeRef), types.typeOf(ref)),
  );
  return {
    ...(sameLeaves.find(({ origin }) => isKubernetesNode(origin.node)) ?? sameLeaves[0] ?? shape),
    markerSources: inherited,
  };
}
