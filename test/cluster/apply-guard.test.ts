// The guard that `generate` writes, from the types to the cluster.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { apply, generate, loadConfig } from "../../src/index.js";
import { conversionHandler, defineConversion } from "../../src/runtime/index.js";
import { findProgram } from "../../src/testing/api-server/programs.js";
import { codesOf, kubeconfigOf } from "../support/apply.js";
import { CRDS, eventually, kubectl, request, server } from "../support/cluster.js";
import { deleteAfterTest } from "../support/cluster-writes.js";
import { GUARD_FILE, GUARDED_CRD, guardedFiles, WEBHOOK } from "../support/guarded-project.js";
import { project, run, write } from "../support/project.js";
import { accepted, clientOf } from "../support/twin/cluster.js";
import { serveConversion } from "../support/webhook.js";

const NAME = "kites.guarded.example.com";
const POLICIES = "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies";

async function policies() {
  const { items } = (await request("GET", POLICIES)).body;
  return items.filter(({ metadata }) => metadata.annotations?.["crdgen/guard-for"] === NAME);
}

async function generated(files, cwd = project()) {
  write(cwd, files);
  const settings = { ...(await loadConfig(cwd)).config, cwd, kubeconfig: server.kubeconfig };
  expect((await generate(settings)).diagnostics).toEqual([]);
  return settings;
}

function cleanUp() {
  deleteAfterTest(`${CRDS}/${NAME}`);
  const names = ["", "-v1", "-v1beta1"].map((version) => `crdgen-guard${version}.${NAME}`);
  const kinds = "validatingadmissionpolicies,validatingadmissionpolicybindings";
  onTestFinished(() => kubectl(["delete", "--ignore-not-found", kinds, ...names]));
}

const guardOutcomes = ({ crds }) => [...new Set(crds[0].guard.map(({ outcome }) => outcome))];

test("apply installs it once, notices its drift, and removes it when it is turned off", async () => {
  cleanUp();
  const settings = await generated(guardedFiles());
  expect(guardOutcomes(await apply(settings))).toEqual(["created"]);
  const installed = await policies();
  expect(installed).toHaveLength(3);
  const check = { ...settings, dryRun: true, exitCode: true };
  expect([codesOf(await apply(check)), guardOutcomes(await apply(settings))]).toEqual([["passed"], ["unchanged"]]);

  await request("DELETE", `${POLICIES}/${installed[0].metadata.name}`);
  expect(codesOf(await apply(check))).toEqual(["failed", "cluster-drift"]);

  const without = await generated(guardedFiles({ conversion: WEBHOOK, guard: false }), settings.cwd);
  expect(guardOutcomes(await apply(without))).toEqual(["removed"]);
  expect(await policies()).toEqual([]);
});

test("a CRD and its guard do not change apart", async () => {
  cleanUp();
  const { cwd } = await generated(guardedFiles());
  const settings = await generated(guardedFiles(), cwd);
  expect(codesOf(await apply({ ...settings, files: [`crds/${GUARD_FILE}`] }))).toContain("no-crds");
  write(cwd, { "other.yaml": readFileSync(join(cwd, "crds", GUARDED_CRD), "utf8").replaceAll("guarded.", "other.") });
  expect(codesOf(await apply({ ...settings, files: ["other.yaml", `crds/${GUARD_FILE}`] }))).toContain("bad-guard");

  await apply(settings);
  await generated(guardedFiles(undefined, "g?: string; h?: string"), cwd);
  expect(codesOf(await apply({ ...settings, files: [`crds/${GUARDED_CRD}`] }))).toEqual(["failed", "guard-not-given"]);
  expect(codesOf(await apply(settings))).toEqual(["passed"]);
});

test("a user without rights to policies is told so, and can apply a CRD that has no guard", async () => {
  cleanUp();
  const rules = [{ apiGroups: ["apiextensions.k8s.io"], resources: ["customresourcedefinitions"], verbs: ["*"] }];
  const kubeconfig = await kubeconfigOf("installer", rules);
  const settings = await generated(guardedFiles());
  expect((await apply({ ...settings, kubeconfig })).diagnostics).toMatchObject([
    { code: "cluster-forbidden", fix: expect.stringContaining("guard: false") },
  ]);
  expect((await request("GET", `${CRDS}/${NAME}`)).status).toBe(404);

  const without = await generated(guardedFiles({ conversion: WEBHOOK, guard: false }), settings.cwd);
  expect(codesOf(await apply({ ...without, kubeconfig }))).toEqual(["passed", "guard-unchecked"]);
});

