// The table of built-in resources, and what is said of wildcards, held to a server of its own with every API on.
import { afterAll, beforeAll, expect, test } from "vitest";
import { DISCOVERED_RESOURCES } from "../../src/emit/rbac/built-in-resources.js";
import { startApiServer } from "../../src/testing/index.js";
import { outputOf } from "../support/marked.js";
import { send } from "../support/send.js";

let started;
beforeAll(async () => {
  started = await startApiServer({
    flags: { "runtime-config": "api/all=true", "feature-gates": "AllAlpha=true,AllBeta=true" },
  });
}, 180_000);
afterAll(() => started?.stop());

const ask = async (method, path, body) =>
  JSON.parse((await send(started, method, path, body && JSON.stringify(body))).text);

test("the table has just the resources that the server lists, with their singulars", async () => {
  const { groups } = await ask("GET", "/apis");
  const versions = groups.flatMap(({ name, versions }) => versions.map((each) => [name, `/apis/${each.groupVersion}`]));
  const listed = new Set();
  for (const [group, path] of [["", "/api/v1"], ...versions]) {
    for (const { name, singularName } of (await ask("GET", path)).resources)
      if (!name.endsWith("/status")) listed.add(`${group} ${name} ${singularName}`);
  }
  const known = DISCOVERED_RESOURCES.flatMap(({ group, plural, otherNames, subresources }) => [
    `${group} ${plural} ${otherNames.join()}`,
    ...subresources.map((subresource) => `${group} ${plural}/${subresource} `),
  ]);
  expect(known.sort()).toEqual([...listed].sort());
});

test("a marker is an error exactly when its role does not allow what it seems to", async () => {
  const scale = { group: "apps", resource: "deployments", subresource: "scale", name: "a1", verb: "get" };
  const markers = [
    "groups=core,resources=deployments/scale",
    "groups=apps,resources=deployment/scale",
    "groups=apps,resources=deployments/*",
    "groups=apps,resources=*/*",
    "groups=apps,resources=deployments/scale,resourceNames=a*",
    "groups=apps,resources=*",
    "groups=apps,resources=*/scale",
  ];
  const RBAC = "/apis/rbac.authorization.k8s.io/v1";
  const verdicts = [];
  for (const [index, marker] of markers.entries()) {
    const [name, source] = [`case-${index}`, `// +kubebuilder:rbac:verbs=get,${marker}`];
    const { documents } = await outputOf("rbac", source, {
      settings: { roleName: name },
      allow: ["ineffective-marker"],
    });
    await ask("POST", `${RBAC}/clusterroles`, documents[0]);
    const binding = { metadata: { name }, roleRef: { kind: "ClusterRole", name }, subjects: [{ kind: "User", name }] };
    expect((await ask("POST", `${RBAC}/clusterrolebindings`, binding)).kind).toBe("ClusterRoleBinding");
    verdicts.push({ user: name, isSound: (await outputOf("rbac", source)).diagnostics.length === 0 });
  }
  const isAllowed = async ({ user }) => {
    const review = { spec: { user, resourceAttributes: scale } };
    return (await ask("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", review)).status.allowed;
  };
  // The authorizer learns of roles in order, so it knows all once it knows the last.
  await expect.poll(() => isAllowed(verdicts.at(-1)), { timeout: 10_000 }).toBe(true);
  expect(await Promise.all(verdicts.map(isAllowed))).toEqual(verdicts.map(({ isSound }) => isSound));
});
