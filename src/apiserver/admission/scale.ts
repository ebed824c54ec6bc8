// Upstream: apiextensions-apiserver/pkg/registry/customresource/validator.go ValidateScaleSpec, ValidateScaleStatus
//
// The fields that a scale subresource points to must suit it, whatever their schema allows.
import { isJsonNumber, isJsonObject, type JsonValue, ownValue } from "../../core/json.js";
import type { ScaleSubresource } from "../../schema/crd.js";
import { showMistyped, type ValueFinding } from "../value-finding.js";
import { isInt64 } from "./schema/numbers.js";

const MOST_REPLICAS = 2 ** 31 - 1;

interface Requirement {
  readonly noun: string;
  readonly holds: (value: JsonValue) => boolean;
}

const REPLICAS: Requirement = {
  noun: `an integer from 0 to ${MOST_REPLICAS}`,
  holds: (value) => isJsonNumber(value) && isInt64(value) && value >= 0 && value <= MOST_REPLICAS,
};
const SELECTOR: Requirement = { noun: "a string", holds: (value) => typeof value === "string" };

function findingsAtPath(resource: JsonValue, path: string | undefined, requirement: Requirement): ValueFinding[] {
  if (typeof path !== "string") return [];
  const steps = path.replace(/^\./, "").split(".");
  let value: JsonValue | undefined = resource;
  const finding = (depth: number, noun: string): ValueFinding[] => [
    {
      code: "schema-violation",
      at: steps.slice(0, depth),
      message: `must be ${noun} for the scale subresource, not ${showMistyped(value)}`,
    },
  ];
  for (const [depth, step] of steps.entries()) {
    if (value === null || value === undefined) return [];
    if (!isJsonObject(value)) return finding(depth, "an object");
    value = ownValue(value, step);
  }
  return value === undefined || requirement.holds(value) ? [] : finding(steps.length, requirement.noun);
}

export function scaleFindings(
  scale: ScaleSubresource | undefined,
  resource: JsonValue,
  isStatusUpdate: boolean,
): ValueFinding[] {
  return [
    ...(isStatusUpdate ? [] : findingsAtPath(resource, scale?.specReplicasPath, REPLICAS)),
    ...findingsAtPath(resource, scale?.statusReplicasPath, REPLICAS),
    ...findingsAtPath(resource, scale?.labelSelectorPath, SELECTOR),
  ];
}
