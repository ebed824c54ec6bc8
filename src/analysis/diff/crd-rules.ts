// Changes to what all the versions of a CRD share.
import type { JsonObject } from "../../core/json.js";
import type { DocumentPath } from "../../core/path.js";
import type { Crd, CrdNames } from "../../schema/crd.js";
import { LAST_APPLIED } from "../../schema/keywords.js";
import type { ChangeCode, ChangedValues, ChangeFinding } from "./change.js";
import { changedKeys, type Pair, pairUp, sameSetting } from "./pair-up.js";
import { unknownChanges, valuesOf } from "./settings.js";

type CrdRule = (crds: Pair<Crd>) => ChangeFinding[];

const KNOWN_IN_SPEC = ["group", "names", "scope", "conversion", "versions", "preserveUnknownFields"];
const KNOWN_NAMES = ["kind", "plural", "singular", "listKind", "shortNames", "categories"];

function findingAt(path: DocumentPath, code: ChangeCode, message: string, values?: ChangedValues): ChangeFinding {
  return { code, message, at: path, values };
}

function group({ before, after }: Pair<Crd>): ChangeFinding[] {
  const [old, now] = [before.spec.group, after.spec.group];
  return old === now
    ? []
    : [
        findingAt(
          ["spec", "group"],
          "names-changed",
          `The group changed from ${old} to ${now}.`,
          valuesOf(before.spec, after.spec, "group"),
        ),
      ];
}

function defaultedNames({ kind, plural, singular, listKind }: CrdNames): Record<string, string> {
  return { kind, plural, singular: singular || kind.toLowerCase(), listKind: listKind || `${kind}List` };
}

function names({ before, after }: Pair<Crd>): ChangeFinding[] {
  const [old, now] = [defaultedNames(before.spec.names), defaultedNames(after.spec.names)];
  return changedKeys(old, now).map((key) =>
    findingAt(
      ["spec", "names", key],
      "names-changed",
      `names.${key} changed from ${old[key]} to ${now[key]}.`,
      valuesOf(old, now, key),
    ),
  );
}

function aliases(key: "shortNames" | "categories"): CrdRule {
  return ({ before, after }) => {
    const { added, removed } = pairUp(before.spec.names[key] ?? [], after.spec.names[key] ?? []);
    const path = ["spec", "names", key];
    return [
      ...removed.map((name) =>
        findingAt(path, "names-changed", `names.${key} lost ${name}, so "kubectl get ${name}" changes.`, {
          old: { [key]: [name] },
        }),
      ),
      ...added.map((name) => findingAt(path, "setting-changed", `names.${key} gained ${name}.`)),
    ];
  };
}

function scope({ before, after }: Pair<Crd>): ChangeFinding[] {
  const [old, now] = [before.spec.scope, after.spec.scope];
  return old === now
    ? []
    : [findingAt(["spec", "scope"], "scope-changed", `The scope changed from ${old} to ${now}.`, { old, new: now })];
}

export function conversionStrategy({ spec }: Crd): string {
  return spec.conversion?.strategy || "None";
}

/** The `caBundle` is left out, since a controller in the cluster fills it in. */
function webhookOf({ spec }: Crd): JsonObject {
  const { clientConfig, conversionReviewVersions } = spec.conversion?.webhook ?? {};
  const service = clientConfig?.service && { port: 443, ...clientConfig.service };
  return { conversionReviewVersions, url: clientConfig?.url, service };
}

function conversion({ before, after }: Pair<Crd>): ChangeFinding[] {
  const path = ["spec", "conversion"];
  const [old, now] = [conversionStrategy(before), conversionStrategy(after)];
  if (old !== now) {
    // Adding a webhook ends data loss, so it is safe. With one version, there is nothing to convert.
    const isLost = now !== "Webhook" && [before, after].every(({ spec }) => spec.versions.length > 1);
    const code = isLost ? "conversion-changed" : "setting-changed";
    return [findingAt(path, code, `The conversion strategy changed from ${old} to ${now}.`, { old, new: now })];
  }
  const isSame = sameSetting(webhookOf(before), webhookOf(after));
  return isSame ? [] : [findingAt(path, "setting-changed", "The conversion webhook changed.")];
}

/** A CRD that was created as v1beta1 may still have pruning turned off. */
function pruning({ before, after }: Pair<Crd>): ChangeFinding[] {
  const keeps = ({ spec }: Crd): boolean => (spec as JsonObject).preserveUnknownFields === true;
  if (keeps(before) === keeps(after)) return [];
  const code = keeps(before) ? "unknown-fields-dropped" : "validation-loosened";
  return [findingAt(["spec", "preserveUnknownFields"], code, `preserveUnknownFields is now ${keeps(after)}.`)];
}

function metadata(key: "labels" | "annotations"): CrdRule {
  return ({ before, after }) =>
    changedKeys(before.metadata[key] ?? {}, after.metadata[key] ?? {}, [LAST_APPLIED]).map((name) =>
      findingAt(["metadata", key, name], "setting-changed", `${name} changed among the CRD's ${key}.`),
    );
}

function unknownSettings({ before, after }: Pair<Crd>): ChangeFinding[] {
  return [
    ...unknownChanges("The CRD", ["spec"], { before: before.spec, after: after.spec }, KNOWN_IN_SPEC),
    ...unknownChanges(
      "The CRD",
      ["spec", "names"],
      { before: before.spec.names, after: after.spec.names },
      KNOWN_NAMES,
    ),
  ];
}

export const CRD_RULES: readonly CrdRule[] = [
  group,
  names,
  aliases("shortNames"),
  aliases("categories"),
  scope,
  conversion,
  pruning,
  metadata("labels"),
  metadata("annotations"),
  unknownSettings,
];
