// The admission policies that go with a conversion webhook. docs/reference/guard.md says what they refuse.
import type { CompiledCrd } from "../../compiler/compile.js";
import { isConvertedExternally } from "../../compiler/merge/kinds/default-conversion.js";
import type { JsonObject } from "../../core/json.js";
import type { Crd } from "../../schema/crd.js";
import { annotationPolicy } from "./annotation-policy.js";
import { policyObjects } from "./policy.js";
import { versionPolicy } from "./version-policy.js";

export function guardObjects(crd: Crd): JsonObject[] {
  const versions = crd.spec.versions.filter(({ served, storage }) => served || storage);
  const names = versions.map(({ name }) => name);
  const policies = [annotationPolicy(crd, names), ...versions.map((version) => versionPolicy(crd, version))];
  return policies.flatMap((policy) => policyObjects(crd, policy));
}

/** The objects of a kind's guard, if it gets one under this value of the setting `guard`. */
export function guardOf(
  { crd, resolved }: CompiledCrd,
  guard: boolean | undefined,
  hasWebhook = crd.spec.conversion?.strategy === "Webhook",
): JsonObject[] {
  const isWanted = isConvertedExternally(resolved) ? guard === true : hasWebhook && guard !== false;
  return isWanted && crd.spec.versions.length > 1 ? guardObjects(crd) : [];
}
