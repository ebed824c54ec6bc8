// A marker is an error exactly when the server refuses what it gives. Every request is a dry run.
import { expect, test } from "vitest";
import { AS_LISTED } from "../../src/core/order.js";
import { rbacFiles } from "../../src/emit/outputs/rbac.js";
import { webhookFiles } from "../../src/emit/outputs/webhooks.js";
import { yamlPrinter } from "../../src/emit/yaml/print.js";
import { memoryHost } from "../../src/host/memory-host.js";
import { kubectl } from "../support/cluster.js";
import { RBAC_CASES, WEBHOOK_CASES, webhookMarker } from "../support/marked.js";

/** Calls the output itself, since `generate` gives no file after an error. */
async function verdicts(render, source) {
  const diagnostics = [];
  const settings = { paths: ["a.ts"], out: "made" };
  const host = memoryHost({ "a.ts": source });
  const [{ text }] = render({
    settings,
    host,
    crds: [],
    diagnostics,
    preamble: "",
    order: AS_LISTED,
    print: yamlPrinter(),
  });
  const { status } = await kubectl(["create", "--dry-run=server", "--validate=false", "-f", "-"], { input: text });
  return { ours: diagnostics.length === 0, servers: status === 0 };
}

test.for(RBAC_CASES)("rbac: %s", async ([text, cause]) => {
  expect(await verdicts(rbacFiles, `// +kubebuilder:rbac:${text}`)).toEqual({ ours: !cause, servers: !cause });
});

test.for(WEBHOOK_CASES)("webhook: %j", async ([changes, cause]) => {
  expect(await verdicts(webhookFiles, webhookMarker(changes))).toEqual({ ours: !cause, servers: !cause });
});

test("two webhooks of one name are refused, unless one is mutating", async () => {
  expect(await verdicts(webhookFiles, webhookMarker() + webhookMarker())).toEqual({ ours: false, servers: false });
  expect(await verdicts(webhookFiles, webhookMarker() + webhookMarker({ mutating: true }))).toEqual({
    ours: true,
    servers: true,
  });
});
