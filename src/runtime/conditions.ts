import { sameJson, withoutUndefined } from "../core/json.js";
import type { Condition } from "../types.js";
import { RUNTIME_LIMITS } from "./limits.js";

/** A condition as a controller reports it. `setCondition` fills in `lastTransitionTime`. */
export interface ConditionReport extends Omit<Condition, "lastTransitionTime" | "message"> {
  /** It is cut to the 32,768 characters that the server takes. Default: empty. */
  readonly message?: string;
}

export interface ConditionsUpdate {
  /** A new list. The one that was given is left as it was. */
  readonly conditions: Condition[];
  readonly changed: boolean;
}

export function findCondition<Entry extends { readonly type: string }>(
  conditions: readonly Entry[] | undefined,
  type: string,
): Entry | undefined {
  return conditions?.find((condition) => condition.type === type);
}

function inWholeSeconds(time: Date): string {
  return time.toISOString().replace(/\.\d+Z$/, "Z");
}

/** The server counts code points, each of which takes at most two units of a string. */
function cutToFit(text: string): string {
  const most = RUNTIME_LIMITS.conditionCharacters;
  return text.length <= most ? text : [...text.slice(0, 2 * most)].slice(0, most).join("");
}

/** Adds a condition, or replaces it in place. `lastTransitionTime` changes only when `status` does. */
export function setCondition(
  conditions: readonly Condition[] | undefined,
  { type, status, reason, message: text = "", observedGeneration }: ConditionReport,
  { now = () => new Date() }: { readonly now?: () => Date } = {},
): ConditionsUpdate {
  const list = conditions ?? [];
  const old = findCondition(list, type);
  const keptTime = old?.status === status ? old.lastTransitionTime : undefined;
  const lastTransitionTime = keptTime ?? inWholeSeconds(now());
  // Text that was cut inside a character is stored with U+FFFD, and would otherwise differ from that on every pass.
  const message = cutToFit(text).replace(/\p{Cs}/gu, "\ufffd");
  const condition = withoutUndefined({ ...old, type, status, reason, message, observedGeneration, lastTransitionTime });
  if (!old) return { conditions: [...list, condition], changed: true };
  return { conditions: list.map((each) => (each === old ? condition : each)), changed: !sameJson(old, condition) };
}

export function removeCondition(conditions: readonly Condition[] | undefined, type: string): ConditionsUpdate {
  const list = conditions ?? [];
  const kept = list.filter((condition) => condition.type !== type);
  return { conditions: kept, changed: kept.length < list.length };
}
