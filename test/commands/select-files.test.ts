// Every command reads the same files of a repository.
import { describe, expect, test } from "vitest";
import { readInputs } from "../../src/commands/apply/read-inputs.js";
import { openHost } from "../../src/host/open-host.js";
import { apiReference, check, diff, importCrds, lint, validate } from "../../src/index.js";
import { kite } from "../support/diff.js";
import { commit } from "../support/git.js";
import { crdgen, project } from "../support/project.js";

const CRD = kite({});
const json = JSON.stringify;
const withSpec = (spec) => json({ ...CRD, spec });

const TREE = {
  "crd/kustomization.yaml":
    "resources: [bases/kites.json]\npatches:\n- path: patches/whole.yaml\n# - path: patches/hook.yaml\n",
  "crd/bases/kites.json": json(CRD),
  "crd/patches/whole.yaml": withSpec({ ...CRD.spec, scope: "Cluster" }),
  "crd/patches/hook.yaml": withSpec({ conversion: { strategy: "Webhook" } }),
  "crd/patches/label.yaml": `${withSpec(undefined)}\n---\n${json({ apiVersion: "v1", kind: "Service" })}`,
  "crd/patches/versions.yaml": withSpec({ versions: [{ name: "v1", served: false }] }),
  "crd/patches/steps.yaml": "- op: remove\n  path: /spec/versions/0\n",
  "kite.yaml": json({ apiVersion: "example.com/v1", kind: "Kite", metadata: { name: "a" } }),
};

const COMMANDS = {
  check: (options) => check({ ...options, files: ["crd"] }),
  diff: (options) => diff({ ...options, old: "crd", new: "crd" }),
  lint: (options) => lint({ ...options, paths: ["crd"] }),
  docs: (options) => apiReference({ ...options, paths: ["crd"] }),
  import: (options) => importCrds({ ...options, files: ["crd"] }),
  validate: (options) => validate({ ...options, crds: ["crd"], files: ["kite.yaml"] }),
  async apply(options) {
    const diagnostics = [];
    await readInputs(openHost(options), { ...options, files: ["crd"] }, diagnostics);
    return { diagnostics };
  },
};

describe.each(Object.entries(COMMANDS))("%s", (_, command) => {
  async function faultyFiles(files, options) {
    const { diagnostics } = await command({ cwd: project({ ...TREE, ...files }), ...options });
    return [...new Set(diagnostics.filter(({ severity }) => severity === "error").map(({ file }) => file))];
  }

  test("passes over patches, whether or not the kustomization names them", async () => {
    expect(await faultyFiles()).toEqual([]);
  });

  test("stops at a CRD that lacks one field, unless it is excluded", async () => {
    const files = { "crd/bases/bad.yaml": withSpec({ ...CRD.spec, group: undefined }) };
    expect(await faultyFiles(files)).toEqual(["crd/bases/bad.yaml"]);
    expect(await faultyFiles(files, { exclude: ["bad.*"] })).toEqual([]);
  });

  test("stops at a partial CRD that is a resource", async () => {
    const kustomization = TREE["crd/kustomization.yaml"].replace("]", ", patches/hook.yaml]");
    expect(await faultyFiles({ "crd/kustomization.yaml": kustomization })).toEqual(["crd/patches/hook.yaml"]);
  });
});

test("a partial CRD is a patch only in or below the folder of a kustomization", async () => {
  const cwd = project({ ...TREE, "other/hook.yaml": TREE["crd/patches/hook.yaml"] });
  const { crds, passedOver } = await check({ cwd, files: ["crd/patches/hook.yaml", "other"] });
  expect([crds, passedOver]).toMatchObject([[{ file: "other/hook.yaml", ok: false }], ["crd/patches/hook.yaml"]]);
});

test("a CRD that a generator puts in a ConfigMap is still read", async () => {
  const kustomization = "configMapGenerator: [{ name: a, files: [crd=kites.json, notes.yaml] }]";
  const cwd = project({ "kustomization.yaml": kustomization, "kites.json": json(CRD), "notes.yaml": "- a" });
  expect(await check({ cwd, files: ["."] })).toMatchObject({ ok: true, crds: [{ file: "kites.json" }] });
});

test("a revision's files are selected by its own kustomization, and the flag reaches each command", async () => {
  const cwd = project({ ...TREE, "crd/broken.yaml": "{" });
  await commit(cwd);
  for (const line of ["diff git:HEAD:crd crd", "lint crd --since git:HEAD:crd", "docs crd", "import crd -o api"]) {
    const { status, stderr } = await crdgen(cwd, [...line.split(" "), "--exclude", "broken.yaml"]);
    expect(status, stderr).toBe(0);
  }
});
