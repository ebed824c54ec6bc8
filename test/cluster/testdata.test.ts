import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { printYaml } from "../../src/emit/yaml/print.js";
import { AWKWARD_STRINGS } from "../support/awkward-strings.js";
import { install, kubectl } from "../support/cluster.js";
import { ROOT } from "../support/project.js";

const generated = globSync(["testdata/*/crds/*.yaml", "example/config/crd/bases/*.yaml"], { cwd: ROOT });
const guards = generated.filter((file) => file.endsWith(".guard.yaml"));
const files = generated.filter((file) => !guards.includes(file));

test("there are CRDs to install", () => {
  expect(files.length).toBeGreaterThan(4);
  expect(guards.length).toBeGreaterThan(1);
});

test.each(guards)("the server takes %s", async (file) => {
  expect(
    await kubectl(["apply", "--server-side", "--force-conflicts", "--dry-run=server", "-f", join(ROOT, file)]),
  ).toMatchObject({ status: 0, stderr: "" });
});

test.each(files)("the server establishes %s", async (file) => {
  const { metadata, spec } = await install(readFileSync(join(ROOT, file), "utf8"));
  expect(file).toContain(`${spec.group}_${metadata.name.split(".")[0]}.yaml`);
});

test("kubectl reads every awkward string as it was written, as a value and as a key", async () => {
  const spec = {
    list: AWKWARD_STRINGS,
    map: Object.fromEntries(AWKWARD_STRINGS.map((text) => [text, text])),
    numbers: [1e21, 1e-7, 0.5],
  };
  const input = printYaml({ apiVersion: "example.com/v1", kind: "Text", metadata: { name: "t" }, spec });
  const { stdout, stderr } = await kubectl(["label", "--local", "-f", "-", "a=b", "-o", "json"], { input });
  expect(stderr).toBe("");
  expect(JSON.parse(stdout).spec).toEqual(spec);
});
