// Upstream: apiextensions-apiserver/pkg/apiserver/schema/cel/compilation.go sizeEstimator.EstimateSize
// Upstream: cel-go/checker/cost.go getPath, addPath
//
// How the server's estimate finds the schema, and so the size, of a value in an expression.
import { escapeName } from "../../../schema/cel-names.js";
import { unescapeName } from "../typing/field-names.js";
import type { Declared } from "../typing/schema-types.js";
import { type Size, upTo } from "./sizes.js";

/** A variable, then fields or steps such as `@items`. As in a Go slice, only the first `length` steps count. */
export interface Route {
  readonly steps: string[];
  readonly length: number;
}

export type SizeOfField = (field: Declared) => number;

export const NO_ROUTE: Route = { steps: [], length: 0 };

/**
 * The server extends a route with Go's `append`, which copies only at a power of two. At other lengths, two routes
 * from one variable share their last step, and the later overwrites it. So in
 * `self.a.all(x, x.b.all(y, y == x.c))`, the inner loop is counted by the size of `x.c`.
 */
export function extend({ steps, length }: Route, step: string): Route {
  const isFull = (length & (length - 1)) === 0;
  const extended = isFull ? steps.slice(0, length) : steps;
  extended[length] = step;
  return { steps: extended, length: length + 1 };
}

/** The server takes the first step to be `self`, whatever it is. */
export function sizeAt(
  { steps, length }: Route,
  self: Declared,
  sizeOf: SizeOfField,
  ...further: string[]
): Size | undefined {
  if (length === 0) return undefined;
  let reached: Declared | undefined = self;
  const rest = [...steps.slice(1, length), ...further];
  for (const [index, step] of rest.entries()) {
    // The keys of a map count as empty.
    if (step === "@keys") return reached.type.name === "map" && index === rest.length - 1 ? upTo(0) : undefined;
    reached = follow(reached, step);
    if (reached === undefined) return undefined;
  }
  return upTo(sizeOf(reached));
}

function follow(from: Declared, step: string): Declared | undefined {
  if (step === "@items" || step === "@values") return from.element;
  // `self.namespace` compiles, but only `self.__namespace__` has a size.
  const name = unescapeName(step);
  return from.type.object && escapeName(name) === step ? from.field(name) : undefined;
}
