import { parseAllDocuments } from "yaml";
import { generateFrom, widget } from "./project.js";

/** What an output makes of these files under src: its documents, their text, and the diagnostics. */
export async function outputOf(output, sources, { settings, ...options } = {}) {
  const named = typeof sources === "string" ? { "src/controller.ts": sources } : sources;
  const outputs = { [output]: { paths: ["src"], out: "made", ...settings } };
  const files = { ...widget("interface Spec { a: string }"), ...named };
  const { outputFiles: [file] = [], diagnostics } = await generateFrom(files, { outputs, ...options });
  return { documents: parseAllDocuments(file?.text ?? "").map((each) => each.toJS()), text: file?.text, diagnostics };
}

const SOUND_WEBHOOK = {
  name: "vkite.example.com",
  mutating: false,
  path: "/validate",
  groups: "example.com",
  versions: "v1",
  resources: "kites",
  verbs: "create",
  failurePolicy: "fail",
  sideEffects: "None",
  admissionReviewVersions: "v1",
};

/** A sound webhook marker with these arguments changed. `undefined` leaves one out. */
export function webhookMarker(changes) {
  const written = Object.entries({ ...SOUND_WEBHOOK, ...changes }).filter(([, value]) => value !== undefined);
  return `// +kubebuilder:webhook:${written.map(([key, value]) => `${key}=${value}`).join(",")}\n`;
}

const atUrl = (url) => ({ path: undefined, url: `"${url}"` });

const patch = (value) => ({ patch: `\`${JSON.stringify(value)}\`` });
const requirement = (operator, values) =>
  patch({ objectSelector: { matchExpressions: [{ key: "a", operator, values }] } });
const conditions = (...names) => patch({ matchConditions: names.map((name) => ({ name, expression: "true" })) });
const RULE = { apiGroups: ["apps"], apiVersions: ["v1"], resources: ["deployments"], operations: ["CREATE"] };

export const withCondition = (expression) => patch({ matchConditions: [{ name: "a", expression }] });

/** Match conditions, each with the code of its error if the server refuses it. */
export const CONDITION_CASES = [
  ["has(object.metadata.name) && object.spec.on == true"],
  ["request.namespace != 'kube-system' && !('system:nodes' in request.userInfo.groups)"],
  ["oldObject == null || request.options.force == true || request.dryRun"],
  ["request.userInfo.extra['a'][0].startsWith(request.resource.group + request.requestKind.kind)"],
  ["namespaceObject.metadata.labels['a'] == namespaceObject.status.phase"],
  ["!authorizer.group('apps').resource('deployments').namespace('a').name('b').check('get').allowed()"],
  ["authorizer.requestResource.subresource('status').check('patch').reason() == ''"],
  ["authorizer.serviceAccount('a', 'b').path('/healthz').check('get').errored()"],
  ["object.?spec.?size.orValue(0) > 1"],
  ["object.spec.on", "rule-type"],
  ["request.name", "rule-type"],
  ["request.operation == 1", "rule-type"],
  ["authorizer.group('apps').check('get').allowed()", "rule-type"],
  ["request.userinfo.username == 'a'", "rule-unknown-field"],
  ["request.__namespace__ == 'a'", "rule-unknown-field"],
  ["request.uid == 'a'", "rule-unknown-field"],
  ["self.size > 1", "rule-unknown-field"],
  ["params.size > 1", "rule-unknown-field"],
  ["object.metadata.name.beginsWith('a')", "rule-unknown-function"],
  ["object.metadata.name.matches('(')", "rule-syntax"],
  ["object.metadata.name ==", "rule-syntax"],
  [" ", "rule-syntax"],
];

