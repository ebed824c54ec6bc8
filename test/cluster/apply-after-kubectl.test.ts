import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ANVILS, applyAll, codesOf, outcomesOf, projectOf, WIDER } from "../support/apply.js";
import { eventually, kubectl, request, server } from "../support/cluster.js";
import { deleteAfterTest, mergePatch, read, writesTo } from "../support/cluster-writes.js";
import { crdgenApply, crdOf } from "../support/kubeconfig.js";

const FORCE = { forceConflicts: true };
const NAMES = { kind: "Anvil", plural: "anvils", shortNames: ["av"] };
const INSTALLERS = [
  ["kubectl-client-side-apply", ["apply"]],
  ["kubectl", ["apply", "--server-side"]],
  ["kubectl-create", ["create"]],
];

const writes = () => writesTo("customresourcedefinitions");
const summaryOf = (result) => [...codesOf(result), ...outcomesOf(result)];
const withMetadata = (crd, metadata) => ({ ...crd, metadata: { ...crd.metadata, ...metadata } });

function withWebhook(caBundle, properties) {
  const webhook = { conversionReviewVersions: ["v1"], clientConfig: { url: "https://127.0.0.1:1/convert", caBundle } };
  return crdOf("Anvil", properties, { conversion: { strategy: "Webhook", webhook } });
}

async function install(crd, command = ["apply"]) {
  deleteAfterTest(ANVILS);
  expect(await kubectl([...command, "-f", "-"], { input: JSON.stringify(crd) })).toMatchObject({ status: 0 });
  // The server's own writes to the status must be over before any are counted.
  const isSettled = ({ type, reason }) => type === "Established" && reason !== "Installing";
  await eventually("the CRD is taken up", async () => (await read(ANVILS)).status.conditions?.some(isSettled));
}

describe.each(INSTALLERS)("a CRD from %s", (manager, command) => {
  test("is left alone while it agrees, and its versions are taken on request", async () => {
    await install(crdOf("Anvil"), command);
    expect(outcomesOf(await applyAll([crdOf("Anvil")]))).toEqual(["unchanged"]);
    const refused = await applyAll([crdOf("Anvil", WIDER)]);
    expect(codesOf(refused)).toEqual(["failed", "field-conflict"]);
    expect(refused.diagnostics[0].message).toContain(`"${manager}" has set spec.versions`);
    expect(summaryOf(await applyAll([crdOf("Anvil", WIDER)], FORCE))).toEqual(["passed", "changed"]);
    const next = crdOf("Anvil", { ...WIDER, mass: { type: "number" } });
    expect(summaryOf(await applyAll([next]))).toEqual(["passed", "changed"]);
  });

  test("agrees with its own file, though the server stores no empty value and rounds a bound", async () => {
    const properties = {
      size: { type: "integer", nullable: false, description: "", exclusiveMaximum: false, maximum: 2 ** 62 + 1024 },
      shape: { type: "object", required: [], properties: {}, "x-kubernetes-validations": [] },
    };
    const crd = crdOf("Anvil", properties, { preserveUnknownFields: false, names: { ...NAMES, categories: [] } });
    Object.assign(crd.spec.versions[0], { deprecated: false, additionalPrinterColumns: [] });
    await install(crd, command);
    const before = await writes();
    const allow = ["unusable-bound"];
    for (const options of [{}, FORCE, { dryRun: true, exitCode: true }])
      expect(summaryOf(await applyAll([crd], { ...options, allow }))).toEqual(["passed", "unchanged"]);
    expect(await writes()).toBe(before);

    const labelled = await applyAll([withMetadata(crd, { labels: { tier: "a" } })], { allow });
    expect(labelled.crds).toMatchObject([{ outcome: "changed", paths: ["metadata.labels.tier"], written: true }]);
    properties.size.nullable = true;
    expect(codesOf(await applyAll([crd], { allow }))).toEqual(["failed", "field-conflict"]);
  });
});

