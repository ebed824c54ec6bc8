// The real server answers everything but /version, so that it can pass for another release.
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { apply } from "../../src/index.js";
import { codesOf } from "../support/apply.js";
import { server } from "../support/cluster.js";
import { crdOf, kubeconfigText, stubServer } from "../support/kubeconfig.js";
import { project } from "../support/project.js";
import { send } from "../support/send.js";

/** The bound is sound up to 1.35, and refuses every value from 1.36 on. */
const BOUNDED = crdOf("Anvil", { size: { type: "number", format: "float", maximum: -1e39 } });

async function dryRunAt(gitVersion, crds, options) {
  const { url } = await stubServer(async (response, _count, request) => {
    const { method, url: path, headers } = request;
    const answer =
      path === "/version"
        ? { status: gitVersion ? 200 : 403, text: JSON.stringify({ gitVersion }) }
        : await send(server, method, path, (await text(request)) || undefined, headers["content-type"]);
    response.writeHead(answer.status).end(answer.text);
  });
  const files = Object.fromEntries(crds.map((crd, index) => [`crds/${index}.json`, JSON.stringify(crd)]));
  const cwd = project({ kubeconfig: kubeconfigText({ server: url }), ...files });
  const allow = ["insecure-connection"];
  return codesOf(await apply({ cwd, files: ["crds"], kubeconfig: "kubeconfig", dryRun: true, allow, ...options }));
}

test.for([
  ["v1.35.2", ["passed"]],
  ["v1.36.0-eks-2d5f260", ["failed", "unusable-bound"]],
  ["v1.52.1+k3s1", ["failed", "newer-release", "unusable-bound"]],
  ["v1.29.4", ["passed"]],
  [undefined, ["passed"]],
])("a cluster that says it is %s is judged as that", async ([version, codes]) => {
  expect(await dryRunAt(version, [BOUNDED])).toEqual(codes);
});

test("a newer cluster gets one note, which strict lets pass", async () => {
  const crds = [crdOf("Anvil"), crdOf("Hammer")];
  expect(await dryRunAt("v1.52.1", crds, { strict: true })).toEqual(["passed", "newer-release"]);
});

test("a release that is named wins over the cluster's", async () => {
  expect(await dryRunAt("v1.52.1", [BOUNDED], { kubernetes: "1.35" })).toEqual(["passed"]);
  expect(await dryRunAt("v1.34.3", [crdOf("Anvil")], { kubernetes: "1.52" })).toEqual(["passed", "newer-release"]);
});
