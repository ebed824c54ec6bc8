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
