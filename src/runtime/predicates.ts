import { isJsonList, isJsonObject, type JsonObject, sameJson } from "../core/json.js";
import type { KubeObject } from "./kube-object.js";

/** Says whether an update should be reconciled. It always should if either object is missing. */
export type UpdatePredicate<Kind extends KubeObject = KubeObject> = (
  before: Kind | null | undefined,
  after: Kind | null | undefined,
) => boolean;

export type ConditionChange = "added" | "removed" | "status" | "observedGeneration";

export interface ConditionFilter {
  /** The types to look at. Default: all. */
  readonly only?: readonly string[];
  /** The types to ignore. */
  readonly except?: readonly string[];
  /** The changes that count. `status` and `observedGeneration` need the condition in both objects. Default: all. */
  readonly on?: readonly ConditionChange[];
}

function whenBothExist<Kind extends KubeObject>(test: (before: Kind, after: Kind) => boolean): UpdatePredicate<Kind> {
  return (before, after) => !before || !after || test(before, after);
}

function differsIn(part: (object: KubeObject) => unknown): UpdatePredicate {
  return whenBothExist((before, after) => !sameJson(part(before), part(after)));
}

export const generationChanged: UpdatePredicate = differsIn(({ metadata }) => metadata?.generation);

export const annotationsChanged: UpdatePredicate = differsIn(({ metadata }) => metadata?.annotations ?? {});

export const labelsChanged: UpdatePredicate = differsIn(({ metadata }) => metadata?.labels ?? {});

const CONDITION_CHANGES: Readonly<Record<ConditionChange, (before?: JsonObject, after?: JsonObject) => boolean>> = {
  added: (before) => !before,
  removed: (_before, after) => !after,
  status: (before, after) => !!before && !!after && before.status !== after.status,
  // Go omits a zero from JSON, so a missing value equals 0.
  observedGeneration: (before, after) =>
    !!before && !!after && (before.observedGeneration ?? 0) !== (after.observedGeneration ?? 0),
};

function conditionsByType({ status }: KubeObject): Map<string, JsonObject> {
  const conditions = isJsonObject(status) && isJsonList(status.conditions) ? status.conditions : [];
  return new Map(conditions.filter(isJsonObject).map((condition) => [condition.type as string, condition]));
}

/** Looks at `status.conditions`. Their order, reasons, messages and times never count. */
export function conditionsChanged({ only, except = [], on }: ConditionFilter = {}): UpdatePredicate {
  const tests = on?.map((change) => CONDITION_CHANGES[change]) ?? Object.values(CONDITION_CHANGES);
  const isChosen = (type: string): boolean => (only?.includes(type) ?? true) && !except.includes(type);
  return whenBothExist((before, after) => {
    const was = conditionsByType(before);
    const is = conditionsByType(after);
    const types = [...was.keys(), ...is.keys()].filter(isChosen);
    return types.some((type) => tests.some((test) => test(was.get(type), is.get(type))));
  });
}

export function anyOf<Kind extends KubeObject>(...predicates: UpdatePredicate<Kind>[]): UpdatePredicate<Kind> {
  return whenBothExist((before, after) => predicates.some((predicate) => predicate(before, after)));
}

export function allOf<Kind extends KubeObject>(...predicates: UpdatePredicate<Kind>[]): UpdatePredicate<Kind> {
  return whenBothExist((before, after) => predicates.every((predicate) => predicate(before, after)));
}

export function not<Kind extends KubeObject>(predicate: UpdatePredicate<Kind>): UpdatePredicate<Kind> {
  return whenBothExist((before, after) => !predicate(before, after));
}
