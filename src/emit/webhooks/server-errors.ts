// What the server would refuse in a webhook, apart from its address and its expressions. Messages use the marker's
// terms.
import type { MatchCondition, Selector } from "../../compiler/markers/rows/rbac-and-webhooks.js";
import { showJson } from "../../core/json.js";
import { isDnsSubdomain, isLabelValue, isQualifiedName } from "../../core/names.js";
import { suggestChoice } from "../../core/suggest.js";
import type { Mistake } from "../rbac/unmatched-names.js";
import type { Webhook, WebhookRule } from "./webhook.js";

const MOST_CONDITIONS = 64;
const NAME_FIX = "Use up to 63 letters, digits, dashes, underscores and dots, with a letter or digit at each end.";

const CHOICES = {
  failurePolicy: ["Fail", "Ignore"],
  matchPolicy: ["Exact", "Equivalent"],
  sideEffects: ["None", "NoneOnDryRun"],
  reinvocationPolicy: ["Never", "IfNeeded"],
  verb: ["CREATE", "UPDATE", "DELETE", "CONNECT", "*"],
  scope: ["Cluster", "Namespaced", "*"],
  operator: ["In", "NotIn", "Exists", "DoesNotExist"],
};

function* wrongChoice(key: keyof typeof CHOICES, value: string | undefined): Generator<Mistake> {
  if (value === undefined || CHOICES[key].includes(value)) return;
  yield [`cannot have the ${key} ${showJson(value)}`, suggestChoice(value, CHOICES[key])];
}

/** The server reads the list from left to right, and so lets some overlaps pass. These are the ones that it refuses. */
function* resourceOverlaps(resources: readonly string[]): Generator<readonly [wildcard: string, covered: string]> {
  const other = resources.find((_, index) => index !== resources.indexOf("*/*"));
  if (resources.includes("*/*") && other !== undefined) {
    yield ["*/*", other];
    return;
  }
  const lastPlain = resources.findLast((each) => !each.includes("/"));
  if (resources.includes("*") && lastPlain !== undefined && lastPlain !== "*") yield ["*", lastPlain];
  for (const [index, each] of resources.entries()) {
    const [, resource, subresource] = /^(.*?)\/(.*)$/.exec(each) ?? [];
    const wildcards = resource === undefined ? [] : [`${resource}/*`, `*/${subresource}`];
    const wildcard = resources.slice(0, index).find((earlier) => wildcards.includes(earlier));
    if (wildcard !== undefined) yield [wildcard, each];
  }
}

function* ruleErrors({ apiGroups, apiVersions, resources, operations, scope }: WebhookRule): Generator<Mistake> {
  for (const [key, list] of Object.entries({
    groups: apiGroups,
    versions: apiVersions,
    verbs: operations,
    resources,
  })) {
    if (list.length === 0) yield [`has a rule with no ${key}`, "A patch replaces the rules, so write each in full."];
    if (key !== "groups" && list.includes("")) yield [`has an empty name among its ${key}`, "Leave it out."];
    if (key !== "resources" && list.length > 1 && list.includes("*"))
      yield [`has other ${key} beside *`, "Leave them out."];
  }
  for (const [wildcard, covered] of resourceOverlaps(resources))
    yield [`has the resource ${covered} beside ${wildcard}, which covers it`, "Leave it out."];
  for (const operation of operations) yield* wrongChoice("verb", operation);
  yield* wrongChoice("scope", scope);
}

function* selectorErrors(
  field: string,
  { matchLabels = {}, matchExpressions = [] }: Selector = {},
): Generator<Mistake> {
  const keys = [...Object.keys(matchLabels), ...matchExpressions.map(({ key }) => key)];
  for (const key of keys.filter((each) => !isQualifiedName(each)))
    yield [`has ${showJson(key)} in its ${field}, which cannot be a label's key`, NAME_FIX];
  const values = [...Object.values(matchLabels), ...matchExpressions.flatMap(({ values = [] }) => values)];
  for (const value of values.filter((each) => !isLabelValue(each)))
    yield [`has ${showJson(value)} in its ${field}, which cannot be a label's value`, NAME_FIX];
  for (const { operator, values = [] } of matchExpressions) {
    yield* wrongChoice("operator", operator);
    if (["In", "NotIn"].includes(operator) && values.length === 0)
      yield [`has ${operator} with no values in its ${field}`, "Add one, or use Exists or DoesNotExist."];
    if (["Exists", "DoesNotExist"].includes(operator) && values.length > 0)
      yield [`has ${operator} with values in its ${field}`, "Leave them out, or use In or NotIn."];
  }
}

function* conditionErrors(conditions: readonly MatchCondition[] = []): Generator<Mistake> {
  if (conditions.length > MOST_CONDITIONS)
    yield [`has more than ${MOST_CONDITIONS} matchConditions`, "Join some with &&."];
  for (const [index, { name }] of conditions.entries()) {
    if (!isQualifiedName(name)) yield [`cannot have a match condition named ${showJson(name)}`, NAME_FIX];
    if (conditions.findIndex((each) => each.name === name) < index)
      yield [`has two match conditions named ${name}`, "Rename one of them."];
  }
}

export function* serverErrors(webhook: Webhook): Generator<Mistake> {
  const { name, timeoutSeconds = 10 } = webhook;
  if (!isDnsSubdomain(name) || name.split(".").length < 3)
    yield [
      `cannot have the name ${showJson(name)}`,
      "Use a domain of three or more parts in lower case, such as vkite.example.com.",
    ];
  for (const rule of webhook.rules) yield* ruleErrors(rule);
  for (const key of ["failurePolicy", "matchPolicy", "sideEffects", "reinvocationPolicy"] as const)
    yield* wrongChoice(key, webhook[key]);
  if (timeoutSeconds < 1 || timeoutSeconds > 30)
    yield [`cannot have ${timeoutSeconds} timeoutSeconds`, "Use a number from 1 to 30."];
  for (const key of ["namespaceSelector", "objectSelector"] as const) yield* selectorErrors(key, webhook[key]);
  yield* conditionErrors(webhook.matchConditions);
}
