// The rows of the marker table that the outputs `rbac` and `webhooks` read. They may be in any comment.
import type { JsonObject } from "../../../core/json.js";
import type { MarkerDefinition } from "../definition.js";
import {
  choice,
  count,
  jsonObject,
  listOf,
  mapOf,
  optional,
  record,
  refine,
  text,
  toggle,
  type ValueSyntax,
} from "../value-syntax.js";

export type MarkerOutput = "rbac" | "webhooks";

type OutputRow<Value> = MarkerDefinition<Value> & { readonly output: MarkerOutput };

/** Such a marker belongs to no declaration, so it has no placement. */
function outputRow<Value>(definition: Omit<OutputRow<Value>, "on">): OutputRow<Value> {
  return { ...definition, on: [] };
}

type Names = readonly string[];

export interface RbacMarker {
  readonly groups?: Names;
  readonly resources?: Names;
  readonly resourceNames?: Names;
  readonly verbs: Names;
  readonly urls?: Names;
  readonly namespace?: string;
  readonly roleName?: string;
}

export type Requirement = { readonly key: string; readonly operator: string; readonly values?: Names };

export type Selector = {
  readonly matchLabels?: Readonly<Record<string, string>>;
  readonly matchExpressions?: readonly Requirement[];
};

export type MatchCondition = { readonly name: string; readonly expression: string };

export interface WebhookMarker {
  readonly name: string;
  readonly mutating: boolean;
  readonly groups: Names;
  readonly versions: Names;
  readonly resources: Names;
  readonly verbs: Names;
  readonly failurePolicy: string;
  readonly sideEffects: string;
  readonly admissionReviewVersions: Names;
  readonly path?: string;
  readonly url?: string;
  readonly serviceName?: string;
  readonly serviceNamespace?: string;
  readonly servicePort?: number | bigint;
  readonly matchPolicy?: string;
  readonly timeoutSeconds?: number | bigint;
  readonly reinvocationPolicy?: string;
  readonly webhookVersions?: Names;
  readonly namespaceSelector?: Selector;
  readonly objectSelector?: Selector;
  readonly matchConditions?: readonly MatchCondition[];
  readonly patch?: JsonObject;
}

export interface WebhookConfigurationMarker {
  readonly mutating: boolean;
  readonly name?: string;
}

/** As in controller-gen, a choice may be written in any case, and is read as the API spells it. */
function choiceInAnyCase(...choices: string[]): ValueSyntax<string> {
  const exact = choice(...choices);
  return {
    ...exact,
    read(written) {
      const chosen = choices.find((each) => each.toLowerCase() === written?.text?.toLowerCase());
      return chosen ?? exact.read(written);
    },
  };
}

/** What a client can ask of any resource. A role may name other verbs too. */
export const STANDARD_VERBS = ["get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"];

const word = text("TEXT");
// In quotes, `"get;list"` would be one name, which the server takes and which matches nothing.
const oneName = refine(word, "one name in each pair of quotes", (name) => !/[\s,;]/.test(name));
const nonEmptyName = refine(oneName, "a name", (name) => name !== "");
const names = listOf(nonEmptyName);
const groups = listOf<string>({ ...oneName, read: (written) => oneName.read(written).replace(/^core$/, "") });
const trueOrFalse = refine(toggle, "true or false", () => true);

const requirement = record<Requirement>({
  key: word,
  operator: word,
  values: optional(listOf(word, { mayBeEmpty: true })),
});
const selector = record<Selector>({
  matchLabels: optional(mapOf(word)),
  matchExpressions: optional(listOf(requirement, { mayBeEmpty: true })),
});

const permissionArguments = record<RbacMarker>({
  groups: optional(groups),
  resources: optional(names),
  resourceNames: optional(listOf(word)),
  verbs: { ...names, choices: STANDARD_VERBS },
  urls: optional(names),
  namespace: optional(word),
  roleName: optional(word),
});

/** A blank argument counts as left out. For a restriction that would widen the role, so there it is read as empty. */
const permission: ValueSyntax<RbacMarker> = {
  ...permissionArguments,
  read(written) {
    const has = (key: string): boolean => written?.form === "map" && written.entries.some(([name]) => name === key);
    const empty = { ...(has("namespace") && { namespace: "" }), ...(has("resourceNames") && { resourceNames: [] }) };
    return { ...empty, ...permissionArguments.read(written) };
  },
};

export const OUTPUT_MARKERS = {
  rbac: outputRow({
    value: permission,
    output: "rbac",
    kubebuilder: ["kubebuilder:rbac"],
    help: "A permission for the [generated roles](rbac.md).",
  }),
  webhook: outputRow({
    value: {
      ...record<WebhookMarker>({
        name: word,
        mutating: trueOrFalse,
        groups,
        versions: names,
        resources: names,
        verbs: listOf(choiceInAnyCase("CREATE", "UPDATE", "DELETE", "CONNECT", "*")),
        failurePolicy: choiceInAnyCase("Fail", "Ignore"),
        sideEffects: choiceInAnyCase("None", "NoneOnDryRun"),
        admissionReviewVersions: names,
        path: optional(word),
        url: optional(word),
        serviceName: optional(word),
        serviceNamespace: optional(word),
        servicePort: optional(count),
        matchPolicy: optional(choiceInAnyCase("Exact", "Equivalent")),
        timeoutSeconds: optional(refine(count, "a whole number up to 30", (seconds) => seconds <= 30)),
        reinvocationPolicy: optional(choiceInAnyCase("Never", "IfNeeded")),
        webhookVersions: optional(listOf(choice("v1"))),
        namespaceSelector: optional(selector),
        objectSelector: optional(selector),
        matchConditions: optional(
          listOf(record<MatchCondition>({ name: word, expression: word }), { mayBeEmpty: true }),
        ),
        patch: optional(jsonObject),
      }),
      placeholder:
        "{ name, mutating, path, groups, versions, resources, verbs, failurePolicy, sideEffects, admissionReviewVersions, ... }",
    },
    output: "webhooks",
    kubebuilder: ["kubebuilder:webhook"],
    help: "An [admission webhook](webhooks.md).",
  }),
  webhookConfiguration: outputRow({
    value: record<WebhookConfigurationMarker>({ mutating: trueOrFalse, name: optional(word) }),
    output: "webhooks",
    kubebuilder: ["kubebuilder:webhookconfiguration"],
    help: "The name of the mutating or the validating [webhook configuration](webhooks.md).",
  }),
};
