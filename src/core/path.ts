import { type JsonObject, sameJson } from "./json.js";
import type { Location } from "./location.js";
import { showValue } from "./show-value.js";

/** The keys and indices that lead to one value in a document. */
export type DocumentPath = readonly (string | number)[];

/** The step to every item of a list, or every value of a map. It is shown as `[*]`. */
export const EACH = Symbol("each");

/** The step to the item of a list whose key fields have these values. It is shown as `[port=80,protocol=TCP]`. */
export interface ItemKey {
  readonly key: JsonObject;
}

export type PathStep = string | number | ItemKey | typeof EACH;

/** A path that may stand for many values, as a field of a schema does. Every `DocumentPath` is one. */
export type FieldPath = readonly PathStep[];

/** Finds where the value at a path is written. For a missing value it gives the place of its nearest ancestor. */
export type Locate = (path: DocumentPath) => Location;

function showItemKey({ key }: ItemKey): string {
  const fields = Object.entries(key).map(([name, value]) => `${name}=${showValue(value)}`);
  return `[${fields.join(",")}]`;
}

function showStep(step: PathStep, index: number): string {
  if (typeof step === "object") return showItemKey(step);
  if (typeof step !== "string") return step === EACH ? "[*]" : `[${step}]`;
  if (!/^[\w$-]+$/.test(step)) return `[${JSON.stringify(step)}]`;
  return index === 0 ? step : `.${step}`;
}

/** A path as messages show it: `spec.versions[0].name`, `spec.ports[*].name` or `spec["example.com/owner"]`. */
export function showPath(path: FieldPath): string {
  return path.map(showStep).join("");
}

const WRITTEN_STEP =
  /(?:^|\.)([^.[\]]+)|\.?\[("(?:(?!["\\])[ -\u{10ffff}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")\]|\[(\*|\d*)\]/guy;

function readStep([, name, quoted, index]: RegExpExecArray): PathStep {
  if (quoted !== undefined) return JSON.parse(quoted) as string;
  return name ?? (index === "*" || index === "" ? EACH : Number(index));
}

/** Reads what `showPath` writes, except an `ItemKey`. A leading dot is allowed. Returns undefined for other text. */
export function parsePath(text: string): FieldPath | undefined {
  const steps = [...text.matchAll(WRITTEN_STEP)];
  return steps.map(([written]) => written).join("") === text ? steps.map(readStep) : undefined;
}

export function startsWith(path: FieldPath, prefix: FieldPath): boolean {
  return prefix.every((step, index) => sameJson(step, path[index]));
}
