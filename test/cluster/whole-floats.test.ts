import { expect, test } from "vitest";
import { validate } from "../../src/index.js";
import { install, kubectl, request } from "../support/cluster.js";
import { generateFrom, project, widget } from "../support/project.js";

test("2.0 for an integer under a rule is refused in a raw request, but accepted from kubectl and by validate", async () => {
  const [{ text }] = (await generateFrom(widget("/** @rule self.n == 2 */ interface Spec { n: Integer }"))).crds;
  await install(text);
  const input =
    '{ "apiVersion": "example.com/v1", "kind": "Widget", "metadata": { "name": "w" }, "spec": { "n": 2.0 } }';
  const raw = await request("POST", "/apis/example.com/v1/namespaces/default/widgets?dryRun=All", input);
  expect(raw.body.message).toContain("expected int, got float64");

  const cwd = project({ "crd.yaml": text, "widget.json": input });
  const flags = ["--dry-run=server", "--validate=strict", "--cache-dir", "cache"];
  expect(await kubectl(["create", ...flags, "-f", "widget.json"], { cwd })).toMatchObject({ status: 0 });
  expect((await validate({ cwd, crds: ["crd.yaml"], files: ["widget.json"] })).ok).toBe(true);
});
