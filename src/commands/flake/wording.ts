// How places and values read in a report.
import { excerpt } from "../../core/excerpt.js";
import { elementPath, propertyPath } from "../../core/field-path.js";
import { isJsonList, isJsonObject, type JsonValue, showJson } from "../../core/json.js";
import { placeOf } from "../verify/differences.js";
import { FLAKE_LIMITS } from "./limits.js";
import type { Step } from "./varying-paths.js";

export const ABSENT = "absent";

const PLAIN_WORD = /^[a-z][\w./-]*$/i;
const NOT_TEXT = new Set(["true", "false", "null", ABSENT]);

/** As in YAML's flow style, with quotes only where text could be mistaken. */
export function showValue(value: JsonValue | undefined): string {
  if (value === undefined) return ABSENT;
  if (isJsonList(value)) return `[${value.map(showValue).join(", ")}]`;
  if (isJsonObject(value))
    return `{${Object.entries(value)
      .map(([key, member]) => `${showValue(key)}: ${showValue(member)}`)
      .join(", ")}}`;
  return typeof value === "string" && PLAIN_WORD.test(value) && !NOT_TEXT.has(value) ? value : showJson(value);
}

export function showSteps(steps: readonly Step[]): string {
  return steps.reduce<string>((path, step) => {
    if (typeof step === "string") return propertyPath(path, step);
    return typeof step === "number" ? `${path}[${step}]` : `${path}[${step.key}=${showValue(step.name)}]`;
  }, "");
}

function inSchema(version: string, path: string, steps: readonly Step[]): string {
  const [keyword, name, ...rest] = steps;
  if (keyword === "properties" && typeof name === "string") return inSchema(version, propertyPath(path, name), rest);
  if ((keyword === "items" || keyword === "additionalProperties") && name !== undefined)
    return inSchema(version, elementPath(path), steps.slice(1));
  return placeOf({ version, path, keyword: showSteps(steps) });
}

/** Inside a CRD's schema, the version and the resource's field, as `verify` has it. Elsewhere the whole path. */
export function showPlace(steps: readonly Step[]): string {
  const version = steps[2];
  const isSchema = showSteps(steps.slice(0, 5).toSpliced(2, 1)) === "spec.versions.schema.openAPIV3Schema";
  return isSchema && typeof version === "object" ? inSchema(version.name, "", steps.slice(5)) : showSteps(steps);
}

export const isTooWide = (value: string): boolean => value.length > FLAKE_LIMITS.valueWidth;

/** As in `[cluster-api] in 27 runs, absent in 23`. */
export function showCounts(values: readonly { readonly value: string; readonly runs: number }[]): string {
  const { valuesShown, valueWidth } = FLAKE_LIMITS;
  const counts = values.slice(0, valuesShown).map(({ value, runs }, index) => {
    const unit = runs === 1 ? " run" : " runs";
    return `${excerpt(value, valueWidth)} in ${runs}${index === 0 ? unit : ""}`;
  });
  return [...counts, ...(values.length > valuesShown ? [`and ${values.length - valuesShown} more`] : [])].join(", ");
}
