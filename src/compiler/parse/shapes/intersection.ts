// The shape of `A & B`: objects add up, a union is distributed, and a brand on a primitive falls away.
import type { LiteralValue, ScalarName } from "../../model/api.js";
import { combineObjects } from "./members.js";
import { type Form, has, layersAs, type Shape, type ShapeContext, type Site } from "./shape.js";

const NEVER: Form = { is: "never" };

const PRIMITIVES: Readonly<Partial<Record<ScalarName, readonly string[]>>> = {
  string: ["string"],
  Time: ["string"],
  Duration: ["string"],
  Bytes: ["string"],
  number: ["number"],
  Integer: ["number"],
  Int32: ["number"],
  Int64: ["number"],
  boolean: ["boolean"],
  Quantity: ["string", "number"],
  IntOrString: ["string", "number"],
};

/** From the most telling to the least. */
const BY_PRECISION: readonly ScalarName[] = ["Int32", "Int64", "Integer", "Time", "Bytes", "Duration", "Quantity"];

function primitivesOf(form: Form): readonly string[] {
  const ofLiteral = (value: LiteralValue): string => (typeof value === "bigint" ? "number" : typeof value);
  if (form.is === "literal") return [ofLiteral(form.value)];
  return form.is === "scalar" ? (PRIMITIVES[form.name] ?? []) : [form.is];
}

function narrower(context: ShapeContext, a: Form, b: Form): Form {
  if (!primitivesOf(a).some((primitive) => primitivesOf(b).includes(primitive))) return NEVER;
  if (a.is === "literal") return b.is === "literal" && a.value !== b.value ? NEVER : a;
  if (a.is === "scalar" && b.is === "scalar") {
    const name = BY_PRECISION.find((each) => each === a.name || each === b.name);
    return a.name === name || (name === undefined && (a.pattern !== undefined || b.name === "IntOrString")) ? a : b;
  }
  if (a.is !== "list" || b.is !== "list") return b;
  const maxItems = Math.min(a.maxItems ?? Infinity, b.maxItems ?? Infinity);
  return {
    is: "list",
    items: a.items.flatMap((first) => b.items.map((second) => context.both(first, second))),
    minItems: Math.max(a.minItems ?? 0, b.minItems ?? 0) || undefined,
    maxItems: maxItems === Infinity ? undefined : maxItems,
  };
}

const isScalar = ({ body }: Shape, ...names: ScalarName[]): boolean =>
  body.is === "scalar" && names.includes(body.name);

const isEmptyObject = (shape: Shape): boolean =>
  has(shape, "object") && shape.body.members.size === 0 && !shape.body.values && shape.layers.length === 0;

export function intersectionShape(context: ShapeContext, origin: Site, sites: readonly Site[]): Shape {
  const all = sites.map((site) => context.shapeOf(site));
  const unionIndex = all.findIndex(({ body }) => body.is === "union");
  const union = all[unionIndex];
  const isNullish = all.some(({ body }) => body.is === "null" || body.is === "undefined");
  // `T & {}` is how NonNullable is written. It leaves a named type the type that it was, description and all.
  const telling = all.filter((shape) => !isEmptyObject(shape));
  const [only] = telling;
  const same = only !== undefined && telling.every(({ body }) => body === only.body);
  if (same && !isNullish && !union) return only;

  if (union && has(union, "union")) {
    const members = union.body.members.map((member) =>
      sites.with(unionIndex, member).reduce((a, b) => context.both(a, b)),
    );
    return { body: { ...union.body, members }, origin, layers: same ? union.layers : layersAs("inherited", [union]) };
  }
  const layers = layersAs("inherited", all.toReversed());
  const parts = all.filter((shape) => !isScalar(shape, "unknown", "Json"));
  const values = parts.filter(
    (shape) => !has(shape, "object") && !has(shape, "error") && !isScalar(shape, "RawExtension"),
  );
  const [firstValue] = values;
  if (!firstValue) {
    // `object` says only that the value is one; a Record of unknown also lets other fields in.
    const objects = parts.filter(
      (shape) => shape.origin.node.getText() !== "object" || !isScalar(shape, "RawExtension"),
    );
    const [any] = parts.length > 0 ? parts : all;
    if (objects.length === 0 && any) return { ...any, layers };
    return { body: { is: "object", ...combineObjects(context, objects) }, origin, layers };
  }
  const error = parts.find((shape) => has(shape, "error"));
  if (error) return error;
  const body =
    isNullish && values.length < parts.length
      ? NEVER
      : values.map((shape) => shape.body).reduce((a, b) => narrower(context, a, b));
  return {
    body,
    origin: values.find((shape) => shape.body === body)?.origin ?? origin,
    layers: body === NEVER ? [] : layers,
  };
}
