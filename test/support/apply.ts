import { apply } from "../../src/index.js";
import { CRDS, server } from "./cluster.js";
import { deleteAfterTest } from "./cluster-writes.js";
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
