import { join } from "node:path";
import { apply } from "../../src/index.js";
import { CRDS, eventually, request, server } from "./cluster.js";
import { deleteAfterTest, serverSideApply } from "./cluster-writes.js";
import { kubeconfigText } from "./kubeconfig.js";
import { project } from "./project.js";

export const CLUSTER = { server: server.url, "certificate-authority": server.caFile };
export const ANVILS = `${CRDS}/anvils.apply.example.com`;
export const WIDER = { size: { type: "integer" }, colour: { type: "string" } };

export const codesOf = ({ outcome, diagnostics }) => [outcome, ...diagnostics.map(({ code }) => code)];
export const outcomesOf = ({ crds }) => crds.map(({ outcome }) => outcome);

/** A project with these CRDs, which are deleted from the server when the test ends. */
export function projectOf(...crds) {
  for (const { metadata } of crds) deleteAfterTest(`${CRDS}/${metadata.name}`);
  return project({
    kubeconfig: kubeconfigText(CLUSTER, { token: server.token }),
    ...Object.fromEntries(crds.map((crd, index) => [`crds/${index}.json`, JSON.stringify(crd, null, 1)])),
  });
}

export function applyAll(crds, options) {
  return apply({ cwd: projectOf(...crds), files: ["crds"], kubeconfig: "kubeconfig", ...options });
}

/** The kubeconfig of a user who has only these rights, until the test ends. */
export async function kubeconfigOf(user, rules) {
  const rbac = "rbac.authorization.k8s.io";
  const roleRef = { apiGroup: rbac, kind: "ClusterRole", name: user };
  const objects = {
    clusterroles: { kind: "ClusterRole", rules },
    clusterrolebindings: { kind: "ClusterRoleBinding", roleRef, subjects: [{ kind: "User", name: user }] },
  };
  for (const [plural, object] of Object.entries(objects)) {
    const path = deleteAfterTest(`/apis/${rbac}/v1/${plural}/${user}`);
    await serverSideApply(path, "test", { apiVersion: `${rbac}/v1`, metadata: { name: user }, ...object });
  }
  const resourceAttributes = { verb: "get", group: "apiextensions.k8s.io", resource: "customresourcedefinitions" };
  await eventually("the role holds", async () => {
    const review = { spec: { user, resourceAttributes } };
    return (await request("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", review)).body.status.allowed;
  });
  return join(project({ kubeconfig: kubeconfigText(CLUSTER, { token: server.token, as: user }) }), "kubeconfig");
}
