// What all versions of a kind share. Each function takes the versions highest priority first.
import type { DiagnosticReporter } from "../../../core/diagnostic.js";
import { type JsonValue, sameJson, showJson } from "../../../core/json.js";
import { type Located, showLocation } from "../../../core/location.js";
import { groupBy } from "../../../core/order.js";
import { defaultPlural } from "../../markers/effects/plural.js";
import { markersNamed } from "../../markers/marker.js";
import type { ApiKind } from "../../model/api.js";
import type { ResolvedCrd } from "../../model/resolved.js";

export type Versions = readonly [ApiKind, ...ApiKind[]];

/** A version that says nothing agrees. Two that differ are an error. */
function agreed<Value extends JsonValue>(
  what: string,
  claims: readonly Located<Value>[],
  report: DiagnosticReporter,
): Located<Value> | undefined {
  const [first] = claims;
  if (!first) return undefined;
  for (const { value, at } of claims.filter((claim) => !sameJson(claim.value, first.value))) {
    report("version-conflict", {
      message: `The ${what} is ${showJson(value)} here, but ${showJson(first.value)} at ${showLocation(first.at)}.`,
      at,
      related: [{ ...first.at, message: "the other one" }],
    });
  }
  return { value: first.value, at: first.at };
}

export function sharedFacts(versions: Versions, report: DiagnosticReporter): Omit<ResolvedCrd, "versions"> {
  const [{ group, kind, at }] = versions;
  const markers = versions.flatMap((version) => version.markers);
  const single = (name: "plural" | "singular" | "listKind" | "scope", fallback: string): Located<string> =>
    agreed<string>(`${name} of ${kind.value}`, markersNamed(markers, name), report) ?? { value: fallback, at };
  const union = (name: "shortNames" | "categories"): Located<string>[] => {
    const named = markersNamed(markers, name).flatMap((marker) =>
      marker.value.map((value) => ({ value, at: marker.at })),
    );
    return [...groupBy(named, ({ value }) => value).values()].map(([first]) => first);
  };
  const entries = (name: "label" | "annotation"): Map<string, Located<string>> => {
    const byKey = [...groupBy(markersNamed(markers, name), ({ value: [key] }) => key)];
    return new Map(
      byKey.flatMap(([key, claims]) => {
        const value = agreed(
          `${name} ${key} of ${kind.value}`,
          claims.map((claim) => ({ value: claim.value[1], at: claim.at })),
          report,
        );
        return value ? [[key, value] as const] : [];
      }),
    );
  };
  return {
    group,
    kind,
    plural: single("plural", defaultPlural(kind.value)),
    singular: single("singular", kind.value.toLowerCase()),
    listKind: single("listKind", `${kind.value}List`),
    scope: single("scope", "Namespaced"),
    shortNames: union("shortNames"),
    categories: union("categories"),
    labels: entries("label"),
    annotations: entries("annotation"),
    conversion: agreed(`conversion of ${kind.value}`, markersNamed(markers, "conversion"), report),
  };
}
