// The generated module with other people's clients: each program compiles without a cast, and then runs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLIENT_NODE_PROGRAM, FLUENT_PROGRAM, KITE_PROJECT } from "../support/client-programs.js";
import { install, server } from "../support/cluster.js";
import { compiles, linkPackages, succeeds } from "../support/package.js";
import { CLI, project, run } from "../support/project.js";

async function outputOf(program) {
  const cwd = project({ ...KITE_PROJECT, "program.ts": program });
  linkPackages(cwd, "@kubernetes/client-node", "kubernetes-fluent-client", "@types/node");
  await succeeds(cwd, process.execPath, CLI, "generate");
  await install(readFileSync(join(cwd, "config/crd/bases/clients.example.com_kitez.yaml"), "utf8"));
  await compiles(cwd, "--types", "node", "--module", "nodenext", "program.ts");
  const env = { KUBECONFIG: server.kubeconfig };
  const { stdout, stderr } = await run(process.execPath, ["program.js", server.kubeconfig, "kite"], { cwd, env });
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout);
}

test("makeInformer and KubernetesObjectApi take a generated kind", async () => {
  const { times, ...seen } = await outputOf(CLIENT_NODE_PROGRAM);
  expect(seen).toEqual({ createdSize: 2, managers: ["tester"], watchedSize: 2, watchedColour: "blue", problems: [] });
  expect(times).toEqual([expect.stringMatching(/^\d{4}-.*Z$/), times[0]]);
});

test("kubernetes-fluent-client takes a generated kind, with its irregular plural", async () => {
  const seen = await outputOf(FLUENT_PROGRAM);
  expect(seen).toEqual({ appliedSize: 2, status: { conditions: [] }, listed: ["red"], watchedColour: "red" });
});
