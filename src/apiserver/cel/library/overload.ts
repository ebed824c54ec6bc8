// Upstream: cel-go/common/decls/decls.go OverloadDecl
import { type Release, RELEASES } from "../../../core/release.js";
import type { Feature } from "../../features.js";
import type { Price } from "../cost/prices.js";
import type { Value } from "../evaluation/values.js";
import type { Type } from "../typing/types.js";

/** One signature of a function: what the type checker, the cost estimator and the evaluator need to know. */
export interface Overload {
  readonly name: string;
  /** The first parameter is written before the name. */
  readonly isMethod: boolean;
  readonly params: readonly Type[];
  readonly result: Type;
  /** It is absent for a function such as `&&`, where the evaluator decides which arguments to evaluate. */
  readonly run?: (...args: Value[]) => Value;
  /** It is absent if the call costs 1. */
  readonly price?: Price;
  /** How many times the function may read each argument, if more than once. */
  readonly passes?: (...args: Value[]) => number;
  /** The types that a run checks the values against, if they are looser than `params`. */
  readonly runsOn?: readonly Type[];
  /** Only the releases with this feature have it. */
  readonly since?: Feature;
  /** Only the releases without this feature have it. */
  readonly until?: Feature;
  /** Only this release has it. */
  readonly only?: Release;
}

type Natives<Params extends readonly Type[]> = {
  [Index in keyof Params]: Params[Index] extends Type<infer Native> ? Native : never;
};

type Define = <const Params extends readonly Type[], Result extends Value>(
  name: string,
  params: Params,
  result: Type<Result>,
  run: ((...args: Natives<Params>) => NoInfer<Result>) | undefined,
  price?: Price,
) => Overload;

function definer(isMethod: boolean): Define {
  return (name, params, result, run, price) => ({ name, isMethod, params, result, run: run as Overload["run"], price });
}

export const func = definer(false);
export const method = definer(true);

export function since(feature: Feature, overloads: readonly Overload[]): Overload[] {
  return overloads.map((overload) => ({ since: feature, ...overload }));
}

/** Overloads whose work depends on the release in more than one way. */
export function inEachRelease(define: (release: Release) => Overload | Overload[]): Overload[] {
  return RELEASES.flatMap((only) => [define(only)].flat().map((overload) => ({ ...overload, only })));
}

/** An overload as it is from a feature on, and as it was before. */
export function changedBy(feature: Feature, overload: Overload, before: Pick<Overload, "run" | "price">): Overload[] {
  return [
    { ...overload, ...before, until: feature },
    { ...overload, since: feature },
  ];
}