describe("taking over from client-side apply", () => {
  const original = withMetadata(crdOf("Anvil", undefined, { names: NAMES }), { labels: { old: "a" } });

  test("removes what the file no longer has, as its dry run says, and keeps what others set", async () => {
    await install(original);
    await mergePatch(ANVILS, "someone", { metadata: { labels: { theirs: "b" } } });
    const kept = await applyAll([crdOf("Anvil")]);
    expect(summaryOf(kept)).toEqual(["passed", "field-kept", "unchanged"]);
    expect(kept.diagnostics[0].fix).toContain("--force-conflicts");

    const options = { ...FORCE, allowBreaking: true };
    const before = await writes();
    const planned = await applyAll([crdOf("Anvil")], { ...options, dryRun: true });
    expect(await writes()).toBe(before);
    const done = await applyAll([crdOf("Anvil")], options);
    expect(summaryOf(done)).toEqual(["passed", "changed"]);
    expect(done.crds[0].paths).toEqual(planned.crds[0].paths);
    const { metadata, spec } = await read(ANVILS);
    expect([metadata.labels, metadata.annotations, spec.names.shortNames]).toEqual([
      { theirs: "b" },
      undefined,
      undefined,
    ]);
    expect(metadata.managedFields.map(({ manager }) => manager).sort()).toEqual([
      "crdgen",
      "kube-apiserver",
      "someone",
    ]);
    expect(summaryOf(await applyAll([crdOf("Anvil")], FORCE))).toEqual(["passed", "unchanged"]);
  });

  test("lets a later file remove a field without force", async () => {
    await install(original);
    expect(summaryOf(await applyAll([crdOf("Anvil", WIDER, { names: NAMES })], FORCE))).toEqual(["passed", "changed"]);
    const later = await applyAll([crdOf("Anvil", WIDER)], { allowBreaking: true });
    expect(summaryOf(later)).toEqual(["passed", "changed"]);
    expect((await read(ANVILS)).spec.names.shortNames).toBeUndefined();
  });

  test("takes nothing if the change is refused", async () => {
    await install(crdOf("Anvil", WIDER));
    const before = await writes();
    expect(codesOf(await applyAll([crdOf("Anvil")], FORCE))).toEqual(["failed", "field-removed"]);
    expect(await writes()).toBe(before);
  });

  test("removes a webhook that the file has dropped", async () => {
    await install(withWebhook());
    expect(summaryOf(await applyAll([crdOf("Anvil")], { ...FORCE, allowBreaking: true }))).toEqual([
      "passed",
      "changed",
    ]);
    expect((await read(ANVILS)).spec.conversion).toEqual({ strategy: "None" });
  });

  test("keeps an injected caBundle", async () => {
    const caBundle = readFileSync(server.caFile, "base64");
    await install(withWebhook("Cg=="));
    await mergePatch(ANVILS, "cainjector", { spec: { conversion: { webhook: { clientConfig: { caBundle } } } } });
    expect(summaryOf(await applyAll([withWebhook("Cg==", WIDER)], FORCE))).toEqual(["passed", "changed"]);
    expect((await read(ANVILS)).spec.conversion.webhook.clientConfig.caBundle).toBe(caBundle);
  });

  test("is not done for server-side apply, whose fields stay", async () => {
    await install(original, ["apply", "--server-side"]);
    expect(summaryOf(await applyAll([crdOf("Anvil", WIDER)], FORCE))).toEqual(["passed", "field-kept", "changed"]);
  });
});

describe("a caBundle that is no certificate", () => {
  const notPem = Buffer.from("not a certificate").toString("base64");

  test("is named at its line in a dry run, and is why a new CRD is not served", async () => {
    const planned = await applyAll([withWebhook(notPem)], { dryRun: true });
    expect(codesOf(planned)).toEqual(["passed", "bad-ca-bundle"]);
    const { line } = planned.diagnostics[0];
    expect(JSON.stringify(withWebhook(notPem), null, 1).split("\n")[line - 1]).toContain("caBundle");
    const result = await applyAll([withWebhook(notPem)], { timeoutSeconds: 3 });
    expect(codesOf(result).sort()).toEqual(["bad-ca-bundle", "failed", "not-established"]);
    expect(result.diagnostics.map((each) => each.line)).toEqual([line, line]);
    const repaired = withWebhook(readFileSync(server.caFile, "base64"));
    expect(summaryOf(await applyAll([repaired]))).toEqual(["passed", "changed"]);
  });

  test("is refused at its line in place of a good one", async () => {
    await applyAll([withWebhook(readFileSync(server.caFile, "base64"))]);
    const { diagnostics } = await applyAll([withWebhook(notPem)]);
    expect(diagnostics).toMatchObject([{ code: "crd-refused" }]);
    expect(JSON.stringify(withWebhook(notPem), null, 1).split("\n")[diagnostics[0].line - 1]).toContain("caBundle");
  });

  test("is refused at its line if it is not base64", async () => {
    const crd = withWebhook(readFileSync(server.caFile, "utf8"));
    const result = await applyAll([crd]);
    expect(codesOf(result)).toEqual(["failed", "crd-refused"]);
    expect(JSON.stringify(crd, null, 1).split("\n")[result.diagnostics[0].line - 1]).toContain("caBundle");
  });
});

test("the server's warning is shown once for each CRD, and fails nothing", async () => {
  const admission = "/apis/admissionregistration.k8s.io/v1";
  const create = (kind, plural, spec) => {
    deleteAfterTest(`${admission}/${plural}/owners`);
    return request("POST", `${admission}/${plural}`, { kind, metadata: { name: "owners" }, spec });
  };
  const rule = {
    apiGroups: ["apiextensions.k8s.io"],
    apiVersions: ["v1"],
    operations: ["CREATE", "UPDATE"],
    resources: ["*"],
  };
  await create("ValidatingAdmissionPolicy", "validatingadmissionpolicies", {
    matchConstraints: { resourceRules: [rule] },
    validations: [{ expression: "!object.metadata.name.endsWith('s.warned.example.com')", message: "name an owner" }],
  });
  await create("ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings", {
    policyName: "owners",
    validationActions: ["Warn"],
  });
  const crds = ["Anvil", "Bolt"].map((kind) =>
    withMetadata(crdOf(kind, undefined, { group: "warned.example.com" }), {
      name: `${kind.toLowerCase()}s.warned.example.com`,
    }),
  );
  await eventually("the policy warns", async () => (await applyAll(crds, { dryRun: true })).diagnostics.length === 2);

  const { status, stderr } = await crdgenApply(projectOf(...crds), ["crds", "--strict"]);
  expect(status).toBe(0);
  expect(stderr.match(/warning\[server-warning\]: The server warns about \w+(?=.*name an owner)/g)).toEqual([
    "warning[server-warning]: The server warns about anvils",
    "warning[server-warning]: The server warns about bolts",
  ]);
  expect(codesOf(await applyAll(crds, { allow: ["server-warning"] }))).toEqual(["passed"]);
});