test("a chart installs it", async () => {
  cleanUp();
  const { cwd } = await generated({
    ...guardedFiles({ conversion: WEBHOOK, outputs: { helm: { out: "chart/templates", keep: false } } }),
    "chart/Chart.yaml": "apiVersion: v2\nname: kites\nversion: 1.0.0\n",
  });
  const home = Object.fromEntries(["CACHE", "CONFIG", "DATA"].map((part) => [`HELM_${part}_HOME`, join(cwd, "home")]));
  const helm = (...args) => run(findProgram("helm"), args, { cwd, env: { ...home, KUBECONFIG: server.kubeconfig } });
  expect(await helm("install", "guarded", "chart")).toMatchObject({ status: 0 });
  expect(await policies()).toHaveLength(3);
  expect(await helm("uninstall", "guarded")).toMatchObject({ status: 0 });
  expect(await policies()).toEqual([]);
});

/** Each has a field of v1, its value, and how that value is written in the annotation before and after a bad edit. */
const RULES = {
  wait: ["/** @format duration @rule self >= oldSelf */ wait?: Duration", "10m", "9m"],
  since: ["/** @rule self >= oldSelf */ since?: Time", "2020-01-01T10:00:00Z", "2020-01-01T11:00:00+05:00"],
  ratio: ["/** @rule self / 2.0 >= oldSelf / 2.0 */ ratio?: number", 71, 70],
  escaped: [
    '/** @rule self.a__dash__b == oldSelf.a__dash__b */\nescaped?: { "a-b": "left" | "right" }',
    { "a-b": "left" },
    { "a-b": "right" },
  ],
  nested: [
    "/**\n@rule self.all(each, each.at >= oldSelf[0].at)\n@minItems 1\n@maxItems 9 */\nnested?: {\n/** @format duration */\nat: Duration }[]",
    [{ at: "10m" }],
    [{ at: "9m" }],
  ],
  items: [
    "/** @maxItems 9 @listType map @listMapKey id */\nitems?: { id: Int32;\n/** @immutable */\nsize: Int32 }[]",
    [{ id: 1, size: 81 }],
    [{ id: 1, size: 82 }],
  ],
};

test("the policy of a version runs its transition rules with their types and escaped names", async () => {
  cleanUp();
  const conversion = await serveConversion((...args) => conversionHandler([converter])(...args));
  const declared = Object.values(RULES).map(([text]) => `\n${text};`);
  const settings = await generated(guardedFiles({ conversion }, declared.join("")));
  const crd = parse(readFileSync(join(settings.cwd, "crds", GUARDED_CRD), "utf8"));
  const converter = defineConversion({ crd, hub: "v1", spokes: { v1beta1: {} } });
  expect(codesOf(await apply(settings))).toEqual(["passed"]);
  // That policy would refuse each of these edits first.
  await request("DELETE", `${POLICIES}/crdgen-guard.${NAME}`);

  const kites = clientOf(crd, "namespaces/default/");
  const spec = Object.fromEntries(Object.entries(RULES).map(([name, [, value]]) => [name, value]));
  await accepted(kites.write("a", { verb: "create", version: "v1", body: { spec } }));
  const editing = async (change) => {
    const { metadata } = converter.convert(
      { ...(await kites.get("v1", "a")), spec: { ...spec, ...change } },
      "v1beta1",
    );
    const body = { metadata: { annotations: metadata.annotations } };
    return (await kites.write("a", { verb: "patch", version: "v1beta1", dryRun: true, body })).body.message ?? "";
  };
  await eventually("the policy is in force", async () => (await editing({ wait: "1s" })).includes("a rule of v1"));
  for (const [name, [, , value]] of Object.entries(RULES))
    expect(await editing({ [name]: value })).toContain(`would break a rule of v1 at spec.${name}`);
  expect(await editing({ wait: "1h", since: "2020-01-01T09:00:00-05:00", ratio: 72.5 })).toBe("");
});
