// The fields that a scale subresource points to must suit it, whatever their schema allows.
import { isJsonNumber, isJsonObject, type JsonValue, ownValue } from "../../core/json.js";
import type { ScaleSubresource } from "../../schema/crd.js";
import { type Problem, shown } from "./problem.js";
import { isInt64 } from "./schema/numbers.js";

const MOST_REPLICAS = 2 ** 31 - 1;

interface Demand {
  readonly noun: string;
  readonly holds: (value: JsonValue) => boolean;
}

const REPLICAS: Demand = {
  noun: `an integer from 0 to ${MOST_REPLICAS}`,
  holds: (value) => isJsonNumber(value) && isInt64(value) && value >= 0 && value <= MOST_REPLICAS,
};
const SELECTOR: Demand = { noun: "a string", holds: (value) => typeof value === "string" };

function problemsAt(resource: JsonValue, path: string | undefined, demand: Demand): Problem[] {
  if (typeof path !== "string") return [];
  const steps = path.replace(/^\./, "").split(".");
  let value: JsonValue | undefined = resource;
  const problem = (depth: number, noun: string): Problem[] => [
    {
      kind: "schema",
      at: steps.slice(0, depth),
      says: `must be ${noun} for the scale subresource, not ${shown(value)}`,
    },
  ];
  for (const [depth, step] of steps.entries()) {
    if (value === null || value === undefined) return [];
    if (!isJsonObject(value)) return problem(depth, "an object");
    value = ownValue(value, step);
  }
  return value === undefined || demand.holds(value) ? [] : problem(steps.length, demand.noun);
}

export function scaleProblems(
  scale: ScaleSubresource | undefined,
  resource: JsonValue,
  isStatusUpdate: boolean,
): Problem[] {
  return [
    ...(isStatusUpdate ? [] : problemsAt(resource, scale?.specReplicasPath, REPLICAS)),
    ...problemsAt(resource, scale?.statusReplicasPath, REPLICAS),
    ...problemsAt(resource, scale?.labelSelectorPath, SELECTOR),
  ];
}
