import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { printYaml } from "../../src/emit/yaml/print.js";
import { importCrds } from "../../src/index.js";
import { CRDS, install, kubectl, request } from "../support/cluster.js";
import { project, ROOT } from "../support/project.js";
import { randomCrd } from "../support/random-crd.js";

test("the server accepts the random CRDs of the round-trip property", async () => {
  const refusals = [];
  for (const crd of fc.sample(randomCrd, { seed: 1, numRuns: 150 })) {
    const path = `${CRDS}?dryRun=All&fieldValidation=Strict`;
    const { status, body } = await request("POST", path, printYaml(crd), "application/yaml");
    if (status !== 201) refusals.push(body.message);
  }
  expect(refusals).toEqual([]);
});

test("what kubectl gets from a cluster gives the same types as the file that was installed", async () => {
  const file = join(ROOT, "example/config/crd/bases/backup.example.com_backupplans.yaml");
  const { metadata } = await install(readFileSync(file, "utf8"));
  await kubectl(["apply", "-f", file]);
  const args = ["get", "crd", "--field-selector", `metadata.name=${metadata.name}`, "--show-managed-fields"];
  const { stdout } = await kubectl([...args, "-o", "yaml"]);
  expect(stdout).toContain("last-applied-configuration");

  const cwd = project({ "dump.yaml": stdout });
  await importCrds({ cwd, files: [file], into: "api" });
  const { files, diagnostics } = await importCrds({ cwd, files: ["dump.yaml"], into: "api" });
  expect(diagnostics).toEqual([]);
  expect(files.map(({ action }) => action)).toEqual(["unchanged", "unchanged", "unchanged"]);
});
