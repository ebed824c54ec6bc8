import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generate } from "../../src/index.js";
import { install, refusalOf } from "../support/cluster.js";
import { project, ROOT, run, widget } from "../support/project.js";

test("the table of facts is what the server's OpenAPI gives", async () => {
  expect(await run(process.execPath, ["scripts/kubernetes-facts.js", "--check"], { cwd: ROOT })).toMatchObject({
    status: 0,
  });
});

test("a kind with a pod template is established, and judges pods", async () => {
  const cwd = project(widget('interface Spec { template: import("@kubernetes/client-node").V1PodTemplateSpec }'));
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  await install((await generate({ cwd, write: false })).crds[0].text);
  const pod = (memory) => ({
    template: {
      metadata: { labels: { a: "b" } },
      spec: { containers: [{ name: "app", resources: { limits: { cpu: 1, memory } } }] },
    },
  });
  expect(await refusalOf(pod("1Gi"))).toBeUndefined();
  expect(await refusalOf(pod("lots"))).toContain("resources.limits.memory");
});