/** Arguments that can be read, each with a word of its error if the server refuses the webhook. */
export const WEBHOOK_CASES = [
  [{}],
  [{ mutating: true, reinvocationPolicy: "ifneeded", matchPolicy: "exact", timeoutSeconds: 30 }],
  [{ timeoutSeconds: 0, groups: '"";apps', verbs: "*", resources: "*/*" }],
  [{ resources: "*;pods/status" }],
  [{ resources: "pods;*" }],
  [{ resources: "pods/log;pods/*" }],
  [{ admissionReviewVersions: "v2;v1beta1", path: "/" }],
  [atUrl("https://hooks.example.com:8443/validate")],
  [{ name: "example.com" }, "three or more parts"],
  [{ name: "Vkite.example.com" }, "lower case"],
  [{ path: "validate" }, "path cannot be"],
  [{ path: "/Validate" }, "path cannot be"],
  [{ servicePort: 70000 }, "not a port"],
  [atUrl("http://hooks.example.com"), "https"],
  [atUrl("https://hooks.example.com/?a=b"), "query"],
  [{ groups: "*;apps" }, "other groups beside *"],
  [{ versions: "v1;*" }, "other versions beside *"],
  [{ verbs: "*;create" }, "other verbs beside *"],
  [{ resources: "pods;*/*" }, "pods beside */*"],
  [{ resources: "*;pods" }, "pods beside *"],
  [{ resources: "pods/*;pods/log" }, "pods/log beside pods/*"],
  [{ resources: "*/scale;jobs/scale" }, "jobs/scale beside */scale"],
  [{ admissionReviewVersions: "v2" }, "admissionReviewVersions must have one of"],
  [{ admissionReviewVersions: "v1;v1" }, "named twice"],
  [{ namespaceSelector: '{matchLabels:{"example.com/a":true,b:""}}', objectSelector: "{}" }],
  [{ objectSelector: "{matchExpressions:{{key:a,operator:NotIn,values:{b,c}},{key:a,operator:Exists,values:{}}}}" }],
  [{ objectSelector: '{matchLabels:{"a b":c}}' }, "label's key"],
  [{ namespaceSelector: "{matchLabels:{a:b/c}}" }, "label's value"],
  [requirement("In", ["-"]), "label's value"],
  [requirement("In", []), "In with no values"],
  [requirement("Exists", ["b"]), "Exists with values"],
  [requirement("in", ["b"]), "Did you mean In?"],
  [conditions("a", "example.com/B")],
  [conditions("a", "a"), "two match conditions"],
  [conditions("a b"), "match condition named"],
  [conditions(...Array.from({ length: 64 }, (_, index) => `a${index}`))],
  [conditions(...Array.from({ length: 65 }, (_, index) => `a${index}`)), "more than 64"],
  [patch({ rules: [{ ...RULE, scope: "Namespaced" }], clientConfig: { service: null, url: "https://example.com" } })],
  [patch({ rules: [{ ...RULE, scope: "Namespace" }] }), "Did you mean Namespaced?"],
  [patch({ rules: [{ ...RULE, operations: ["CREATE", "update"] }] }), "the verb"],
  [patch({ rules: [{ ...RULE, apiVersions: undefined }] }), "no versions"],
  [patch({ clientConfig: { url: "https://example.com" } }), "both a url and a service"],
  [patch({ timeoutSeconds: 0 }), "from 1 to 30"],
  [patch({ failurePolicy: "fail" }), "failurePolicy"],
  [patch({ sideEffects: null }), "sideEffects"],
];

/** The arguments of RBAC markers, each with a word of its error if the server refuses the role. */
export const RBAC_CASES = [
  ["groups=apps,resources=deployments;deployments/scale,resourceNames=a;b,verbs=get;use"],
  ["groups=*,resources=*,verbs=*,namespace=default,roleName=system:kites"],
  ["urls=/metrics;/logs/*,verbs=get;post"],
  ["urls=/metrics,verbs=get,namespace=default", "a Role in a namespace"],
  ["urls=/metrics,groups=apps,resources=deployments,verbs=get", "both urls and resources"],
  ["resources=pods,verbs=get", "no groups"],
  ["groups=,resources=pods,verbs=get", "no groups"],
  ["groups=apps,verbs=get", "neither resources nor urls"],
  ["groups=apps,resources=deployments,verbs=get,roleName=a/b", "roleName"],
  ["groups=apps,resources=deployments,verbs=get,namespace=A.b", "namespace"],
];
