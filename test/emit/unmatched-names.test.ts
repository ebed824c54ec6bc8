// Markers that the server would take, though they match no request.
import { describe, expect, it } from "vitest";
import { outputOf, webhookMarker } from "../support/marked.js";

const policy = (tags) => `import type { Resource } from "crdgen";
/** @group shop.example.com @statusSubresource @shortNames pol ${tags} */
export interface Policy extends Resource { spec: { a?: string }; status?: { b?: string } }`;

const API = {
  "api/v1/policy.ts": policy("@storageVersion"),
  "api/v2/policy.ts": policy(""),
  "api/v3/policy.ts": policy("@unserved"),
  "api/v1/region.ts": policy("@scope Cluster").replace("Policy", "Region").replace("pol ", "reg "),
};

const diagnosticsOf = async (output, source) =>
  (await outputOf(output, { ...API, "src/a.ts": `\n${source}` })).diagnostics;

function expectMistake(diagnostics, cause) {
  expect(diagnostics).toMatchObject([{ code: "ineffective-marker", severity: "error", file: "src/a.ts", line: 2 }]);
  expect(`${diagnostics[0].message} ${diagnostics[0].fix}`).toContain(cause);
}

describe("a role", () => {
  const role = (text) => diagnosticsOf("rbac", `// +kubebuilder:rbac:verbs=get,${text}`);

  it.each([
    ["groups=shop.example.com,resources=policy", "Did you mean policies?"],
    ["groups=shop.example.com,resources=policy/status", "Did you mean policies?"],
    ["groups=shop.example.com,resources=pol", "Did you mean policies?"],
    ["groups=shop.example.com,resources=policies.shop.example.com", "Did you mean policies?"],
    ["groups=shop.example.com,resources=policys", "Did you mean policies?"],
    ["groups=shop.example.com,resources=Policy", "as in policies"],
    ["groups=shop.example.com,resources=policies/staus", "Did you mean status?"],
    ["groups=shop.example.com,resources=policies/finalizer", "Did you mean finalizers?"],
    ["groups=shop.example.com,resources=policies/scale", "no such subresource"],
    ["groups=shop.exmaple.com,resources=policies", 'group "shop.example.com"'],
    ["groups=shop.exmaple.com,resources=policy", '"shop.example.com"'],
    ["groups=shop.exmaple.com,resources=*", 'Did you mean "shop.example.com"?'],
    ["groups=policies.shop.example.com,resources=policies", 'group "shop.example.com"'],
    ["groups=shop,resources=policies", 'group "shop.example.com"'],
    ["groups=example.com,resources=policies", 'group "shop.example.com"'],
    ["groups=core,resources=policies", 'group "shop.example.com"'],
    ['groups="",resources=pods;deployments', 'group "apps"'],
    ["groups=core;batch,resources=deployments/scale", 'group "apps"'],
    ["groups=v1,resources=pods", 'group ""'],
    ["groups=apps.k8s.io,resources=deployments", 'group "apps"'],
    ["groups=authorization.k8s.io,resources=roles", 'group "rbac.authorization.k8s.io"'],
    ["groups=networking.k8s.io,resources=networkpolicy", "Did you mean networkpolicies?"],
    ["groups=core,resources=pods/logs", "Did you mean log?"],
    ["groups=apps,resources=*/scael", "Did you mean scale?"],
    ["groups=core,resources=pods/*", "no wildcard for subresources"],
    ["groups=*,resources=*/*", "no wildcard for subresources"],
    ["groups=core,resources=secrets,resourceNames=app-*", "no wildcard for names"],
    ["groups=shop.example.com,resources=regions/status,namespace=a", "cluster-scoped"],
    ["urls=metrics", "matches no path"],
    ["urls=/a/*/b", "matches no path"],
    ['groups=core,resources=secrets,namespace=""', "gives a ClusterRole"],
    ["groups=core,resources=secrets,namespace=", "gives a ClusterRole"],
    ["groups=core,resources=secrets,resourceNames=", "allows every name"],
  ])("cannot have %s", async (text, cause) => {
    expectMistake(await role(text), cause);
  });

  it("can be excused for one marker alone", async () => {
    const marker = "// +kubebuilder:rbac:verbs=get,groups=core,resources=deployments";
    const source = `${marker}\nlet a;\n\n// @allow ineffective-marker\n${marker}\nlet b;`;
    expectMistake(await diagnosticsOf("rbac", source), 'group "apps"');
  });

  it.each([
    "groups=shop.example.com,resources=policies;policies/status;policies/finalizers;*/status;*",
    "groups=example.com,resources=widgets/status",
    "groups=shop.example.com,resources=policies,namespace=a",
    "groups=shop.example.com,resources=orders;orders/approval",
    "groups=other.io,resources=policy;policies;deployments;pods/anything",
    "groups=shop.example.com;other.io,resources=policy",
    "groups=core;apps;extensions,resources=pods;deployments;ingresses",
    "groups=*,resources=*/scale;*/finalizers;deployments",
    "groups=core,resources=users;groups;nodes/metrics;nodes/stats;configmaps/status;pods/finalizers",
    "groups=certificates.k8s.io,resources=signers,resourceNames=example.com/*",
    "groups=metrics.k8s.io;custom.metrics.k8s.io,resources=pods;nodes;*",
    "groups=policy,resources=podsecuritypolicies",
    "groups=scheduling.k8s.io,resources=workloads;policies",
    "groups=networking.x-k8s.io;snapshot.storage.k8s.io,resources=*",
    "urls=*;/logs/*;/healthz*",
  ])("can have %s", async (text) => {
    expect(await role(text)).toEqual([]);
  });
});

describe("a webhook", () => {
  const webhook = (changes) =>
    diagnosticsOf("webhooks", webhookMarker({ groups: "shop.example.com", resources: "policies", ...changes }));

  it.each([
    [{ resources: "policy" }, "Did you mean policies?"],
    [{ groups: "shop.example.org" }, undefined],
    [{ groups: "shop.example.co" }, 'group "shop.example.com"'],
    [{ versions: "v4" }, "Choose from v1, v2."],
    [{ versions: "v4", resources: "*" }, "version v4"],
    [{ versions: "v2", resources: "*" }, undefined],
    [{ versions: "v3" }, "version v3"],
    [{ versions: "v4", resources: "policies/*" }, "version v4"],
    [{ versions: "v1;v4", matchPolicy: "Exact" }, "version v4"],
    [{ versions: "shop.example.com/v1" }, "cannot exist"],
    [{ resources: "policies/finalizers" }, "no such subresource"],
    [{ groups: "example.com", resources: "widgets/status", verbs: "update" }, "no such subresource"],
    [{ resources: "policies/status" }, "Add the verb update."],
    [{ groups: "core", resources: "deployments" }, 'group "apps"'],
    [{ groups: "core", resources: "pods/exec" }, "Add the verb connect."],
    [{ versions: "v1;v4" }, undefined],
    [{ versions: "*", resources: "policies;policies/status", verbs: "create;update" }, undefined],
    [{ groups: "core", resources: "pods/*" }, undefined],
    [{ groups: "core", resources: "pods/exec", verbs: "*" }, undefined],
  ])("with %j has the mistake: %s", async (changes, cause) => {
    const diagnostics = await webhook(changes);
    if (cause) expectMistake(diagnostics, cause);
    else expect(diagnostics).toEqual([]);
  });
});
