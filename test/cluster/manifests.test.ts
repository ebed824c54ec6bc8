import { expect, test } from "vitest";
import { parseDocuments } from "../../src/host/manifests/parse-manifests.js";
import { install, kubectl } from "../support/cluster.js";
import { KUBECTL_READS, KUBECTL_REFUSES } from "../support/kubectl-yaml.js";
import { widgetCrd } from "../support/widget-crd.js";

const ANYTHING = { "x-kubernetes-preserve-unknown-fields": true };

function create(text) {
  const input = `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n${text}\n`;
  return kubectl(["create", "--dry-run=server", "--validate=strict", "-o", "json", "-f", "-"], { input });
}

test("kubectl reads and refuses the YAML that crdgen does", async () => {
  await install(JSON.stringify(widgetCrd(ANYTHING, {}, ANYTHING)));
  const reads = KUBECTL_READS.map(async ([text, spec]) => {
    const { stdout, stderr } = await create(text);
    expect(stderr, text).toBe("");
    expect(parseDocuments("answer", stdout, [])[0].value.spec, text).toEqual(spec);
  });
  const refusals = KUBECTL_REFUSES.map(async ([text]) => {
    expect((await create(text)).stderr, text).toContain("error converting YAML to JSON");
  });
  await Promise.all([...reads, ...refusals]);
});
