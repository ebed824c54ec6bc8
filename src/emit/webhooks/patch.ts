// The argument `patch`, which controller-gen applies to a webhook as a strategic merge patch.
import type { Reporter } from "../../core/finding.js";
import { isJsonList, isJsonObject, type JsonObject, type JsonValue, mapMembers, ownValue } from "../../core/json.js";
import { bytes } from "../../schema/decode/crd-shape.js";
import { integer, listOf, mapOf, pointer, record, text, zeroed } from "../../schema/decode/readers.js";
import type { Webhook } from "./webhook.js";

const [name, names] = [zeroed(text), zeroed(listOf(text))];
const optionalText = pointer(text);

const selector = record({
  matchLabels: mapOf(text),
  matchExpressions: listOf(record({ key: name, operator: name, values: listOf(text) })),
});

const FIELDS = {
  name,
  rules: zeroed(
    listOf(record({ apiGroups: names, apiVersions: names, resources: names, operations: names, scope: optionalText })),
  ),
  clientConfig: zeroed(
    record({
      url: optionalText,
      service: record({ namespace: name, name, path: optionalText, port: integer(32) }),
      caBundle: bytes,
    }),
  ),
  admissionReviewVersions: names,
  failurePolicy: optionalText,
  matchPolicy: optionalText,
  sideEffects: name,
  timeoutSeconds: integer(32),
  namespaceSelector: selector,
  objectSelector: selector,
  matchConditions: listOf(record({ name, expression: name })),
};

const VALIDATING = record(FIELDS);
const MUTATING = record({ ...FIELDS, reinvocationPolicy: optionalText });

function mergedByName(items: readonly JsonValue[], patches: readonly JsonValue[]): JsonValue[] {
  const haveOneName = (a: JsonValue, b: JsonValue): boolean => isJsonObject(a) && isJsonObject(b) && a.name === b.name;
  return [
    ...items.map((item) => merged(item, patches.find((patch) => haveOneName(item, patch)) ?? {})),
    ...patches.filter((patch) => !items.some((item) => haveOneName(item, patch))),
  ];
}

/** Maps are merged, and null removes a key. Of a webhook's lists, only `matchConditions` has a merge key. */
function merged(value: JsonValue | undefined, patch: JsonValue, key?: string): JsonValue {
  if (key === "matchConditions" && isJsonList(value) && isJsonList(patch)) return mergedByName(value, patch);
  if (!isJsonObject(patch)) return patch;
  const base = isJsonObject(value) ? value : {};
  return mapMembers({ ...base, ...patch }, (member, field) => {
    if (!Object.hasOwn(patch, field)) return member;
    return member === null ? undefined : merged(ownValue(base, field), member, field);
  });
}

/** Reports each unknown key and each value of the wrong type, and leaves it out. */
export function patched(webhook: Webhook, patch: JsonObject, isMutating: boolean, report: Reporter): Webhook {
  const shape = isMutating ? MUTATING : VALIDATING;
  return shape.read(merged(webhook, patch), { path: [], report, mode: "strict" }) as Webhook;
}
