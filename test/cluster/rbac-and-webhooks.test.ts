// A marker is an error exactly when the server refuses what it gives. Every request is a dry run.
import { expect, test } from "vitest";
import { CompilerMemory } from "../../src/compiler/memory.js";
import { findOutputMarkers } from "../../src/compiler/parse/comments/find-output-markers.js";
import { SourceSet } from "../../src/compiler/parse/sources/source-set.js";
import { rbacFiles } from "../../src/emit/outputs/rbac.js";
import { webhookFiles } from "../../src/emit/outputs/webhooks.js";
import { yamlPrinter } from "../../src/emit/yaml/print.js";
import { memoryHost } from "../../src/host/memory-host.js";
import { kubectl, release } from "../support/cluster.js";
import { CONDITION_CASES, RBAC_CASES, WEBHOOK_CASES, webhookMarker, withCondition } from "../support/marked.js";

/** Calls the output itself, since `generate` gives no file after an error. */
async function verdicts(render, source) {
  const diagnostics = [];
  const sources = new SourceSet(memoryHost({ "a.ts": source }), diagnostics, new CompilerMemory().parsed);
  const markers = findOutputMarkers(sources, ["a.ts"], render === rbacFiles ? "rbac" : "webhooks", diagnostics);
  const settings = { serviceAccount: "default/kites" };
  const input = { settings, markers, release, crds: [], diagnostics, preamble: "", print: yamlPrinter() };
  const [{ text }] = await render(input);
  const { status } = await kubectl(["create", "--dry-run=server", "--validate=false", "-f", "-"], { input: text });
  return { ours: diagnostics.every(({ code }) => code === "ineffective-marker"), servers: status === 0 };
}

test.for(RBAC_CASES)("rbac: %s", async ([text, cause]) => {
  expect(await verdicts(rbacFiles, `// +kubebuilder:rbac:${text}`)).toEqual({ ours: !cause, servers: !cause });
});

test.for(WEBHOOK_CASES)("webhook: %j", async ([changes, cause]) => {
  expect(await verdicts(webhookFiles, webhookMarker(changes))).toEqual({ ours: !cause, servers: !cause });
});

test.for(CONDITION_CASES)("match condition: %s", async ([expression, code]) => {
  const source = webhookMarker(withCondition(expression));
  expect(await verdicts(webhookFiles, source)).toEqual({ ours: !code, servers: !code });
});

test("two webhooks of one name are refused, unless one is mutating", async () => {
  expect(await verdicts(webhookFiles, webhookMarker() + webhookMarker())).toEqual({ ours: false, servers: false });
  expect(await verdicts(webhookFiles, webhookMarker() + webhookMarker({ mutating: true }))).toEqual({
    ours: true,
    servers: true,
  });
});
