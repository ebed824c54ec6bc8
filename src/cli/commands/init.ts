import type { Command } from "commander";
import { init, type InitOptions, type InitResult } from "../../index.js";
import { type Finish, newCommand } from "../command.js";
import { present } from "../report/present.js";

function summary({ ok, files }: InitResult, { zod }: InitOptions): string[] {
  if (!ok) return [];
  const needsInclude = files.some(({ file, action }) => file === "crdgen.mk" && action === "created");
  return [
    ...files.map(({ action, file }) => `${action} ${file}`),
    ...(needsInclude ? ['For its targets, add "include crdgen.mk" to your Makefile.'] : []),
    `Next: ${zod ? "npm install zod && " : ""}npx crdgen generate && npx crdgen validate --crds api config/samples`,
  ];
}

export function initCommand(finish: Finish): Command {
  return newCommand(
    "init",
    "write a starter API, a sample, crdgen.yaml and Makefile targets",
    "crdgen init --group db.example.com --kind Database",
  )
    .option("--group <domain>", "the API group (default: example.com)")
    .option("--kind <name>", "the kind (default: App)")
    .option("--zod", "write the spec as a zod schema")
    .action(async (flags: InitOptions) => {
      const result = await init(flags);
      finish(await present(result, { format: "text" }, { summary: summary(result, flags) }));
    });
}
