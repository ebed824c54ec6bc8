// The examples on the pages that use the generated module or crdgen/runtime.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generate } from "../../../src/index.js";
import { compiles, linkPackages, succeeds } from "../../support/package.js";
import { project, ROOT } from "../../support/project.js";

const WORKER = `import type { Int32, Resource } from "crdgen";
  export interface Worker extends Resource<"example.com/v1", "Worker"> {
    spec: { image: string; /** @default 2 */ replicas?: Int32 };
  }`;

function examplesIn(page, folder = "reference") {
  const blocks = readFileSync(join(ROOT, `docs/${folder}/${page}.md`), "utf8").matchAll(/^```ts\n([^]*?)^```/gm);
  return Object.fromEntries([...blocks].map(([, code], index) => [`${page}${index}.ts`, code]));
}

test("they compile, and that of the validator runs", async () => {
  const examples = {
    ...examplesIn("clients"),
    ...examplesIn("validator"),
    ...examplesIn("runtime"),
    ...examplesIn("testing", "guides"),
  };
  expect(Object.keys(examples)).toEqual([
    "clients0.ts",
    "clients1.ts",
    "validator0.ts",
    "runtime0.ts",
    "runtime1.ts",
    "testing0.ts",
  ]);
  examples["admission.ts"] = examplesIn("webhooks")["webhooks0.ts"];
  const cwd = project({ ...examples, "package.json": '{ "type": "module" }', "api/v1/worker.ts": WORKER });
  linkPackages(cwd, "@kubernetes/client-node", "kubernetes-fluent-client", "@types/node");
  const outputs = { module: { out: "generated" }, webhooks: { paths: ["admission.ts"], out: "config" } };
  expect(await generate({ cwd, outputs })).toMatchObject({ diagnostics: [] });
  await compiles(cwd, "--types", "node", "--module", "nodenext", ...Object.keys(examples));
  expect(await succeeds(cwd, process.execPath, "validator0.js")).toBe("3\n");
});
